package dev.faultline.streams.log;

import dev.faultline.diagnosis.baseline.Sampler;
import dev.faultline.diagnosis.tests.RerunSigns;
import dev.faultline.schemas.state.LogPage;
import dev.faultline.schemas.state.LogState;
import dev.faultline.schemas.state.Shipment;
import dev.faultline.schemas.state.SourceState;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Consumer;

/** One source's output in the store. Only one may be in use for a source at a time. */
public final class KeptLog {
  private record Span(long start, long end) {}

  private final String sourceId;
  private final ChunkStore.Shelf shelf;
  private final LogLimits limits;
  private final LogEnd end;
  private boolean hintsAtReruns;
  private long readAt;

  /** The last bytes, with which a sign of a rerun may have begun. */
  private byte[] seam = {};

  public KeptLog(ChunkStore store, String buildId, SourceState source, LogLimits limits) {
    this.limits = limits;
    sourceId = source.getId();
    shelf = store.shelf(buildId, sourceId);
    hintsAtReruns = source.getHintsAtReruns();
    readAt = source.getOffset();
    LogPage last = shelf.last().orElse(null);
    if (last != null && ChunkStore.endOf(last) >= source.getOffset()) {
      end = new LogEnd(sourceId, ChunkStore.endOf(last), last.getFirstLine() + last.getNewlines());
      look(last.getData());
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
    return end.line() - (seam.length > 0 && seam[seam.length - 1] != '\n' ? 0 : 1);
  }

  /** Stores what is new in a chunk or a gap, and returns whether the source's state must follow. */
  public boolean add(Object body) {
    boolean hinted = hintsAtReruns;
    end.add(
        body,
        piece -> {
          shelf.put(piece);
          look(piece.getData());
        });
    return hintsAtReruns != hinted || size() - readAt >= limits.stride();
  }

  public boolean hintsAtReruns() {
    return hintsAtReruns;
  }

  /** Returns whether so much is unread that it must be read now. The caller then does. */
  public boolean takeStride() {
    boolean due = size() - readAt >= limits.stride();
    readAt = due ? size() : readAt;
    return due;
  }

  private void look(ByteBuffer data) {
    int from = data.arrayOffset() + data.position();
    int to = from + data.remaining();
    int edge = Math.min(data.remaining(), RerunSigns.MAX_BYTES);
    byte[] across = Arrays.copyOf(seam, seam.length + edge);
    System.arraycopy(data.array(), from, across, seam.length, edge);
    hintsAtReruns =
        hintsAtReruns
            || RerunSigns.in(across, 0, across.length)
            || RerunSigns.in(data.array(), from, to);
    System.arraycopy(data.array(), to - edge, across, seam.length, edge);
    int kept = edge == 0 ? 0 : Math.min(across.length, RerunSigns.MAX_BYTES);
    seam = Arrays.copyOfRange(across, across.length - kept, across.length);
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

  /** Leaves a gap in place of a log that has ended, and returns how many pieces that removed. */
  public int release() {
    int pieces = shelf.clear();
    if (size() > 0) {
      shelf.put(LogEnd.gap(sourceId, 0, 1, size(), lines() + 1));
    }
    return pieces;
  }

  /** Returns whether the sampler was given all of the output. */
  public boolean teach(Sampler sampler) {
    var taught = new LongAdder();
    shelf.visit(
        0,
        piece -> {
          ByteBuffer data = piece.getData();
          sampler.accept(data.array(), data.arrayOffset() + data.position(), data.remaining());
          taught.add(data.remaining());
          return taught.sum() == ChunkStore.endOf(piece);
        });
    sampler.endSource();
    return taught.sum() == size();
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
