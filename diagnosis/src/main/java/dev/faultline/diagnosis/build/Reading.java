package dev.faultline.diagnosis.build;

import dev.faultline.diagnosis.baseline.Baseline;
import dev.faultline.diagnosis.rules.RuleSet;

/** How a build's logs are read: by which rules, against which green runs, and from where. */
public record Reading(RuleSet rules, Baseline baseline, KeptOutput output) {
  public static Reading by(RuleSet rules) {
    return new Reading(rules, Baseline.NONE, KeptOutput.NONE);
  }

  public Reading against(Baseline greens) {
    return new Reading(rules, greens, output);
  }

  public Reading from(KeptOutput kept) {
    return new Reading(rules, baseline, kept);
  }
}
