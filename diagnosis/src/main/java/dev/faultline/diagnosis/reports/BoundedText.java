package dev.faultline.diagnosis.reports;

import dev.faultline.common.Units;
import java.io.IOException;
import java.io.PushbackReader;
import java.io.Reader;
import java.util.regex.Pattern;

/** A report's text, within limits, and without the control characters that XML forbids. */
final class BoundedText extends Reader {
  private static final long MAX_CHARS = 512 * Units.MIB;

  /** The parser holds a whole tag or comment in memory. */
  private static final long MAX_TAG_CHARS = 4 * Units.MIB;

  /** A reference to a control character, which XML forbids too. */
  private static final Pattern CONTROL =
      Pattern.compile(
          "(?i)&#(?:(27|x0*1b)|[0-8]|1[124-9]|2\\d|3[01]|x0*(?:[0-8bcef]|1\\p{XDigit}));");

  private static final int MAX_REFERENCE_CHARS = 8;

  private final PushbackReader in;
  private long read;
  private long readAtEvent;

  BoundedText(Reader in) {
    this.in = new PushbackReader(in, MAX_REFERENCE_CHARS);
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
    return count <= 0 ? count : withoutReferences(chars, offset, count);
  }

  /** Returns the new count. A reference that may have been cut in two is left for the next read. */
  private int withoutReferences(char[] chars, int offset, int count) throws IOException {
    String text = new String(chars, offset, count);
    int last = text.lastIndexOf('&');
    if (last > 0 && count - last <= MAX_REFERENCE_CHARS) {
      in.unread(chars, offset + last, count - last);
      text = text.substring(0, last);
    }
    if (text.contains("&#")) {
      text =
          CONTROL
              .matcher(text)
              .replaceAll(one -> one.group(1) == null ? " " : "" + Elements.ESCAPE);
    }
    text.getChars(0, text.length(), chars, offset);
    return text.length();
  }

  @Override
  public void close() throws IOException {
    in.close();
  }
}
