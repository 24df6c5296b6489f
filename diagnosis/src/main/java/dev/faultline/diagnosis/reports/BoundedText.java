package dev.faultline.diagnosis.reports;

import dev.faultline.common.Units;
import java.io.IOException;
import java.io.Reader;

/** A report's text, within limits, and without the control characters that XML forbids. */
final class BoundedText extends Reader {
  private static final long MAX_CHARS = 512 * Units.MIB;

  /** The parser holds a whole tag or comment in memory. */
  private static final long MAX_TAG_CHARS = 4 * Units.MIB;

  private final Reader in;
  private long read;
  private long readAtEvent;

  BoundedText(Reader in) {
    this.in = in;
  }

  /** Notes that the parser has handed over what it held. */
  void progress() {
    readAtEvent = read;
  }

  @Override
  public int read(char[] chars, int offset, int length) throws IOException {
    int count = in.read(chars, offset, length);
    read += Math.max(0, count);
    if (read > MAX_CHARS) {
      throw new IOException("it is larger than " + Units.bytes(MAX_CHARS));
    }
    if (read - readAtEvent > MAX_TAG_CHARS) {
      throw new IOException("it has a tag of more than " + Units.bytes(MAX_TAG_CHARS));
    }
    // Runners copy their tests' colour codes into reports.
    for (int i = offset; i < offset + count; i++) {
      if (chars[i] < ' ' && chars[i] != '\n' && chars[i] != '\r' && chars[i] != '\t') {
        chars[i] = chars[i] == '\033' ? Elements.ESCAPE : ' ';
      }
    }
    return count;
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
