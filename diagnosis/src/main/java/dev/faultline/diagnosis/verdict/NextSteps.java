package dev.faultline.diagnosis.verdict;

import dev.faultline.diagnosis.log.Cause;
import dev.faultline.schemas.Advice;
import dev.faultline.schemas.Categories;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The advice that depends on more than one line, so that no rule can give it. */
final class NextSteps {
  private NextSteps() {}

  /** Returns what to do about an incident for which nothing else has advice. */
  static List<Advice> after(String category, @Nullable Cause cause, @Nullable Evidence evidence) {
    if (category.equals(Categories.OUT_OF_MEMORY) && evidence != null) {
      return MemoryAdvice.forFailedAllocation(evidence);
    }
    if (cause == null) {
      return List.of(
          new Advice(
              "show_more",
              "Run the last command again with its verbose option, or the script with 'set -x', to see where it stops."));
    }
    String read =
        "Read line %d and the lines before it, and run that step by itself."
            .formatted(cause.line().getNumber());
    var first = new Advice("read_log", read);
    return category.equals(Categories.UNKNOWN)
        ? List.of(
            first,
            new Advice(
                "write_rule",
                "If this failure recurs, write a rule for it, so that it gets a name and advice."))
        : List.of(first);
  }

  /** Points to the compiler's first error, where the one that is named came later. */
  static List<Advice> earlierError(Cause cause, Evidence evidence) {
    return evidence.log().causes().stream()
        .filter(other -> isCompilers(cause) && isCompilers(other))
        .filter(
            other -> other.sourceFile() != null && other.sourceFile().equals(cause.sourceFile()))
        .map(other -> other.line().getNumber())
        .filter(line -> line < cause.line().getNumber())
        .min(Long::compare)
        .map(
            line ->
                new Advice(
                    "fix_code",
                    "Start with the error on line %d of the log; this one may follow from it."
                        .formatted(line)))
        .stream()
        .toList();
  }

  private static boolean isCompilers(Cause cause) {
    return cause.category().equals(Categories.COMPILE_ERROR);
  }
}
