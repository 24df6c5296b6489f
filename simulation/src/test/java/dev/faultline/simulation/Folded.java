package dev.faultline.simulation;

import dev.faultline.diagnosis.build.BuildFold;
import dev.faultline.diagnosis.build.Reading;
import dev.faultline.diagnosis.host.HostFold;
import dev.faultline.diagnosis.host.HostNews;
import dev.faultline.diagnosis.rules.RuleSet;
import dev.faultline.schemas.HostEvent;
import dev.faultline.schemas.Verdict;
import java.util.HashMap;
import java.util.Map;

/** Diagnoses a fleet with the topology's folds, but no Kafka. */
final class Folded {
  private static final RuleSet RULES = RuleSet.builtIn();

  private final Map<String, BuildFold> builds = new HashMap<>();
  private final Map<String, HostFold> hosts = new HashMap<>();
  private final Map<String, Verdict> verdicts = new HashMap<>();

  private Folded() {}

  /** Returns the verdicts by their ids. */
  static Map<String, Verdict> verdicts(Fleet fleet) {
    var folded = new Folded();
    fleet.replay(event -> folded.build(event.getBuildId()).accept(event), folded::accept);
    folded.builds.values().forEach(build -> folded.keep(build.verdict().orElseThrow()));
    return folded.verdicts;
  }

  private void accept(HostEvent event) {
    HostNews news = hosts.computeIfAbsent(event.getHost(), HostFold::new).accept(event);
    news.evidence().forEach(evidence -> build(evidence.getBuildId()).accept(evidence));
    news.verdicts().forEach(this::keep);
  }

  private BuildFold build(String id) {
    return builds.computeIfAbsent(id, unused -> new BuildFold(Reading.by(RULES), id));
  }

  private void keep(Verdict verdict) {
    verdicts.put(verdict.getId(), verdict);
  }
}
