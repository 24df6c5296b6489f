package dev.faultline.diagnosis.rules;

import dev.faultline.diagnosis.scan.Hits;
import dev.faultline.diagnosis.text.Clip;
import dev.faultline.diagnosis.text.Line;
import dev.faultline.schemas.state.OpenContext;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Applies the rules to one log's lines, in order. Its answers are about the last line read. */
public final class RuleMatcher {
  private static final int MAX_OPEN = 12;
  private static final int MAX_OPEN_BYTES = 240;

  /** The position given to a rule that is tried for its second line, and lacks its first's text. */
  private static final int ONLY_WAITING = Integer.MAX_VALUE;

  /** The first of the two lines that a rule needs. */
  private record Open(int rank, long number, String text) {}

  private final RuleSet rules;
  private final Speakers speakers = new Speakers();
  private final Hits hits = new Hits();
  private final Hits ignoring = new Hits();
  private final List<Open> open = new ArrayList<>();
  private final List<Match> statements = new ArrayList<>();
  private final List<Match> earlier = new ArrayList<>();
  private @Nullable Match named;
  private int cues;

  public RuleMatcher(RuleSet rules) {
    this.rules = rules;
  }

  public void read(Line line) {
    named = null;
    cues = 0;
    rules.prefilter().scan(line, hits);
    if (!statements.isEmpty() || !earlier.isEmpty()) {
      statements.clear();
      earlier.clear();
    }
    if (hits.size() > 0 || !open.isEmpty()) {
      tryRules(line);
    }
  }

  /** The cause, echo or warning that takes the line. */
  public @Nullable Match named() {
    return named;
  }

  /** What the line says of recovering, passing or failing. */
  public List<Match> statements() {
    return statements;
  }

  /** Earlier lines that were waiting to be followed by this one. */
  public List<Match> earlier() {
    return earlier;
  }

  public boolean foundAnything() {
    return named != null || cues != 0 || !statements.isEmpty() || !earlier.isEmpty();
  }

  public boolean has(Cue cue) {
    return (cues & bit(cue)) != 0;
  }

  /**
   * Whether a rule says to ignore the line. It is asked only of lines that would otherwise count.
   */
  public boolean ignores(Line line) {
    rules.ignoring().scan(line, ignoring);
    for (int i = 0; i < ignoring.size(); i++) {
      if (match(ignoring.key(i), line) != null) {
        return true;
      }
    }
    return false;
  }

  @SuppressWarnings("EnumOrdinal") // the prefilter lists the cues in this order
  private static int bit(Cue cue) {
    return 1 << cue.ordinal();
  }

  private void tryRules(Line line) {
    for (int i = open.size() - 1; i >= 0; i--) {
      Open waiting = open.get(i);
      Rule.Context context = rules.at(waiting.rank).context();
      if (context == null || line.number() - waiting.number > context.within()) {
        open.remove(i);
      } else {
        hits.add(waiting.rank, ONLY_WAITING);
      }
    }
    for (int i = 0; i < hits.size(); i++) {
      int rank = hits.key(i);
      if (rank >= rules.size()) {
        cues |= 1 << (rank - rules.size());
      } else {
        tryRule(rank, line, hits.position(i) != ONLY_WAITING);
      }
    }
    if (named != null && ignores(line)) {
      named = null;
    }
  }

  private void tryRule(int rank, Line line, boolean mayOpen) {
    Rule rule = rules.at(rank);
    if (rule.role().changesSpeaker()) {
      if (speakers.wouldChange(rule) && fits(rule, line)) {
        speakers.change(rule);
      }
      return;
    }
    Rule.Context context = rule.context();
    boolean follows = context != null && context.follows();
    boolean outranked = named != null && rule.role().namesLine() && !follows;
    Match match = rule.role() == Role.IGNORE || outranked ? null : match(rank, line);
    if (match != null && !rule.role().namesLine()) {
      statements.add(match);
    } else if (match != null && follows) {
      earlier.add(match);
    } else if (match != null) {
      named = match;
    }
    if (context != null) {
      boolean opens =
          mayOpen
              && (follows
                  ? accepts(rule, line) && !ignores(line)
                  : context.pattern().foundIn(line));
      if (opens || (follows && match != null)) {
        open.removeIf(waiting -> waiting.rank == rank);
      }
      if (opens) {
        keep(new Open(rank, line.number(), Clip.toBytes(line.text(), MAX_OPEN_BYTES)));
      }
    }
  }

  private @Nullable Match match(int rank, Line line) {
    Rule rule = rules.at(rank);
    Rule.Context context = rule.context();
    if (context == null) {
      return accepts(rule, line) ? new Match(rule, line.number(), line.text(), "") : null;
    }
    for (Open waiting : open) {
      if (waiting.rank != rank || waiting.number == line.number()) {
        continue;
      }
      if (context.follows() && context.pattern().foundIn(line)) {
        return new Match(rule, waiting.number, waiting.text, line.text());
      }
      if (!context.follows() && accepts(rule, line)) {
        return new Match(rule, line.number(), line.text(), waiting.text);
      }
    }
    return null;
  }

  private boolean accepts(Rule rule, Line line) {
    return speakers.admit(rule) && fits(rule, line);
  }

  private static boolean fits(Rule rule, Line line) {
    return rule.pattern().foundIn(line) && (rule.unless() == null || !rule.unless().foundIn(line));
  }

  private void keep(Open waiting) {
    if (open.size() == MAX_OPEN) {
      open.remove(0);
    }
    open.add(waiting);
  }

  public List<OpenContext> save() {
    List<OpenContext> saved = new ArrayList<>(speakers.save());
    for (Open waiting : open) {
      saved.add(new OpenContext(rules.at(waiting.rank).id(), waiting.number, waiting.text));
    }
    return saved;
  }

  public void restore(List<OpenContext> saved) {
    speakers.restore(saved);
    for (OpenContext waiting : saved) {
      int rank = rules.rankOf(waiting.getRuleId());
      if (rank >= 0) {
        open.add(new Open(rank, waiting.getLine(), waiting.getText()));
      }
    }
  }
}
