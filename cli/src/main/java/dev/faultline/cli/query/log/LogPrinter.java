package dev.faultline.cli.query.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.faultline.cli.render.Colours;
import dev.faultline.common.Numbers;
import dev.faultline.common.Text;
import dev.faultline.common.Units;
import dev.faultline.schemas.state.LogPage;
import dev.faultline.search.logs.Escapes;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.Iterator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * Writes pages: byte for byte, or for a terminal without anything that it would obey but colours.
 */
final class LogPrinter {
  private static final Pattern COLOUR = Pattern.compile("\\e\\[[0-9;:]*m");
  private static final Pattern ROW_END = Pattern.compile("\\r++\\n?");
  private static final Pattern CONTROL =
      Pattern.compile(
          "(" + Escapes.SEQUENCE + ")|[\\p{Cc}\\u2028-\\u202e\\u2066-\\u2069&&[^\\n\\t]]");

  private final OutputStream out;
  private final boolean terminal;
  private final boolean colour;
  private boolean inLine;

  LogPrinter(OutputStream out, boolean terminal, boolean colour) {
    this.out = out;
    this.terminal = terminal;
    this.colour = terminal && colour;
  }

  /** Only a person gets it, since it is no part of the log. */
  void heading(String name) throws IOException {
    if (terminal) {
      remark("==> " + Text.printable(name) + " <==");
    }
  }

  /** Prints a step from the pages that hold it, and returns whether they were all there. */
  boolean print(Contents.Step step, Stream<LogPage> pages) throws IOException {
    LineRange lines = step.lines();
    boolean whole = true;
    long offset = 0;
    long line = 1;
    for (Iterator<LogPage> each = pages.iterator(); each.hasNext(); ) {
      LogPage page = each.next();
      if (page.getOffset() > offset && page.getFirstLine() >= lines.first()) {
        whole = false;
        markHole(Math.max(line, lines.first()));
      }
      offset = page.getOffset() + page.getData().remaining() + page.getMissing();
      line = page.getFirstLine() + page.getNewlines();
      if (page.getMissing() == 0) {
        write(cut(page, lines));
      } else if (line > lines.first() || page.getNewlines() == 0) {
        remark(
            "[faultline: a gap of %s and %s, from line %s, was not kept]"
                .formatted(
                    Units.bytes(page.getMissing()),
                    Numbers.count(page.getNewlines(), "line"),
                    page.getFirstLine()));
      }
    }
    if (offset < step.part().getSize() && line <= lines.last()) {
      whole = false;
      markHole(Math.max(line, lines.first()));
    }
    if (terminal) {
      out.write(((colour ? "\033[0m" : "") + (inLine ? "\n" : "")).getBytes(UTF_8));
      inLine = false;
    }
    return whole;
  }

  private void markHole(long line) throws IOException {
    remark("[faultline: lines from " + line + " have not been stored yet]");
  }

  private void remark(String text) throws IOException {
    String start = (colour ? "\033[0m" : "") + (inLine ? "\n" : "");
    out.write((start + Colours.Style.WARNING.paint(text, colour) + "\n").getBytes(UTF_8));
    inLine = false;
  }

  private static byte[] cut(LogPage page, LineRange lines) {
    ByteBuffer data = page.getData().slice();
    long line = page.getFirstLine();
    int start = 0;
    int end = 0;
    while (end < data.limit() && line <= lines.last()) {
      start = line < lines.first() ? end + 1 : start;
      line += data.get(end++) == '\n' ? 1 : 0;
    }
    byte[] bytes = new byte[end - start];
    data.get(start, bytes);
    return bytes;
  }

  private void write(byte[] bytes) throws IOException {
    if (bytes.length > 0) {
      out.write(terminal ? harmless(new String(bytes, UTF_8)).getBytes(UTF_8) : bytes);
      inLine = bytes[bytes.length - 1] != '\n';
    }
  }

  /** A carriage return would let a line hide what it said before, so it starts a new row. */
  private String harmless(String text) {
    return CONTROL
        .matcher(ROW_END.matcher(text).replaceAll("\n"))
        .replaceAll(
            found -> {
              if (found.group(1) == null) {
                return "\ufffd";
              }
              return colour && COLOUR.matcher(found.group()).matches() ? found.group() : "";
            });
  }
}
