package dev.faultline.diagnosis.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.faultline.diagnosis.baseline.Baseline;
import dev.faultline.diagnosis.baseline.LineShape;
import dev.faultline.diagnosis.log.LastWords.Pick;
import dev.faultline.diagnosis.rules.Match;
import dev.faultline.diagnosis.rules.Rule;
import dev.faultline.diagnosis.steps.Outline;
import dev.faultline.diagnosis.steps.Place;
import dev.faultline.diagnosis.text.Clip;
import dev.faultline.diagnosis.text.Line;
import dev.faultline.schemas.state.Suspect;
import java.util.ArrayList;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Decides whether a troubling line is a new suspect or more of an old one, and makes room. */
final class Intake {
  private static final int LINES_BEFORE = 2;
  static final int MAX_TEXT_BYTES = 400;
  private static final int ENDING_BYTES = 160;
  private static final int MAX_GROUP_BYTES = 160;
  private static final int MAX_GROUPS_BYTES = 480;

  /** Suspicious lines this close together are one complaint. */
  private static final int CLUSTER_LINES = 4;

  /** A later line speaks for its cluster only if it is this much more suspicious. */
  private static final int CLUSTER_MARGIN = 8;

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

  /** Takes a rule's match, which was completed by this line. */
  void add(Match match, Line line, boolean closing) {
    Rule rule = match.rule();
    if (match.number() != line.number() && !takesEarlierLine(match)) {
      return;
    }
    Lead same = continued(rule, match.number(), line.stage());
    if (same != null && !rule.pickLast()) {
      same.facts().setOccurrences(same.facts().getOccurrences() + 1);
      same.facts().setLastLine(match.number());
      if (same.kind() == Lead.Kind.ECHO) {
        suspects.stepFailed(match.number(), "", "");
      }
      return;
    }
    Suspect facts = facts(match.number(), match.text(), line.indent(), line.stage());
    facts.setRuleId(rule.id());
    facts.setClosing(closing);
    facts.setGroups(bounded(match.groups()));
    String step = facts.getGroups().getOrDefault("step", "");
    String target = facts.getGroups().getOrDefault("target", "");
    facts.setStep(step.isEmpty() ? facts.getStep() : step);
    facts.setTarget(target.isEmpty() ? facts.getTarget() : target);
    facts.setLocated(!target.isEmpty() && Lead.kindOf(rule) != Lead.Kind.ECHO);
    if (same != null) {
      facts.setOccurrences(same.facts().getOccurrences() + 1);
      suspects.remove(same);
    }
    if (Lead.kindOf(rule) == Lead.Kind.ECHO) {
      suspects.stepFailed(match.number(), step, outline.place(line.stage()).failed() ? "" : target);
    }
    admit(new Lead(facts, rule));
  }

  /** Takes a line that no rule knows. */
  void guess(Line line, int weight) {
    Lead cluster = null;
    for (Lead lead : suspects.all()) {
      if (lead.rule() == null && isOpen(lead, line.number(), CLUSTER_LINES, line.stage())) {
        cluster = lead;
      }
    }
    if (cluster != null && weight < cluster.facts().getWeight() + CLUSTER_MARGIN) {
      cluster.facts().setLastLine(line.number());
      return;
    }
    if (cluster != null) {
      suspects.remove(cluster);
    }
    Suspect facts = facts(line.number(), line.text(), line.indent(), line.stage());
    facts.setWeight(weight);
    admit(new Lead(facts, null));
  }

  /** A command that failed without an alarming word has most likely said why in its last lines. */
  void lastWords(long sectionStart, long sectionEnd) {
    Pick pick = LastWords.pick(recent.between(sectionStart, sectionEnd, Integer.MAX_VALUE));
    if (pick == null || suspects.at(pick.line().getNumber()).findAny().isPresent()) {
      return;
    }
    String text = pick.line().getText();
    int indent = text.length() - text.stripLeading().length();
    Suspect facts = facts(pick.line().getNumber(), text.strip(), indent, 0);
    facts.setWeight(pick.weight());
    facts.setLastLine(sectionEnd);
    admit(new Lead(facts, null));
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

  private @Nullable Lead continued(Rule rule, long number, int stage) {
    for (Lead lead : suspects.all()) {
      if (lead.facts().getRuleId().equals(rule.id())) {
        int reach =
            lead.kind() == Lead.Kind.GUESS
                ? Suspects.VOUCHING_LINES
                : Ranking.isToolVerdict(lead) ? Integer.MAX_VALUE : EPISODE_LINES;
        if (isOpen(lead, number, reach, stage)) {
          return lead;
        }
      }
    }
    return null;
  }

  private boolean isOpen(Lead lead, long number, int reach, int stage) {
    Suspect facts = lead.facts();
    return !facts.getPast()
        && !facts.getSuperseded()
        && facts.getCommands() == outline.steps().commands()
        && facts.getSteps() == outline.steps().steps()
        && facts.getStage() == stage
        && number - facts.getLastLine() <= reach
        && (facts.getLine() > outline.sections().ended() || number <= outline.sections().ended());
  }

  private void admit(Lead lead) {
    int ofKind = 0;
    for (Lead other : suspects.all()) {
      ofKind += other.kind() == lead.kind() ? 1 : 0;
    }
    if (ofKind >= lead.kind().room) {
      new Ranking(suspects.all(), outline.sections(), recent.lastNumber(), Baseline.NONE)
          .worst(lead.kind())
          .ifPresent(suspects::remove);
    }
    suspects.add(lead);
  }

  private Suspect facts(long number, String text, int indent, int stage) {
    Place place = outline.place(stage);
    var facts = new Suspect();
    facts.setRuleId("");
    facts.setLine(number);
    facts.setLastLine(number);
    facts.setText(Clip.toBytes(text, MAX_TEXT_BYTES));
    facts.setEnding(facts.getText().equals(text) ? "" : Clip.lastBytes(text, ENDING_BYTES));
    facts.setShape(text.endsWith("…") ? null : LineShape.of(text));
    facts.setIndent(indent);
    facts.setGroups(Map.of());
    facts.setBefore(recent.between(0, number, LINES_BEFORE));
    facts.setAfter(new ArrayList<>(Suspects.firstLinesAfter(recent, number)));
    facts.setOccurrences(1);
    facts.setCommands(place.commands());
    facts.setSteps(place.steps());
    facts.setStage(stage);
    facts.setScope(place.scope());
    facts.setStep(place.step());
    facts.setTarget(place.target());
    facts.setVouched(place.failed());
    return facts;
  }

  private static Map<String, String> bounded(Map<String, String> groups) {
    Map<String, String> kept = new TreeMap<>();
    int room = MAX_GROUPS_BYTES;
    for (var group : groups.entrySet()) {
      String value = Clip.toBytes(group.getValue(), MAX_GROUP_BYTES);
      int size = (group.getKey() + value).getBytes(UTF_8).length;
      if (size <= room) {
        kept.put(group.getKey(), value);
        room -= size;
      }
    }
    return kept;
  }
}
