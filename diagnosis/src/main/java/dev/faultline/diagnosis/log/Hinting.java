package dev.faultline.diagnosis.log;

import dev.faultline.diagnosis.baseline.Novelty;
import dev.faultline.diagnosis.fingerprint.Fingerprints;
import dev.faultline.diagnosis.rules.Hints;
import dev.faultline.diagnosis.rules.Match;
import dev.faultline.diagnosis.rules.Meaning;
import dev.faultline.schemas.Categories;
import dev.faultline.schemas.Confidence;
import dev.faultline.schemas.LogLine;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Guesses the category of a failure that no rule knows, from the words at and around it. */
final class Hinting {
  /** How many of a log's last lines may hold a reason that has no alarming word. */
  private static final int LAST_LINES = 5;

  private static final int LINES_BEFORE = 2;
  private static final int LINES_AFTER = 5;

  private final List<Cause> causes;
  private final List<LogLine> tail;
  private final @Nullable String step;
  private final @Nullable String target;

  /** Takes the causes best first, and the place that the log's findings give. */
  Hinting(List<Cause> causes, List<LogLine> tail, @Nullable String step, @Nullable String target) {
    this.causes = causes;
    this.tail = tail;
    this.step = step;
    this.target = target;
  }

  /** Returns null if the best cause needs no hint, or none fits. */
  @Nullable Cause guess(Hints hints) {
    Cause best = causes.isEmpty() ? null : causes.get(0);
    // A rule that gives advice knows its line, although no category suits it.
    if (best != null && !(best.category().equals(Categories.UNKNOWN) && best.advice().isEmpty())) {
      return null;
    }
    Match hint = hints.find(best == null ? lastLines() : linesAround(best), step).orElse(null);
    if (hint == null) {
      return null;
    }
    if (Hints.namesItsLine(hint.rule())) {
      return causes.stream()
          .filter(cause -> cause.line().getNumber() == hint.number())
          .findFirst()
          .map(cause -> reworded(cause, hint))
          .orElseGet(() -> at(hint, best));
    }
    return best == null ? null : reworded(best, hint);
  }

  private List<LogLine> lastLines() {
    return tail.subList(Math.max(0, tail.size() - LAST_LINES), tail.size());
  }

  private List<LogLine> linesAround(Cause best) {
    List<LogLine> lines = new ArrayList<>(List.of(best.line()));
    lines.addAll(best.excerpt());
    causes.stream().map(Cause::line).filter(line -> isNear(line, best)).forEach(lines::add);
    lastLines().stream().filter(line -> isNear(line, best)).forEach(lines::add);
    return lines;
  }

  private static boolean isNear(LogLine line, Cause cause) {
    return Math.abs(line.getNumber() - cause.line().getNumber()) <= Suspects.VOUCHING_LINES;
  }

  private Cause reworded(Cause cause, Match hint) {
    return cause(hint, cause.line(), cause.signature(), cause.excerpt(), cause);
  }

  private Cause at(Match hint, @Nullable Cause best) {
    var line = new LogLine(hint.number(), hint.text());
    boolean inExcerpt =
        best != null && best.excerpt().stream().anyMatch(one -> one.getNumber() == hint.number());
    List<LogLine> excerpt =
        (best != null && inExcerpt ? best.excerpt() : tail)
            .stream()
                .filter(one -> one.getNumber() >= hint.number() - LINES_BEFORE)
                .filter(one -> one.getNumber() <= hint.number() + LINES_AFTER)
                .toList();
    return cause(hint, line, Fingerprints.scrub(hint.text()), excerpt, null);
  }

  private Cause cause(
      Match hint, LogLine line, String signature, List<LogLine> excerpt, @Nullable Cause known) {
    Meaning meaning = hint.rule().meaning();
    return new Cause(
        line,
        hint.rule().id(),
        meaning.category(),
        Confidence.GUESS,
        meaning.blame(),
        meaning.retryable(),
        known == null ? 1 : known.occurrences(),
        known == null ? step : known.step(),
        known == null ? target : known.target(),
        known == null ? null : known.sourceFile(),
        signature,
        Causes.advice(meaning, hint.groups()),
        excerpt,
        null,
        known == null ? Novelty.UNKNOWN : known.novelty());
  }
}
