package dev.faultline.diagnosis.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.faultline.schemas.state.ReaderState;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Cuts a log's bytes into the lines that its tools wrote, whichever CI system stored them. */
public final class LineReader {
  private final Consumer<Line> lines;
  private final Terminal terminal = new Terminal(this::row);
  private final Line line = new Line(terminal.buffer());
  private final Times times = new Times();
  private final Wrapper wrapper = new Wrapper();
  private final Prefixes prefixes = new Prefixes(times, wrapper);
  private boolean unwrapping;
  private long newlines;

  /** The consumer gets each line that is not blank. */
  public LineReader(Consumer<Line> lines) {
    this.lines = lines;
  }

  /** Hands on the line that a text holds, unless it is blank. */
  public static void readOne(String text, Consumer<Line> to) {
    byte[] bytes = text.getBytes(UTF_8);
    var reader = new LineReader(to);
    reader.accept(bytes, 0, bytes.length);
    reader.flush();
  }

  public void accept(byte[] bytes, int offset, int length) {
    terminal.write(bytes, offset, offset + length);
  }

  /** Hands on a last line that has no newline. */
  public void flush() {
    terminal.endRow(false);
  }

  /** Notes that bytes holding this many newlines are missing here. */
  public void skip(long missingNewlines) {
    flush();
    newlines += missingNewlines;
  }

  public @Nullable Instant firstTime() {
    return times.first();
  }

  public @Nullable Instant lastTime() {
    return times.last();
  }

  private void row(int end, boolean newline) {
    byte[] buffer = terminal.buffer();
    boolean json = end > Terminal.START && buffer[Terminal.START] == '{' && !unwrapping;
    Piece piece = json ? Piece.parse(buffer, Terminal.START, end) : null;
    if (piece != null) {
      unwrap(piece, buffer, end);
    } else if (end > Terminal.START) {
      int start = prefixes.skip(buffer, Terminal.START, end);
      line.set(newlines + 1, start, end, prefixes.stage());
      if (line.length() > 0) {
        lines.accept(line);
      }
    }
    if (newline && !unwrapping) {
      newlines++;
      wrapper.endLine();
    }
  }

  /**
   * Chunks from 0.1.0 may hold records that no {@link Rejoiner} has seen. A record's text has
   * escape codes and carriage returns of its own, so it goes through the terminal again.
   */
  private void unwrap(Piece piece, byte[] buffer, int end) {
    var text = ByteBuffer.allocate(end);
    piece.copyLabel(buffer, text);
    piece.copyText(buffer, text);
    unwrapping = true;
    terminal.write(text.array(), 0, text.position());
    terminal.endRow(false);
    unwrapping = false;
  }

  public ReaderState save() {
    return new ReaderState(
        newlines, terminal.save(), times.firstText(), times.lastText(), wrapper.save());
  }

  public void restore(ReaderState state) {
    newlines = state.getNewlines();
    wrapper.restore(state.getWrapper());
    terminal.restore(state.getTerminal());
    times.restore(state.getFirstTime(), state.getLastTime());
  }
}
