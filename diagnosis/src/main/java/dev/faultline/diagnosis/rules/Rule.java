package dev.faultline.diagnosis.rules;

import dev.faultline.diagnosis.scan.LinePattern;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A kind of log line and what it means.
 *
 * @param tools those of which one must be speaking, or those that begin or end here
 * @param unless what the line must not contain
 * @param context another line that must stand near it
 * @param pickLast whether the last of its matches in a step is named, and not the first
 * @param related the categories that a warning explains, a recovery clears or a cause overrules
 */
public record Rule(
    String id,
    Role role,
    int priority,
    List<String> tools,
    LinePattern pattern,
    @Nullable LinePattern unless,
    @Nullable Context context,
    boolean pickLast,
    List<String> related,
    Meaning meaning) {

  /** A line that must come at most {@code within} lines before the rule's own, or after it. */
  public record Context(LinePattern pattern, boolean follows, int within) {}

  /** Whether it matches so many kinds of line that its verdict is only a guess. */
  public boolean isCatchAll() {
    return role == Role.CAUSE && priority <= 30;
  }

  /** Whether its line is surer evidence than a nearby line of that category. */
  public boolean overrules(String category) {
    return role == Role.CAUSE && related.contains(category);
  }

  /** Whether the line says that one suite passed, which speaks for a log with no failure only. */
  public boolean isPartialPass() {
    return role == Role.PASSED && priority <= 30;
  }

  /** Whether the line is a CI system's word on the whole job, which no tool's can overturn. */
  public boolean speaksForJob() {
    return (role == Role.PASSED || role == Role.FAILED) && priority >= 90;
  }

  /** Whether its matches may tell the step or the target. */
  public boolean mayLocate() {
    return locates(pattern) || (context != null && locates(context.pattern()));
  }

  private static boolean locates(LinePattern pattern) {
    return pattern.mayHaveGroup("step") || pattern.mayHaveGroup("target");
  }

  /** The pattern of the first line that the rule needs. */
  public LinePattern opening() {
    return context == null || context.follows() ? pattern : context.pattern();
  }

  /** The pattern of the last line that the rule needs. */
  public LinePattern closing() {
    return context != null && context.follows() ? context.pattern() : pattern;
  }
}
