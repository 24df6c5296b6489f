package dev.faultline.cli.query.log;

import dev.faultline.common.Text;
import dev.faultline.common.UserError;
import dev.faultline.schemas.LogStep;
import dev.faultline.schemas.state.LogCover;
import dev.faultline.schemas.state.LogPart;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** A log's steps: each part, and after it the sections that its CI system marked. */
final class Contents {
  record Step(LogPart part, String name, LineRange lines, boolean section) {
    /** Returns the lines that it has so far. */
    LineRange known() {
      return lines.within(new LineRange(1, part.getLines()));
    }
  }

  private final List<Step> steps = new ArrayList<>();
  private final @Nullable String causeSource;

  Contents(LogCover cover) {
    causeSource = cover.getCauseSource();
    for (LogPart part : cover.getParts()) {
      steps.add(new Step(part, part.getName(), LineRange.ALL, false));
      List<LogStep> sections = part.getSteps();
      for (int i = 0; i < sections.size(); i++) {
        long last =
            i + 1 < sections.size() ? sections.get(i + 1).getFirstLine() - 1 : Long.MAX_VALUE;
        var lines = new LineRange(sections.get(i).getFirstLine(), last);
        if (!lines.isEmpty()) {
          steps.add(new Step(part, sections.get(i).getName(), lines, true));
        }
      }
    }
  }

  List<String> listed() {
    List<String> rows = new ArrayList<>(List.of("Step  Lines            Name"));
    for (Step step : steps) {
      String lines = step.known().first() + "-" + step.known().last();
      String name = (step.section() ? "  " : "") + Text.printable(step.name());
      rows.add(String.format(Locale.ROOT, "%4d  %-15s  %s", rows.size(), lines, name));
    }
    return rows;
  }

  /** Returns what to print. Lines without a step are those of the part that holds the cause. */
  List<Step> select(@Nullable String name, @Nullable LineRange range) {
    List<Step> chosen = name == null ? where(step -> !step.section()) : named(name);
    if (range == null || chosen.isEmpty()) {
      return chosen;
    }
    if (name == null) {
      Predicate<Step> cause = step -> step.part().getSourceId().equals(causeSource);
      chosen = List.of(chosen.stream().filter(cause).findFirst().orElse(chosen.get(0)));
    }
    List<Step> cut =
        chosen.stream()
            .map(step -> new Step(step.part(), step.name(), step.lines().within(range), false))
            .filter(step -> !step.known().isEmpty())
            .toList();
    if (cut.isEmpty()) {
      LineRange known = chosen.get(0).known();
      throw new UserError(
          "the %s has only the lines %s to %s"
              .formatted(name == null ? "log" : "step", known.first(), known.last()));
    }
    return cut;
  }

  /** A step that ran twice is printed twice. */
  private List<Step> named(String name) {
    List<Step> found = where(step -> step.name().equals(name));
    if (found.isEmpty()
        && name.matches("[1-9][0-9]{0,8}")
        && Integer.parseInt(name) <= steps.size()) {
      return List.of(steps.get(Integer.parseInt(name) - 1));
    }
    if (found.isEmpty()) {
      String piece = name.toLowerCase(Locale.ROOT);
      found = where(step -> step.name().toLowerCase(Locale.ROOT).contains(piece));
    }
    long names = found.stream().map(Step::name).distinct().count();
    if (names != 1) {
      throw new UserError(
          "%s '%s'; --steps lists them with their numbers"
              .formatted(
                  names == 0 ? "this log has no step" : "several of this log's steps match",
                  Text.clip(name, 100)));
    }
    List<LogPart> whole = found.stream().filter(step -> !step.section()).map(Step::part).toList();
    return found.stream().filter(step -> !step.section() || !whole.contains(step.part())).toList();
  }

  private List<Step> where(Predicate<Step> condition) {
    return steps.stream().filter(condition).toList();
  }
}
