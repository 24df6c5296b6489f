package dev.faultline.collector.spool;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.faultline.common.Units;
import java.io.Closeable;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.NavigableSet;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.apache.commons.io.IOUtils;
import org.jspecify.annotations.Nullable;

/**
 * Appends frames to a series of segments. Past its limit, or on a full disk, it deletes the oldest
 * segments but the first, so a log loses its middle. For one thread at a time.
 */
public final class SegmentWriter implements Closeable {
  private static final long MAX_SEGMENT_BYTES = Units.MIB;
  private static final long MIN_SEGMENT_BYTES = 128 * 1024;
  private static final long MIN_SEGMENTS = 4;
  private static final long MAX_SEGMENTS = 4096;
  private static final int SPARED_AT_ONCE = 4;

  /** Disk space that is set aside, since a build that fills the disk has yet to say so. */
  private static final int RESERVE_BYTES = 256 * 1024;

  private final Path folder;
  private final Series series;
  private final long segmentBytes;
  private final long maxSegments;
  private final Deque<Long> kept = new ArrayDeque<>();
  private final NavigableSet<Long> spared = new TreeSet<>();

  private final Consumer<Path> dropping;
  private long number;
  private @Nullable FileChannel file;
  private long size;
  private @Nullable Path reserve;

  /** Goes on in a new segment after any that the folder has, since the last may end torn. */
  public SegmentWriter(Path folder, Series series, long limitBytes) throws IOException {
    this(folder, series, limitBytes, segment -> {});
  }

  /** Shows each segment to {@code dropping} just before it is deleted for lack of room. */
  public SegmentWriter(Path folder, Series series, long limitBytes, Consumer<Path> dropping)
      throws IOException {
    this.dropping = dropping;
    this.folder = folder;
    this.series = series;
    this.segmentBytes = segmentBytesWithin(limitBytes);
    this.maxSegments = Math.min(MAX_SEGMENTS, limitBytes / segmentBytes);
    try (var safe = SafeFolder.open(folder)) {
      NavigableSet<Long> numbers = series.numbersAmong(safe.names());
      number = numbers.isEmpty() ? 0 : numbers.last();
      kept.addAll(numbers.tailSet(1L, false));
    }
    if (series == Series.EVENTS) {
      reserve = folder.resolve("reserve");
      try {
        Files.write(reserve, new byte[RESERVE_BYTES]);
      } catch (IOException e) {
        releaseReserve();
      }
    }
  }

  /** Small enough, if the limit allows, that those which are spared at once are a quarter of it. */
  private static long segmentBytesWithin(long limitBytes) {
    long least = Math.min(MIN_SEGMENT_BYTES, limitBytes / MIN_SEGMENTS);
    return Math.min(MAX_SEGMENT_BYTES, Math.max(least, limitBytes / (4 * SPARED_AT_ONCE)));
  }

  /** Returns how many of the latest bytes {@link #spareLatest} covers, with room to spare. */
  long reachBytes() {
    return segmentBytes * Math.min(SPARED_AT_ONCE, maxSegments / 4) / 2;
  }

  /** Returns whether that freed any space. */
  private boolean releaseReserve() {
    Path held = reserve;
    reserve = null;
    return held != null && held.toFile().delete();
  }

  /** Returns false if the frame could not be stored, in which case no part of it is. */
  public boolean append(Frame frame) {
    return frame.fits()
        && (tryAppend(frame)
            || (releaseReserve() && tryAppend(frame))
            || (dropOldest() && tryAppend(frame)));
  }

  /** Returns whether more than half of the limit is waiting to be shipped. */
  public boolean isCrowded() {
    forgetShipped();
    return kept.size() > maxSegments / 2;
  }

  /** The latest segments are then dropped last. At most a quarter of the limit is spared. */
  void spareLatest() {
    for (long each = number - SPARED_AT_ONCE + 1; each <= number; each++) {
      spared.add(each);
    }
    while (spared.size() > maxSegments / 4) {
      spared.pollFirst();
    }
  }

  private void forgetShipped() {
    while (!kept.isEmpty() && !Files.exists(folder.resolve(series.fileName(kept.getFirst())))) {
      kept.removeFirst();
    }
  }

  private boolean tryAppend(Frame frame) {
    try {
      FileChannel segment =
          file == null || !file.isOpen() || size + frame.size() > segmentBytes ? roll() : file;
      write(segment, frame.encode(), size);
      size += frame.size();
      // The agent watches the spool's top folder, where this shows as a change.
      Files.setLastModifiedTime(folder, FileTime.fromMillis(System.currentTimeMillis()));
      return true;
    } catch (IOException e) {
      // What was written of the frame fails its checksum, and the next frame overwrites it.
      return false;
    }
  }

  private FileChannel roll() throws IOException {
    Path path = folder.resolve(series.fileName(number + 1));
    FileChannel next = FileChannel.open(path, Set.of(CREATE_NEW, WRITE), Spool.PRIVATE_FILE);
    try {
      write(next, US_ASCII.encode(Series.MAGIC), 0);
    } catch (IOException e) {
      next.close();
      Files.delete(path);
      throw e;
    }
    IOUtils.close(file);
    file = next;
    size = Series.MAGIC.length();
    if (++number > 1) {
      kept.addLast(number);
    }
    forgetShipped();
    if (kept.size() >= maxSegments) {
      dropOldest();
    }
    return next;
  }

  /** Returns whether it freed anything. Segments that were shipped are gone already. */
  private boolean dropOldest() {
    while (kept.size() > 1) {
      var unspared = kept.stream().filter(each -> each != number && !spared.contains(each));
      Long victim = unspared.findFirst().orElse(kept.getFirst());
      kept.remove(victim);
      Path oldest = folder.resolve(series.fileName(victim));
      dropping.accept(oldest);
      if (oldest.toFile().delete()) {
        return true;
      }
    }
    return false;
  }

  private static void write(FileChannel file, ByteBuffer bytes, long at) throws IOException {
    while (bytes.hasRemaining()) {
      file.write(bytes, at + bytes.position());
    }
  }

  @Override
  public void close() throws IOException {
    releaseReserve();
    IOUtils.close(file);
  }
}
