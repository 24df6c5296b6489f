package dev.faultline.streams.log;

import dev.faultline.schemas.LogChunk;
import dev.faultline.schemas.LogGap;
import dev.faultline.schemas.state.LogPage;
import java.nio.ByteBuffer;
import java.util.function.Consumer;

/** Where a source's output has come to. It turns events into pieces that hold each byte once. */
final class LogEnd {
  private final String sourceId;
  private long offset;
  private long line;

  LogEnd(String sourceId, long offset, long line) {
    this.sourceId = sourceId;
    this.offset = offset;
    this.line = line;
  }

  long offset() {
    return offset;
  }

  /** Returns the number of the line that the next byte is in. */
  long line() {
    return line;
  }

  /** Takes the body of an event, and hands over what is new in it. */
  void add(Object body, Consumer<LogPage> pieces) {
    if (body instanceof LogGap gap) {
      skipTo(gap.getOffset() + gap.getLength(), Math.max(0, gap.getNewlines()), pieces);
    } else if (body instanceof LogChunk chunk) {
      skipTo(chunk.getOffset(), 0, pieces);
      ByteBuffer data = chunk.getData();
      long seen = offset - chunk.getOffset();
      if (seen >= 0 && seen < data.remaining()) {
        ByteBuffer fresh = data.slice(data.position() + (int) seen, data.remaining() - (int) seen);
        take(new LogPage(sourceId, offset, line, newlinesIn(fresh), fresh, 0L), pieces);
      }
    }
  }

  private void skipTo(long end, long newlines, Consumer<LogPage> pieces) {
    if (end > offset) {
      take(gap(sourceId, offset, line, end, line + newlines), pieces);
    }
  }

  private void take(LogPage piece, Consumer<LogPage> pieces) {
    pieces.accept(piece);
    offset = ChunkStore.endOf(piece);
    line += piece.getNewlines();
  }

  static LogPage gap(String sourceId, long offset, long line, long endOffset, long endLine) {
    return new LogPage(
        sourceId,
        offset,
        line,
        Math.max(0, endLine - line),
        ByteBuffer.allocate(0),
        endOffset - offset);
  }

  static long newlinesIn(ByteBuffer data) {
    byte[] bytes = data.array();
    int end = data.arrayOffset() + data.limit();
    int count = 0;
    for (int i = data.arrayOffset() + data.position(); i < end; i++) {
      count += bytes[i] == '\n' ? 1 : 0;
    }
    return count;
  }
}
