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
import org.slf4j.LoggerFactory;

/** Samples a run's masked output as it comes, so that at its end only a small write remains. */
final class GreenSampling {
  private final Sampler sampler = new Sampler();
  private boolean printed;
  private boolean lostOutput;
  private boolean passed;

  void accept(BuildEvent event) {
    if (event.getBody() instanceof LogChunk chunk && !lostOutput) {
      ByteBuffer data = chunk.getData();
      sampler.accept(data.array(), data.arrayOffset() + data.position(), data.remaining());
      printed = true;
    } else if (event.getBody() instanceof SourceEnded ended) {
      // A build that was told to stop may exit with 0 halfway.
      passed = Integer.valueOf(0).equals(ended.getExitCode()) && ended.getSignal() == null;
    }
    lostOutput |= event.getBody() instanceof LogGap;
  }

  /** Beside a part of a green log, the lines of the missing part would look new. */
  void rememberIfGreen(GreenRuns runs, SourceStarted run, String buildId) {
    if (!passed || !printed || lostOutput) {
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
}
