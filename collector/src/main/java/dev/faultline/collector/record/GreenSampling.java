package dev.faultline.collector.record;

import dev.faultline.collector.spool.GreenRuns;
import dev.faultline.diagnosis.baseline.Sampler;
import dev.faultline.schemas.BuildEvent;
import dev.faultline.schemas.LogChunk;
import dev.faultline.schemas.LogGap;
import dev.faultline.schemas.SourceEnded;
import dev.faultline.schemas.SourceStarted;
import dev.faultline.schemas.state.GreenSample;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import org.slf4j.LoggerFactory;

/**
 * Samples a run's masked output as it comes. A thread of its own reads each chunk while the
 * recorder masks the next, so that a passing build waits only for one small write.
 */
final class GreenSampling implements AutoCloseable {
  private final ExecutorService thread = Executors.newSingleThreadExecutor();
  private final Sampler sampler = new Sampler();

  /** Whether all output so far was sampled. Beside a part, the missing lines would look new. */
  private CompletableFuture<Boolean> whole = CompletableFuture.completedFuture(true);

  private boolean printed;
  private boolean passed;

  void accept(BuildEvent event) {
    if (event.getBody() instanceof LogChunk chunk && whole.join()) {
      ByteBuffer data = chunk.getData().slice();
      Runnable read = () -> sampler.accept(data.array(), data.arrayOffset(), data.limit());
      whole = CompletableFuture.runAsync(read, thread).handle((done, failure) -> failure == null);
      printed = true;
    } else if (event.getBody() instanceof LogGap) {
      whole = CompletableFuture.completedFuture(false);
    } else if (event.getBody() instanceof SourceEnded ended) {
      // A build that was told to stop may exit with 0 halfway.
      passed = Integer.valueOf(0).equals(ended.getExitCode()) && ended.getSignal() == null;
    }
  }

  void rememberIfGreen(GreenRuns runs, SourceStarted run, String buildId) {
    if (!passed || !printed || !whole.join()) {
      return;
    }
    try {
      GreenSample sample = sampler.finish(buildId);
      if (sample.getShapes().hasRemaining()) {
        runs.remember(run, sample);
      }
    } catch (IOException e) {
      LoggerFactory.getLogger(GreenSampling.class)
          .warn("Cannot keep this green run: {}", e.toString());
    }
  }

  @Override
  public void close() {
    thread.shutdown();
  }
}
