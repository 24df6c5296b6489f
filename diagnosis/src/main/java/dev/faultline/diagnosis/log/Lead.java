package dev.faultline.diagnosis.log;

import dev.faultline.diagnosis.baseline.Baseline;
import dev.faultline.diagnosis.baseline.Novelty;
import dev.faultline.diagnosis.rules.Match;
import dev.faultline.diagnosis.rules.Role;
import dev.faultline.diagnosis.rules.Rule;
import dev.faultline.schemas.Categories;
import dev.faultline.schemas.state.Suspect;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * A suspect line, whose facts change as the log goes on, and the rule that found it, if any.
 *
 * @param unread the match, until its groups are among the facts. They are costly, and most suspects
 *     of a long log are forgotten before anyone asks.
 */
record Lead(Suspect facts, @Nullable Rule rule, @Nullable Match unread) {
  enum Kind {
    CAUSE,
    WARNING,
    ECHO,
    GUESS
  }

  /** From this priority on, a cause is a trouble of the machine's, which makes others follow. */
  private static final int ENVIRONMENT = 70;

  private static final int NEAR_LINES = 12;
  private static final Set<String> TOOL_VERDICTS =
      Set.of(
          Categories.TEST_FAILURE,
          Categories.LINT_ERROR,
          Categories.COMPILE_ERROR,
          Categories.LINK_ERROR);

  Lead(Suspect facts, @Nullable Rule rule) {
    this(facts, rule, null);
  }

  Lead withGroups() {
    if (unread != null) {
      facts.setGroups(Facts.bounded(unread.groups()));
    }
    return new Lead(facts, rule);
  }

  static Kind kindOf(@Nullable Rule rule) {
    if (rule == null || rule.isCatchAll()) {
      return Kind.GUESS;
    }
    if (rule.role() == Role.CAUSE) {
      return Kind.CAUSE;
    }
    return rule.role() == Role.WARNING ? Kind.WARNING : Kind.ECHO;
  }

  Kind kind() {
    return kindOf(rule);
  }

  long line() {
    return facts.getLine();
  }

  String category() {
    return rule == null ? Categories.UNKNOWN : rule.meaning().category();
  }

  /** The rule's priority, or else how alarming the line's words are. */
  int priority() {
    return rule == null ? facts.getWeight() : rule.priority();
  }

  boolean reportsDeath() {
    return rule != null && rule.meaning().death() != null;
  }

  /** Whether the line is a tool's own finding, which fails the build however long that goes on. */
  boolean isToolVerdict() {
    return kind() == Kind.CAUSE && TOOL_VERDICTS.contains(category());
  }

  boolean isFailedTest() {
    return kind() == Kind.CAUSE && category().equals(Categories.TEST_FAILURE);
  }

  boolean isEnvironment() {
    return kind() == Kind.CAUSE && priority() >= ENVIRONMENT;
  }

  /** A refused connection beside a failing test is its reason; far from one, it is test chatter. */
  boolean isBesideVerdict(Iterable<Lead> leads) {
    for (Lead other : leads) {
      long gap = Math.abs(other.line() - line());
      if (gap > 0 && gap <= NEAR_LINES && other.isToolVerdict() && !other.facts.getSequel()) {
        return true;
      }
    }
    return false;
  }

  Novelty novelty(Baseline baseline) {
    Integer shape = facts.getShape();
    return shape == null ? Novelty.UNKNOWN : baseline.of(shape);
  }
}
