package dev.faultline.collector.imports;

import dev.faultline.collector.imports.RunFacts.Times;
import dev.faultline.common.Hashes;
import dev.faultline.common.UserError;
import dev.faultline.diagnosis.input.BuildLogs;
import dev.faultline.diagnosis.input.LogInput;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.jspecify.annotations.Nullable;

/** A file that has proved readable to its end, and can be read again, even if it was a pipe. */
public final class LogFile implements AutoCloseable {
  /**
   * The text of one build in the file.
   *
   * @param printed the times on its lines, if those are needed
   */
  record Content(@Nullable String name, String hash, long length, Times printed) {}

  /** Which file it is and when that was last written, which tell two runs with one text apart. */
  record Origin(Path path, Instant changed) {}

  private final String file;
  private final @Nullable Origin origin;
  private final List<Content> contents = new ArrayList<>();
  private @Nullable Path copy;

  private LogFile(String file) throws IOException {
    this.file = file;
    boolean standardInput = file.equals(LogInput.STANDARD_INPUT);
    try (InputStream in = LogInput.raw(file)) {
      // Standard input may be a file too.
      origin = originOf(Path.of(standardInput ? "/dev/stdin" : file));
      if (standardInput || origin == null) {
        copy(in);
      }
    }
  }

  /** Reads a log's file, or standard input. Every failure is a {@link UserError}. */
  public static LogFile read(SavedLog log) {
    String file = log.file();
    boolean needsTimes = log.facts().history() && log.facts().times().equals(Times.NONE);
    try {
      var read = new LogFile(file);
      read.readInto((name, job) -> read.measurer(name, needsTimes ? new LineTimes() : null));
      return read;
    } catch (IOException e) {
      throw LogInput.unreadable(LogInput.nameOf(file), e);
    }
  }

  private static @Nullable Origin originOf(Path path) {
    try {
      return Files.isRegularFile(path)
          ? new Origin(path.toRealPath(), Files.getLastModifiedTime(path).toInstant())
          : null;
    } catch (IOException nameless) {
      return null; // as the deleted file is that holds a shell's here-document
    }
  }

  private void copy(InputStream in) throws IOException {
    copy = Files.createTempFile("faultline-import", ".log");
    // Also when the copying fails or is interrupted.
    copy.toFile().deleteOnExit();
    try (OutputStream out = Files.newOutputStream(copy)) {
      in.transferTo(out);
    }
  }

  private BuildLogs.Log measurer(@Nullable String name, @Nullable LineTimes times) {
    MessageDigest digest = Hashes.sha256();
    var length = new AtomicLong();
    return new BuildLogs.Log(
        text -> {
          length.addAndGet(text.remaining());
          if (times != null) {
            times.accept(text);
          }
          digest.update(text);
        },
        several -> {
          Times printed = times == null ? Times.NONE : times.finish();
          contents.add(new Content(name, Hashes.id(digest), length.get(), printed));
        });
  }

  void readInto(BuildLogs logs) {
    LogInput.read(copy == null ? file : copy.toString(), LogInput.nameOf(file), logs);
  }

  /** Returns null for a pipe. */
  @Nullable Origin origin() {
    return origin;
  }

  List<Content> contents() {
    return contents;
  }

  public boolean holdsSeveral() {
    return contents.size() > 1;
  }

  @Override
  public void close() {
    if (copy != null) {
      copy.toFile().delete();
    }
  }
}
