package dev.faultline.streams.log;

import dev.faultline.diagnosis.baseline.Sampler;
import dev.faultline.schemas.state.LogPage;
import dev.faultline.schemas.state.LogState;
import dev.faultline.schemas.state.Shipment;
import dev.faultline.schemas.state.SourceState;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** One source's output in the store. Only one may be in use for a source at a time. */
public final class KeptLog {
  private record Span(long start, long end) {}

  private final String sourceId;
  private final ChunkStore.Shelf shelf;
  private final LogLimits limits;
  private final LogEnd end;
  private boolean endsInLine;

  public KeptLog(ChunkStore store, String buildId, SourceState source, LogLimits limits) {
    this.limits = limits;
    sourceId = source.getId();
    shelf = store.shelf(buildId, sourceId);
    LogPage last = shelf.last().orElse(null);
    if (last != null && ChunkStore.endOf(last) >= source.getOffset()) {
      end = new LogEnd(sourceId, ChunkStore.endOf(last), last.getFirstLine() + last.getNewlines());
      noteEnding(last);
    } else {
      // What has been read may never have been stored.
      LogState read = source.getLog();
      end =
          new LogEnd(
              sourceId, source.getOffset(), read == null ? 1 : read.getReader().getNewlines() + 1);
    }
  }

  public long size() {
    return end.offset();
  }

  public long lines() {
    return end.line() - (endsInLine ? 0 : 1);
  }

  /** Stores what is new in a chunk or a gap, and returns whether the log has gone a stride on. */
  public boolean add(Object body) {
    long strides = end.offset() / limits.stride();
    end.add(
        body,
        piece -> {
          shelf.put(piece);
          noteEnding(piece);
        });
    return end.offset() / limits.stride() > strides;
  }

  private void noteEnding(LogPage piece) {
    ByteBuffer data = piece.getData();
    endsInLine = data.hasRemaining() && data.get(data.limit() - 1) != '\n';
  }

  public boolean isTooLong() {
    return size() > limits.whole();
  }

  /** Removes the middle, which must have been read, but for the parts around those lines. */
  public void trim(List<Long> lines) {
    long tailStart = size() - limits.tail();
    List<Span> middle = new ArrayList<>();
    List<Span> wanted = new ArrayList<>();
    shelf.visit(
        Math.max(0, limits.head() - limits.margin()),
        piece -> {
          var span = new Span(piece.getOffset(), ChunkStore.endOf(piece));
          long first = piece.getFirstLine();
          // A line counts where it ends, since one may be of any length.
          if (lines.stream()
              .anyMatch(line -> first <= line && line < first + piece.getNewlines())) {
            wanted.add(new Span(span.start() - limits.margin(), span.end() + limits.margin()));
          }
          if (span.start() >= limits.head() && span.end() <= tailStart) {
            middle.add(span);
          }
          return span.end() < tailStart + limits.margin();
        });
    for (Span span : middle) {
      if (wanted.stream()
          .noneMatch(near -> near.start() < span.end() && span.start() < near.end())) {
        shelf.remove(span.end());
      }
    }
  }

  /** Leaves a gap in place of it all, and returns how many pieces that removed. */
  public int release() {
    int pieces = shelf.clear();
    if (size() > 0) {
      shelf.put(LogEnd.gap(sourceId, 0, 1, size(), end.line()));
    }
    return pieces;
  }

  public void teach(Sampler sampler) {
    shelf.visit(
        0,
        piece -> {
          ByteBuffer data = piece.getData();
          sampler.accept(data.array(), data.arrayOffset() + data.position(), data.remaining());
          return true;
        });
    sampler.endSource();
  }

  /**
   * Returns whether there is something to ship now. A log that is still written may go on for ever,
   * so what follows a whole log's worth waits for its end.
   */
  public boolean isDue(Shipment shipment, boolean open) {
    return shipment.getSent() < size() && !(open && shipment.getKeptBytes() >= limits.whole());
  }

  /** Hands over pages of about so many bytes in all, notes that, and returns how many it was. */
  public long ship(Shipment shipment, long budget, Consumer<LogPage> pages) {
    var pager = new Pager(shipment, limits.page(), pages);
    long before = shipment.getKeptBytes();
    shelf.visit(
        shipment.getOffset(),
        piece -> {
          pager.add(piece);
          return shipment.getKeptBytes() - before < budget;
        });
    if (shipment.getKeptBytes() - before < budget) {
      pager.finish(size(), end.line());
    }
    return shipment.getKeptBytes() - before;
  }
}
