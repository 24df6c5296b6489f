package dev.faultline.diagnosis.log;

import dev.faultline.diagnosis.baseline.Baseline;
import dev.faultline.diagnosis.baseline.Novelty;
import dev.faultline.diagnosis.log.Lead.Kind;
import dev.faultline.diagnosis.rules.Hints;
import dev.faultline.diagnosis.rules.Match;
import dev.faultline.diagnosis.rules.Rule;
import dev.faultline.schemas.Categories;
import dev.faultline.schemas.LogLine;
import dev.faultline.schemas.state.Suspect;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * What the model is told about one suspect. A clue whose name starts with "for." can only speak for
 * the line, and one with "against." only against it, whatever the logs that it is fitted on.
 */
final class Clues {
  /** A summary's detail is at most this far above it. */
  private static final int DETAIL_LINES = 100;

  private final Map<String, Double> clues = new TreeMap<>();
  private final Lead lead;
  private final Suspect facts;
  private final Standing standing;
  private final Baseline baseline;

  private Clues(Lead lead, Standing standing, Baseline baseline) {
    this.baseline = baseline;
    this.lead = lead;
    this.facts = lead.facts();
    this.standing = standing;
  }

  static Map<String, Double> of(Lead lead, Standing standing, Baseline baseline, Hints hints) {
    var all = new Clues(lead, standing, baseline);
    all.finder();
    all.place();
    all.novelty(lead.novelty(baseline));
    if (lead.kind() == Kind.CAUSE) {
      all.cause();
    } else if (lead.kind() == Kind.GUESS) {
      all.guess();
      all.vocabulary(hints);
      all.neighbours();
    }
    return all.clues;
  }

  private void finder() {
    Rule rule = lead.rule();
    add("for.flagged_by_ci", facts.getFlagged() && lead.kind() != Kind.ECHO);
    add("against.echo", lead.kind() == Kind.ECHO);
    add("against.status", Wording.STATUS.isIn(facts.getText()) && !lead.reportsDeath());
    if (rule != null) {
      add("rule." + rule.id(), true);
    }
  }

  private void place() {
    add("against.after_first_failure", standing.isAftermath(lead));
    add("against.build_went_on", standing.wentOn(lead));
    add("against.tried_again", standing.wasTriedAgain(lead));
    add("against.tool_passed_since", facts.getSuperseded());
  }

  private void novelty(Novelty novelty) {
    boolean proved = lead.kind() == Kind.CAUSE && facts.getVouched();
    add("against.usual", novelty == Novelty.USUAL);
    add("against.usual_and_unproved", novelty == Novelty.USUAL && !proved);
  }

  private void cause() {
    boolean verdict = lead.isToolVerdict();
    boolean borneOut = standing.isBorneOut(lead) && isLive(lead);
    String text = facts.getText();
    add("for.cause", true);
    double priority = (lead.priority() - 50) / 10.0;
    add("for.cause.priority", priority > 0 && !verdict && !borneOut ? 0 : priority);
    add("for.cause.unproved_environment", lead.isEnvironment() && !borneOut ? priority : 0);
    add("for.cause.tool_verdict", verdict);
    add("for.cause.borne_out", borneOut && !verdict);
    add("for.cause.failure_reported", facts.getVouched());
    add("against.cause.unproved_beside_verdicts", !verdict && !borneOut && hasVerdict());
    add("against.cause.after_failed_test", !verdict && standing.isOutputOfFailedTests(lead));
    add("against.cause.distance", verdict ? 0 : doublings(standing.distance(lead) / 8));
    add("against.cause.verdict_distance", verdict ? doublings(standing.distance(lead) / 8) : 0);
    add("against.cause.not_first", standing.any(o -> outranks(o, 0) && o.line() < lead.line()));
    add("against.cause.outranked", standing.any(o -> outranks(o, 1)));
    add("against.cause.no_category", lead.category().equals(Categories.UNKNOWN));
    add("against.cause.warning", Wording.WARNING.isIn(text));
    add("against.cause.logged", Wording.LOGGED.isIn(text));
    add("against.cause.count", Wording.COUNT.isIn(text));
    add("against.cause.summary", Wording.isSummary(text) && hasDetailAbove());
    add("cause.failed_test", lead.isFailedTest());
    add("cause.death", lead.reportsDeath());
    add("cause.occurrences", doublings(facts.getOccurrences() - 1));
  }

  private boolean hasVerdict() {
    return standing.any(other -> other.isToolVerdict() && isLive(other));
  }

  /** Whether the other is a cause that stands, with at least this much more priority. */
  private boolean outranks(Lead other, int margin) {
    return other.kind() == Kind.CAUSE
        && other.priority() >= lead.priority() + margin
        && isLive(other)
        && (other.isToolVerdict() || standing.isBorneOut(other));
  }

  private boolean isLive(Lead other) {
    return standing.stands(other) && other.novelty(baseline) != Novelty.USUAL;
  }

  private boolean hasDetailAbove() {
    return standing.any(
        other ->
            other.line() < lead.line()
                && lead.line() - other.facts().getLastLine() <= DETAIL_LINES
                && other.kind() != Kind.ECHO
                && other.priority() >= Suspicion.OUTRIGHT
                && !Wording.isSummary(other.facts().getText()));
  }

  private void guess() {
    int alarm = lead.priority();
    add("for.guess.catch_all_rule", lead.rule() != null);
    add("for.guess.alarming", alarm >= Suspicion.OUTRIGHT);
    add("for.guess.headline", alarm >= Suspicion.HEADLINE);
    add("for.guess.failure_reported", facts.getVouched());
    add("against.guess.distance", doublings(standing.distance(lead) / 8));
    add("against.guess.sequel", facts.getSequel());
    add("against.guess.printed_before", doublings(facts.getTwins()));
    add(
        "against.guess.beside_a_cause",
        standing.any(o -> o.kind() == Kind.CAUSE && outranks(o, 0)));
    add("against.guess.summary", Wording.isSummary(facts.getText()) && hasDetailAbove());
    add("guess.lines_in_complaint", doublings(facts.getOccurrences() - 1));
    add("guess.indented", facts.getIndent() > 0);
    add("guess.quiet_distance", alarm == 0 ? doublings(standing.distanceToEcho(lead.line())) : 0);
    if (Wording.FRAME.isIn(facts.getText())) {
      add("against.guess.stack_frame", true);
      return;
    }
    for (Wording wording : Wording.values()) {
      add(wording.clue(), wording.isIn(facts.getText()));
    }
  }

  private void vocabulary(Hints hints) {
    var line = new LogLine(lead.line(), facts.getText());
    Rule hint = hints.find(List.of(line), null).map(Match::rule).orElse(null);
    boolean telling = hint != null && Hints.namesItsLine(hint);
    add("for.guess.telling_words", telling);
    add("for.guess.words_of_the_machine", hint != null && hint.priority() >= Hinting.REASON);
  }

  private void neighbours() {
    List<LogLine> before = facts.getBefore();
    if (!before.isEmpty()) {
      String above = before.get(before.size() - 1).getText().strip();
      add("above.alarming", Wording.isAlarming(above));
      add("above.introduces", above.endsWith(":"));
    }
    if (!facts.getAfter().isEmpty()) {
      String below = facts.getAfter().get(0).getText();
      int indent = below.length() - below.stripLeading().length();
      add("below.indented", indent > facts.getIndent());
      add("below.frame", Wording.FRAME.isIn(below.strip()) || Wording.LOCATION.isIn(below));
    }
  }

  private static double doublings(long count) {
    return Long.SIZE - Long.numberOfLeadingZeros(count);
  }

  private void add(String name, boolean holds) {
    add(name, holds ? 1 : 0);
  }

  private void add(String name, double value) {
    if (value != 0) {
      clues.put(name, value);
    }
  }
}
