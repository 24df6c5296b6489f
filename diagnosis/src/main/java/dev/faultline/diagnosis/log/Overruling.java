package dev.faultline.diagnosis.log;

import dev.faultline.diagnosis.rules.Rule;
import dev.faultline.diagnosis.rules.RuleSet;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/** Puts the surer evidence first where the best line's wording is known to mislead. */
final class Overruling {
  /** A message and its reason may be parted by a stack trace. */
  private static final int NEAR_LINES = 60;

  private Overruling() {}

  /** Takes and returns causes with the best first. */
  static List<Cause> apply(List<Cause> causes, RuleSet rules) {
    for (int i = 1; i < causes.size(); i++) {
      if (overrules(causes.get(i), causes.get(0), rules)) {
        List<Cause> surer = new ArrayList<>(causes);
        surer.add(0, surer.remove(i));
        return List.copyOf(surer);
      }
    }
    return causes;
  }

  private static boolean overrules(Cause other, Cause best, RuleSet rules) {
    Rule rule = other.ruleId() == null ? null : rules.find(other.ruleId());
    return rule != null
        && rule.overrules(best.category())
        && !Objects.equals(other.ruleId(), best.ruleId())
        && Math.abs(other.line().getNumber() - best.line().getNumber()) <= NEAR_LINES;
  }
}
