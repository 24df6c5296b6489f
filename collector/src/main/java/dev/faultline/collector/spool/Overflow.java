package dev.faultline.collector.spool;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardCopyOption.COPY_ATTRIBUTES;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.WRITE;

import dev.faultline.common.Units;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Clock;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.apache.commons.io.FileUtils;

/** One user's temporary folder for the recordings that a spool could not take. */
public record Overflow(Path folder, Path spool) {
  private static final long MAX_BYTES = 256 * Units.MIB;
  private static final Duration PAUSE = Duration.ofSeconds(3);
  private static final Duration PATIENCE = Duration.ofHours(1);

  /** Moves a finished recording on, or lets it wait. Returns false if it had to be deleted. */
  public boolean admit(Path recording) {
    boolean kept =
        move(recording) || (isWorthWaiting() && FileUtils.sizeOf(folder.toFile()) < MAX_BYTES);
    if (!kept) {
      FileUtils.deleteQuietly(recording.toFile());
    }
    return kept;
  }

  /** Moves the finished recordings to the spool. Returns false if some still wait for room. */
  public boolean deliver() throws IOException {
    if (!Files.isDirectory(folder, NOFOLLOW_LINKS) || !Spool.isOwn(folder)) {
      return true;
    }
    boolean done = true;
    for (Path recording : new Spool(folder).recordings()) {
      done &= !isFinished(recording) || move(recording);
    }
    return done || !isWorthWaiting();
  }

  /** Waiting cures a full spool, but not a forbidden one. */
  private boolean isWorthWaiting() {
    return Files.isDirectory(spool) && Files.isWritable(spool);
  }

  /** Tries for up to an hour, unless another process is at it already. */
  public void keepDelivering() throws IOException, InterruptedException {
    try (var lock = FileChannel.open(folder.resolve("courier"), CREATE, WRITE)) {
      long tries = lock.tryLock() == null ? 0 : PATIENCE.dividedBy(PAUSE);
      while (tries-- > 0 && !deliver()) {
        Thread.sleep(PAUSE.toMillis());
      }
    }
  }

  private static boolean isFinished(Path recording) {
    try (var safe = SafeFolder.open(recording)) {
      Optional<Notes> notes = Notes.read(safe);
      var liveness = new Liveness(Clock.systemUTC(), Liveness.RECORDER_START);
      return notes.isPresent()
          && (liveness.isAbandoned(safe, notes.get())
              || (notes.get().ending() != null
                  && !safe.names().contains(RawOutput.FILE)
                  && !Liveness.isLocked(safe)));
    } catch (IOException movedMeanwhile) {
      return false;
    }
  }

  /** The agent sees the recording whole, or not at all. */
  private boolean move(Path recording) {
    Path moved = spool.resolve(recording.getFileName());
    Path draft = spool.resolve(".moving-" + ProcessHandle.current().pid() + moved.getFileName());
    try {
      List<Path> files = Spool.list(recording);
      Files.createDirectory(draft, Spool.PRIVATE_FOLDER);
      for (Path file : files) {
        Files.copy(file, draft.resolve(file.getFileName()), COPY_ATTRIBUTES);
      }
      Files.move(draft, moved, ATOMIC_MOVE);
    } catch (IOException e) {
      FileUtils.deleteQuietly(draft.toFile());
      // It is there already if an earlier attempt was killed just before its end.
      if (!Files.exists(moved)) {
        return false;
      }
    }
    FileUtils.deleteQuietly(recording.toFile());
    return true;
  }
}
