package dev.faultline.collector.record;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.faultline.collector.source.Description;
import dev.faultline.collector.source.SourceId;
import dev.faultline.collector.spool.GreenRuns;
import dev.faultline.collector.spool.Spool;
import dev.faultline.diagnosis.baseline.Sampler;
import dev.faultline.schemas.EndReason;
import dev.faultline.schemas.LogChunk;
import dev.faultline.schemas.LogGap;
import dev.faultline.schemas.SourceEnded;
import dev.faultline.schemas.SourceKind;
import dev.faultline.schemas.SourceStarted;
import dev.faultline.schemas.state.GreenSample;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class GreenSamplingTest {
  private static final SourceEnded PASSED = new SourceEnded(EndReason.FINISHED, 0, null);

  @TempDir Path spool;

  @Test
  void remembersAllChunksOfARunThatPassed() throws IOException {
    byte[] log = "compiling\nlinking\n".getBytes(UTF_8);
    var atOnce = new Sampler();
    atOnce.accept(log, 0, log.length);

    assertThat(keptOf(chunk("compiling\nlin"), chunk("king\n"), PASSED))
        .containsExactly(atOnce.finish("b"));
  }

  @Test
  void remembersNoRunThatFailedWasCancelledOrLostOutput() throws IOException {
    assertThat(keptOf(chunk("a\n"), new SourceEnded(EndReason.FINISHED, 1, null))).isEmpty();
    assertThat(keptOf(chunk("a\n"), new SourceEnded(EndReason.FINISHED, 0, "SIGTERM"))).isEmpty();
    assertThat(keptOf(chunk("a\n"), new LogGap(2L, 9L, 0L), chunk("b\n"), PASSED)).isEmpty();
  }

  private static LogChunk chunk(String text) {
    return new LogChunk(0L, UTF_8.encode(text));
  }

  private List<GreenSample> keptOf(Object... bodies) throws IOException {
    var runs = new GreenRuns(new Spool(spool), Spool.user());
    SourceStarted run = Description.NONE.started(SourceKind.RUN);
    try (var sampling = new GreenSampling()) {
      for (Object body : bodies) {
        sampling.accept(new SourceId("b", "s").event(Instant.EPOCH, body));
      }
      sampling.rememberIfGreen(runs, run, "b");
    }
    return runs.baselineFor(run, "red").samples();
  }
}
