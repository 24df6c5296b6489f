package dev.faultline.diagnosis.log;

import dev.faultline.diagnosis.baseline.LineShape;
import dev.faultline.diagnosis.rules.Match;
import dev.faultline.diagnosis.rules.Rule;
import dev.faultline.diagnosis.steps.Outline;
import dev.faultline.diagnosis.text.Line;
import dev.faultline.schemas.state.Suspect;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Decides whether a troubling line opens a complaint or is more of an old one. A few of a
 * complaint's later lines are kept too, as sequels, since its first may turn out to be usual.
 */
final class Intake {
  static final String FLAG = "##[error]";

  /** Of a complaint's sequels, the first ones and the latest are kept. */
  private static final int MAX_SEQUELS = 3;

  /** Suspicious lines this close together are one complaint. */
  private static final int CLUSTER_LINES = 4;

  /** A rule that matches again after so long a silence has met another trouble. */
  private static final int EPISODE_LINES = 200;

  private final Suspects suspects;
  private final Outline outline;
  private final RecentLines recent;

  Intake(Suspects suspects, Outline outline, RecentLines recent) {
    this.suspects = suspects;
    this.outline = outline;
    this.recent = recent;
  }

  /** Takes a rule's match, which this line completed, and the matched line with any label. */
  void add(Match match, String whole, Line line, boolean closing) {
    Rule rule = match.rule();
    boolean echo = Lead.kindOf(rule) == Lead.Kind.ECHO;
    if (match.number() != line.number() && !takesEarlierLine(match)) {
      return;
    }
    Lead first = opener(rule.id(), match.number(), line.stage());
    if (first != null && !rule.pickLast()) {
      goOn(first, match.number(), match.text(), whole, line, 0);
      if (echo) {
        suspects.stepFailed(match.number(), "", "");
      }
      return;
    }
    Suspect facts = facts(match.number(), match.text(), whole, line);
    facts.setRuleId(rule.id());
    facts.setClosing(closing);
    Lead lead = new Lead(facts, rule, match);
    lead = rule.mayLocate() ? lead.withGroups() : lead;
    String step = facts.getGroups().getOrDefault("step", "");
    String target = facts.getGroups().getOrDefault("target", "");
    facts.setStep(step.isEmpty() ? facts.getStep() : step);
    facts.setTarget(target.isEmpty() ? facts.getTarget() : target);
    facts.setLocated(!target.isEmpty() && !echo);
    if (first != null) {
      facts.setOccurrences(first.facts().getOccurrences() + 1);
      suspects.remove(first);
    }
    if (echo) {
      suspects.stepFailed(match.number(), step, outline.place(line.stage()).failed() ? "" : target);
    }
    admit(lead);
  }

  /** Takes a line that no rule knows, and how alarming it is. */
  void guess(Line line, String whole, int alarm) {
    Lead first = opener("", line.number(), line.stage());
    boolean louder =
        first != null
            && ((first.priority() < Suspicion.OUTRIGHT && alarm >= Suspicion.OUTRIGHT)
                || (whole.startsWith(FLAG) && !first.facts().getFlagged()));
    if (first != null && !louder) {
      goOn(first, line.number(), line.text(), whole, line, alarm);
      return;
    }
    Suspect facts = facts(line.number(), line.text(), whole, line);
    facts.setWeight(alarm);
    Lead twin = twinOf(facts.getShape(), "");
    if (twin != null && outline.sections().ended() == 0) {
      facts.setTwins(twin.facts().getTwins() + 1);
      suspects.remove(twin);
    }
    admit(new Lead(facts, null));
  }

  private void goOn(Lead first, long number, String text, String whole, Line line, int alarm) {
    String ruleId = first.facts().getRuleId();
    int sequels = 0;
    Lead latest = first;
    for (Lead lead : suspects.all()) {
      Suspect facts = lead.facts();
      boolean sequel = facts.getSequel() && lead.line() > first.line();
      if (facts.getRuleId().equals(ruleId) && (sequel || lead.line() == first.line())) {
        facts.setOccurrences(facts.getOccurrences() + 1);
        facts.setLastLine(number);
        sequels += sequel ? 1 : 0;
        latest = lead;
      }
    }
    boolean explains = first.kind() == Lead.Kind.CAUSE || first.kind() == Lead.Kind.GUESS;
    if (!explains || number == latest.line() || twinOf(LineShape.of(whole), ruleId) != null) {
      return;
    }
    if (sequels >= MAX_SEQUELS) {
      suspects.remove(latest);
    }
    Suspect facts = facts(number, text, whole, line);
    facts.setRuleId(ruleId);
    facts.setWeight(alarm);
    facts.setSequel(true);
    admit(new Lead(facts, first.rule()));
  }

  private @Nullable Lead twinOf(@Nullable Integer shape, String ruleId) {
    for (Lead lead : suspects.all()) {
      if (Objects.equals(lead.facts().getShape(), shape)
          && lead.facts().getRuleId().equals(ruleId)) {
        return lead;
      }
    }
    return null;
  }

  /** An earlier line may have gone to another rule while this one waited for its second line. */
  private boolean takesEarlierLine(Match match) {
    for (Lead lead : suspects.at(match.number()).toList()) {
      if (lead.rule() != null && lead.priority() > match.rule().priority()) {
        return false;
      }
      suspects.remove(lead);
    }
    return true;
  }

  /** Returns the suspect whose complaint a line of this rule, or of none, goes on with. */
  private @Nullable Lead opener(String ruleId, long number, int stage) {
    Lead opener = null;
    for (Lead lead : suspects.all()) {
      Suspect facts = lead.facts();
      if (!facts.getSequel()
          && facts.getRuleId().equals(ruleId)
          && number - facts.getLastLine() <= reach(lead)
          && isOpen(facts, number, stage)) {
        opener = lead;
      }
    }
    return opener;
  }

  private static int reach(Lead lead) {
    if (lead.kind() == Lead.Kind.GUESS) {
      return lead.rule() == null ? CLUSTER_LINES : Suspects.VOUCHING_LINES;
    }
    return lead.isToolVerdict() ? Integer.MAX_VALUE : EPISODE_LINES;
  }

  private boolean isOpen(Suspect facts, long number, int stage) {
    return !facts.getPast()
        && !facts.getSuperseded()
        && facts.getCommands() == outline.steps().commands()
        && facts.getSteps() == outline.steps().steps()
        && facts.getStage() == stage
        && (facts.getLine() > outline.sections().ended() || number <= outline.sections().ended());
  }

  private void admit(Lead lead) {
    var standing = new Standing(suspects.all(), outline.sections(), recent.lastNumber());
    Lead leaving = Room.of(lead).leastNeeded(suspects.all(), standing);
    if (leaving != null) {
      suspects.remove(leaving);
    }
    suspects.add(lead);
  }

  private Suspect facts(long number, String text, String whole, Line line) {
    Suspect facts = Facts.of(number, text, whole, recent, outline.place(line.stage()));
    facts.setIndent(line.indent());
    facts.setStage(line.stage());
    return facts;
  }
}
