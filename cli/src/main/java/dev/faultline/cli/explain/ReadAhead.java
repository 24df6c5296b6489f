package dev.faultline.cli.explain;

import dev.faultline.common.Units;
import java.util.ArrayDeque;
import java.util.Iterator;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Function;

/** Reads files on several threads, and gives what they hold as if they were read one by one. */
final class ReadAhead<T> implements AutoCloseable {
  /** What unpacking a file from {@code xz -9} takes. The launcher allows as much for each core. */
  private static final long READER_BYTES = 70 * Units.MIB;

  /** So many results for each thread may wait behind a long file. */
  private static final int WAITING = 16;

  private final Iterator<String> unread;
  private final Function<String, T> reader;
  private final int threads;
  private final ExecutorService pool;
  private final Queue<CompletableFuture<T>> begun = new ArrayDeque<>();

  ReadAhead(List<String> files, int threads, Function<String, T> reader) {
    this.unread = files.iterator();
    this.reader = reader;
    this.threads = Math.min(threads, files.size());
    pool = Executors.newFixedThreadPool(threads);
  }

  /** Returns the number of cores, or fewer if the heap is too small for them. */
  static int threads() {
    Runtime runtime = Runtime.getRuntime();
    long affordable = Math.max(1, runtime.maxMemory() / READER_BYTES);
    return (int) Math.min(runtime.availableProcessors(), affordable);
  }

  /** Returns the next file's result, or throws what reading that file threw. */
  T next() {
    if (threads == 1) {
      return reader.apply(unread.next());
    }
    while (unread.hasNext() && begun.size() < threads * WAITING) {
      String file = unread.next();
      begun.add(CompletableFuture.supplyAsync(() -> reader.apply(file), pool));
    }
    try {
      return begun.remove().join();
    } catch (CompletionException e) {
      if (e.getCause() instanceof Error error) {
        throw error;
      }
      throw e.getCause() instanceof RuntimeException thrown ? thrown : e;
    }
  }

  @Override
  public void close() {
    pool.shutdownNow();
  }
}
