package dev.faultline.diagnosis.log;

import dev.faultline.diagnosis.baseline.Baseline;
import dev.faultline.diagnosis.baseline.Novelty;
import dev.faultline.diagnosis.rules.RuleSet;
import java.util.Comparator;
import java.util.List;

/**
 * The model has never seen a user's rules, so where one of them is a rival, the priorities decide
 * as docs/rules.md promises.
 */
record Priorities(RuleSet rules, Standing standing, Baseline baseline) {
  private static final int NOT_BORNE_OUT = 25;
  private static final int BEFORE_TRAILER = 8;
  private static final int TRAILER_LINES = 100;
  private static final int GOT_PAST = 20;

  /** Takes the model's order. Returns whether a user's rule is then first. */
  boolean enforce(List<Lead> order) {
    List<Lead> users = order.stream().filter(lead -> isUsers(lead) && isRival(lead)).toList();
    if (users.isEmpty()) {
      return false;
    }
    Comparator<Lead> byPoints =
        Comparator.comparingInt(this::points).thenComparingLong(lead -> -lead.line());
    Lead winner = users.stream().max(byPoints).orElseThrow();
    // Among the built-in rules that outrank it, the model still chooses.
    Lead first =
        order.stream()
            .filter(lead -> isRival(lead) && byPoints.compare(lead, winner) >= 0)
            .findFirst()
            .orElse(winner);
    if (points(first) > 0) {
      order.remove(first);
      order.add(0, first);
    }
    return isUsers(order.get(0));
  }

  private boolean isUsers(Lead lead) {
    return lead.rule() != null && rules.isUsers(lead.rule());
  }

  private boolean isRival(Lead lead) {
    return lead.kind() == Lead.Kind.CAUSE && !standing.isAftermath(lead);
  }

  private int points(Lead lead) {
    boolean gotPast = !standing.stands(lead) || lead.novelty(baseline) == Novelty.USUAL;
    return lead.priority() - doubt(lead) - (gotPast ? GOT_PAST : 0);
  }

  /** A stack trace or a page of advice may part a cause from the end of its log. */
  private int doubt(Lead lead) {
    if (lead.isToolVerdict() || standing.isBorneOut(lead)) {
      return 0;
    }
    boolean near = standing.distance(lead) <= TRAILER_LINES;
    return near && !standing.any(Lead::isToolVerdict) ? BEFORE_TRAILER : NOT_BORNE_OUT;
  }
}
