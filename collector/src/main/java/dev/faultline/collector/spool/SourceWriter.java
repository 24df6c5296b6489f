package dev.faultline.collector.spool;

import dev.faultline.collector.source.Position;
import dev.faultline.schemas.BuildEvent;
import dev.faultline.schemas.SourceEnded;
import java.io.Closeable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;

/** Stores one source's events in its folder, which must be named after the source. */
public final class SourceWriter implements Closeable {
  private final Path folder;
  private final SegmentWriter segments;
  private boolean givenUp;
  private boolean ended;

  public SourceWriter(Path folder, Spool spool) throws IOException {
    this.folder = folder;
    segments = new SegmentWriter(folder, Series.EVENTS, spool.sourceLimitBytes());
  }

  /**
   * Never fails. At the first event that cannot be stored, it leaves the rest of the recording to
   * the agent, which reads the raw output and needs no room to do so.
   */
  public void append(BuildEvent event, Position after) {
    if (givenUp) {
      return;
    }
    if (segments.append(Frame.of(event, after))) {
      ended = event.getBody() instanceof SourceEnded;
    } else {
      givenUp = true;
      try {
        Files.createFile(folder.resolve(Liveness.ORPHANED));
      } catch (IOException e) {
        // The agent then takes over only when the run has ended.
      }
    }
  }

  /** Returns how far back {@link #spareLatest} reaches. */
  public long reachBytes() {
    return segments.reachBytes();
  }

  /** Keeps the latest output from being dropped with the log's middle. */
  public void spareLatest() {
    segments.spareLatest();
  }

  /** Returns whether the source's start and end are both stored. */
  public boolean hasEnded() {
    return ended;
  }

  @Override
  public void close() throws IOException {
    segments.close();
  }
}
