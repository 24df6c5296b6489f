package dev.faultline.diagnosis.build;

import dev.faultline.diagnosis.baseline.Baseline;
import dev.faultline.diagnosis.host.HostFold;
import dev.faultline.diagnosis.rules.RuleSet;
import dev.faultline.schemas.BuildEvent;
import dev.faultline.schemas.HostEvent;
import dev.faultline.schemas.Verdict;
import dev.faultline.schemas.state.Attributed;
import org.jspecify.annotations.Nullable;

/**
 * Does for one build, in memory, what the topology does for all. Not for use by several threads.
 */
public final class LocalDiagnosis {
  private final String buildId;
  private final BuildFold build;
  private @Nullable HostFold host;

  public LocalDiagnosis(RuleSet rules, String buildId) {
    this(rules, Baseline.NONE, buildId);
  }

  public LocalDiagnosis(RuleSet rules, Baseline baseline, String buildId) {
    this.buildId = buildId;
    build = new BuildFold(Reading.by(rules).against(baseline), buildId);
  }

  /** Takes an event of this build. A chunk's buffer is not kept, so it can be used again. */
  public void accept(BuildEvent event) {
    build.accept(event);
  }

  /** Takes an event of the build's host. What it says of other builds is ignored. */
  public void accept(HostEvent event) {
    if (host == null) {
      host = new HostFold(event.getHost());
    }
    for (Attributed evidence : host.accept(event).evidence()) {
      if (evidence.getBuildId().equals(buildId)) {
        build.accept(evidence);
      }
    }
  }

  /** Returns the line that would be named if the source failed now, or 0 if there is none. */
  public long suspectLine(String sourceId) {
    return build.suspectLines(sourceId).stream().findFirst().orElse(0L);
  }

  /**
   * Returns the verdict on the evidence so far, also while the build runs. A saved log of unknown
   * outcome may come with a guess, which the topology leaves out lest it be counted or acted on.
   *
   * @throws IllegalStateException if no source has started
   */
  public Verdict verdict() {
    return build
        .verdict(true)
        .orElseThrow(() -> new IllegalStateException("no source has started"));
  }
}
