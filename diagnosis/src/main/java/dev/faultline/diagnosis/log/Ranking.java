package dev.faultline.diagnosis.log;

import dev.faultline.diagnosis.baseline.Baseline;
import dev.faultline.diagnosis.baseline.Novelty;
import dev.faultline.diagnosis.steps.Sections;
import dev.faultline.schemas.Categories;
import dev.faultline.schemas.state.Suspect;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * Orders suspects as of one moment. A suspect starts with its rule's priority, and loses points for
 * each sign that the build got past it. Of equals, the earliest is best.
 */
final class Ranking {
  /** A suspect with its score, and whether the log bears out that the build failed there. */
  record Ranked(Lead lead, int score, boolean corroborated, Novelty novelty) {}

  private static final int ECHO_SCORE = 2;
  private static final int ENVIRONMENT = 70;
  private static final int UNCORROBORATED = 25;
  private static final int BEFORE_TRAILER = 8;
  private static final int TRAILER_LINES = 100;
  private static final int WENT_ON = 20;
  private static final int TRIED_AGAIN = 30;
  private static final int WENT_ON_STEPS = 10;
  private static final int NEAR_LINES = 12;
  private static final int AFTERMATH = 100;
  private static final int AFTERMATH_OF_ENVIRONMENT = 40;
  private static final int PAST = 1000;
  private static final Set<String> TOOL_VERDICTS =
      Set.of(
          Categories.TEST_FAILURE,
          Categories.LINT_ERROR,
          Categories.COMPILE_ERROR,
          Categories.LINK_ERROR);
  private static final Set<String> STOPS =
      Set.of(Categories.TIMEOUT, Categories.INTERRUPTED, Categories.HOST_LOST);

  /** Below this, a line that no rule knows is better left unsaid. */
  private static final int LEAST_GUESS = 1;

  private static final Comparator<Ranked> BEST_FIRST =
      Comparator.comparingInt((Ranked ranked) -> -ranked.score())
          .thenComparingLong(ranked -> ranked.lead().facts().getLine());

  private final List<Lead> leads;
  private final Sections sections;
  private final long end;
  private final Baseline baseline;

  Ranking(List<Lead> leads, Sections sections, long lastLine, Baseline baseline) {
    this.baseline = baseline;
    this.leads = leads;
    this.sections = sections;
    end = sections.ended() > 0 ? sections.ended() : lastLine;
  }

  /** Whether the line is a tool's own finding, which fails the build however long that goes on. */
  static boolean isToolVerdict(Lead lead) {
    return lead.kind() == Lead.Kind.CAUSE && TOOL_VERDICTS.contains(lead.category());
  }

  List<Ranked> bestFirst() {
    List<Ranked> ranked = new ArrayList<>();
    for (Lead lead : leads) {
      Ranked one = rank(lead);
      if (lead.kind() != Lead.Kind.WARNING && (lead.rule() != null || one.score() >= LEAST_GUESS)) {
        ranked.add(one);
      }
    }
    ranked.sort(BEST_FIRST);
    for (Lead lead : leads) {
      if (lead.kind() == Lead.Kind.WARNING
          && !ranked.isEmpty()
          && explains(lead, ranked.get(0).lead())) {
        ranked.add(new Ranked(lead, lead.priority(), false, novelty(lead)));
        ranked.sort(BEST_FIRST);
      }
    }
    return ranked;
  }

  Optional<Lead> worst(Lead.Kind kind) {
    return leads.stream()
        .filter(lead -> lead.kind() == kind)
        .map(lead -> new Ranked(lead, score(lead), false, Novelty.UNKNOWN))
        .max(BEST_FIRST)
        .map(Ranked::lead);
  }

  private static boolean explains(Lead warning, Lead failure) {
    return warning.rule() != null
        && warning.rule().related().contains(failure.category())
        && warning.facts().getLine() < failure.facts().getLastLine()
        && warning.facts().getCommands() == failure.facts().getCommands();
  }

  private Ranked rank(Lead lead) {
    Suspect facts = lead.facts();
    return new Ranked(
        lead,
        score(lead),
        isBorneOut(lead) && !facts.getPast() && !facts.getSuperseded(),
        novelty(lead));
  }

  private Novelty novelty(Lead lead) {
    Integer shape = lead.facts().getShape();
    return shape == null ? Novelty.UNKNOWN : baseline.of(shape);
  }

  private long distance(Suspect facts) {
    return Math.max(0, end - facts.getLastLine());
  }

  private boolean isBorneOut(Lead lead) {
    Suspect facts = lead.facts();
    boolean atFailure = facts.getVouched() || distance(facts) <= Suspects.VOUCHING_LINES;
    return (atFailure && !isOutputOfFailedTests(lead)) || isBesideVerdict(lead, leads);
  }

  private int score(Lead lead) {
    Suspect facts = lead.facts();
    int score =
        switch (lead.kind()) {
          case ECHO -> ECHO_SCORE;
          case GUESS -> lead.priority() - remoteness(distance(facts), facts.getVouched());
          case CAUSE, WARNING -> lead.priority() - doubt(lead);
        };
    boolean test = lead.category().equals(Categories.TEST_FAILURE);
    // What a failing test prints may look like any command or step.
    if (!facts.getVouched() && !test && wentOn(facts)) {
      score -= WENT_ON;
    }
    if (lead.reportsDeath() ? wasTriedAgain(facts) : wasRetried(lead)) {
      score -= TRIED_AGAIN;
    }
    if (facts.getSuperseded() || novelty(lead) == Novelty.USUAL) {
      score -= WENT_ON;
    }
    if (facts.getLine() > end && !facts.getClosing()) {
      score -= aftermath(lead);
    }
    return facts.getPast() ? score - PAST : score;
  }

  /** A stack trace or a page of advice may part a cause from the end of its log. */
  private int doubt(Lead lead) {
    if (isToolVerdict(lead) || isBorneOut(lead)) {
      return 0;
    }
    boolean near = distance(lead.facts()) <= TRAILER_LINES;
    return near && leads.stream().noneMatch(Ranking::isToolVerdict)
        ? BEFORE_TRAILER
        : UNCORROBORATED;
  }

  /** A CI system tells why it stopped a job only after the command has died of it. */
  private int aftermath(Lead lead) {
    if (STOPS.contains(lead.category()) && lead.facts().getCommands() == sections.commandsAtEnd()) {
      return 0;
    }
    return lead.kind() != Lead.Kind.ECHO && lead.priority() >= ENVIRONMENT
        ? AFTERMATH_OF_ENVIRONMENT
        : AFTERMATH;
  }

  /**
   * Test runners replay the output of failed tests last, where anything would seem to be borne out.
   */
  private boolean isOutputOfFailedTests(Lead lead) {
    for (Lead other : leads) {
      if (other.category().equals(Categories.TEST_FAILURE)
          && other.facts().getLine() < lead.facts().getLine()) {
        return lead.priority() < ENVIRONMENT && other.kind() == Lead.Kind.CAUSE;
      }
    }
    return false;
  }

  /** A later command that fails to compile got past whatever killed an earlier one. */
  private boolean wasTriedAgain(Suspect death) {
    return leads.stream()
        .filter(other -> other.category().equals(Categories.COMPILE_ERROR))
        .map(Lead::facts)
        .anyMatch(other -> other.getVouched() && other.getCommands() > death.getCommands());
  }

  /** A tool that gave up over the network, and then again over the code, has got past the first. */
  private boolean wasRetried(Lead lead) {
    if (!lead.category().equals(Categories.NETWORK_ERROR)) {
      return false;
    }
    long failed = lead.facts().getLastLine();
    return leads.stream()
        .filter(Ranking::isToolVerdict)
        .anyMatch(later -> gaveUpAround(failed, later.facts().getLine()));
  }

  /** Whether one tool reported a failure between these lines, and another after them. */
  private boolean gaveUpAround(long first, long second) {
    List<Suspect> echoes =
        leads.stream().filter(lead -> lead.kind() == Lead.Kind.ECHO).map(Lead::facts).toList();
    return echoes.stream()
        .filter(echo -> first < echo.getLine() && echo.getLine() < second)
        .map(Suspect::getRuleId)
        .anyMatch(
            rule ->
                echoes.stream()
                    .anyMatch(
                        again -> again.getRuleId().equals(rule) && again.getLastLine() > second));
  }

  /** Three points for each doubling of the distance to the failure. */
  private static int remoteness(long distance, boolean vouched) {
    int doublings = Long.SIZE - Long.numberOfLeadingZeros(distance / 8);
    return (vouched ? 2 : 3) * doublings;
  }

  private boolean wentOn(Suspect facts) {
    return sections.commandsAtEnd() > facts.getCommands()
        || sections.stepsAtEnd() - facts.getSteps() > WENT_ON_STEPS;
  }

  /** A refused connection beside a failing test is its reason; far from one, it is test chatter. */
  static boolean isBesideVerdict(Lead lead, List<Lead> leads) {
    for (Lead other : leads) {
      long gap = Math.abs(other.facts().getLine() - lead.facts().getLine());
      if (gap > 0 && gap <= NEAR_LINES && isToolVerdict(other)) {
        return true;
      }
    }
    return false;
  }
}
