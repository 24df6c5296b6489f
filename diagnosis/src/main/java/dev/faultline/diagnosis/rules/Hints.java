package dev.faultline.diagnosis.rules;

import dev.faultline.schemas.LogLine;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The rules that tell a failure's category by its vocabulary. They are too broad to pick lines from
 * a whole log, so they see only the few around a failure that no other rule knows.
 */
public final class Hints {
  /** At this priority or below, a hint knows the subject of a line but not that it is the cause. */
  private static final int WEAK = 30;

  private final List<Rule> rules;

  Hints(List<Rule> all) {
    rules =
        all.stream()
            .filter(rule -> rule.role().isHint())
            .sorted(Comparator.comparingInt(Rule::priority).reversed())
            .toList();
  }

  /** Whether the hint's line is a better one to name than a merely suspicious line. */
  public static boolean namesItsLine(Rule hint) {
    return hint.role() == Role.HINT && hint.priority() > WEAK;
  }

  /**
   * Returns the hint of the highest priority that fits one of these lines, of which the likeliest
   * comes first, or the name or command of the step that failed. A step's match is of line 0.
   */
  public Optional<Match> find(List<LogLine> lines, @Nullable String step) {
    List<LogLine> steps = step == null ? List.of() : List.of(new LogLine(0L, step));
    for (Rule rule : rules) {
      for (LogLine line : rule.role() == Role.HINT ? lines : steps) {
        String text = line.getText().strip();
        if (rule.pattern().foundIn(text)
            && (rule.unless() == null || !rule.unless().foundIn(text))) {
          return Optional.of(new Match(rule, line.getNumber(), text, ""));
        }
      }
    }
    return Optional.empty();
  }

  int size() {
    return rules.size();
  }
}
