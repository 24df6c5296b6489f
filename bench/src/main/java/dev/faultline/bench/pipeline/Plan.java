package dev.faultline.bench.pipeline;

import dev.faultline.diagnosis.baseline.Baseline;
import dev.faultline.diagnosis.baseline.Sampler;
import dev.faultline.diagnosis.build.LocalDiagnosis;
import dev.faultline.diagnosis.rules.RuleSet;
import dev.faultline.schemas.BuildEvent;
import dev.faultline.schemas.HostEvent;
import dev.faultline.simulation.Fate;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What a simulated build prints, how it ends, and so which verdict is right for it. */
final class Plan {
  private record Circumstances(boolean withHost, boolean withBaseline) {}

  final String job;
  final Fate fate;
  private final byte[] log;
  private final Map<Circumstances, Gist> expected = new HashMap<>();

  Plan(String job, byte[] log, Fate fate) {
    this.job = job;
    this.log = log;
    this.fate = fate;
  }

  /** Returns a view of its own. */
  ByteBuffer log() {
    return ByteBuffer.wrap(log);
  }

  int exitCode() {
    return fate == Fate.OUT_OF_MEMORY ? 137 : fate.fails() ? 1 : 0;
  }

  /**
   * Returns whether that is what the diagnosis makes of such a build in memory, with its log in one
   * piece, before or after its job has passed.
   */
  boolean isRight(Gist given, boolean withHost) {
    return Stream.of(false, true)
        .map(
            baseline ->
                expected.computeIfAbsent(new Circumstances(withHost, baseline), this::diagnose))
        .anyMatch(given::equals);
  }

  private Gist diagnose(Circumstances known) {
    List<BuildEvent> events = new ArrayList<>();
    List<HostEvent> reports = new ArrayList<>();
    var build = new SimulatedBuild(0, this, new SimulatedHost(0, reports::add), events::add);
    build.start();
    build.print(log.length);
    build.end();
    var sampler = new Sampler();
    sampler.accept(log, 0, known.withBaseline() ? log.length : 0);
    var baseline = new Baseline(List.of(sampler.finish("green")));
    var diagnosis = new LocalDiagnosis(RuleSet.builtIn(), baseline, build.id());
    events.forEach(diagnosis::accept);
    if (known.withHost()) {
      reports.forEach(diagnosis::accept);
    }
    return Gist.of(diagnosis.verdict());
  }
}
