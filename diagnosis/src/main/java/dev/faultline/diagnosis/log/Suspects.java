package dev.faultline.diagnosis.log;

import dev.faultline.diagnosis.rules.Rule;
import dev.faultline.diagnosis.rules.RuleSet;
import dev.faultline.diagnosis.steps.States;
import dev.faultline.diagnosis.steps.Turns;
import dev.faultline.schemas.LogLine;
import dev.faultline.schemas.state.Suspect;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The few lines that may yet explain the failure, oldest first, and what becomes of them. */
final class Suspects implements Turns {
  /** How many lines after a suspect a report of failure still speaks of it. */
  static final int VOUCHING_LINES = 30;

  /** A tool that names what failed may do so much later, when other jobs have finished. */
  private static final int LOCATING_LINES = 400;

  private final RuleSet rules;
  private final List<Lead> leads = new ArrayList<>();
  private boolean excerptsOpen;

  Suspects(RuleSet rules) {
    this.rules = rules;
  }

  List<Lead> all() {
    return leads;
  }

  Stream<Lead> at(long line) {
    return leads.stream().filter(lead -> lead.facts().getLine() == line);
  }

  /** Whether a rule has found something that the build has not got past. */
  boolean holdFailure() {
    return hold(lead -> lead.kind() == Lead.Kind.CAUSE || lead.kind() == Lead.Kind.ECHO);
  }

  /** Whether a tool has reported a failure that the build has not got past. */
  boolean holdReportedFailure() {
    return hold(lead -> lead.kind() == Lead.Kind.ECHO || lead.isToolVerdict());
  }

  @Override
  public boolean troubledAfter(long named, long suspicious) {
    return hold(
        lead ->
            lead.rule() == null
                ? lead.priority() >= Suspicion.OUTRIGHT && lead.facts().getLine() > suspicious
                : lead.kind() != Lead.Kind.WARNING && lead.facts().getLastLine() > named);
  }

  private boolean hold(Predicate<Lead> wanted) {
    return leads.stream()
        .anyMatch(
            lead -> !lead.facts().getPast() && !lead.facts().getSequel() && wanted.test(lead));
  }

  void add(Lead lead) {
    leads.add(lead);
    excerptsOpen = true;
  }

  void remove(Lead lead) {
    leads.removeIf(
        other -> other.facts().getLine() == lead.facts().getLine() && other.kind() == lead.kind());
  }

  /** Adds the latest line to the excerpts that are not yet full. */
  void extendExcerpts(RecentLines recent) {
    if (!excerptsOpen) {
      return;
    }
    excerptsOpen = false;
    LogLine last = recent.last();
    for (Lead lead : leads) {
      List<LogLine> after = lead.facts().getAfter();
      if (after.size() < Facts.LINES_AFTER) {
        excerptsOpen = true;
        if (!after.isEmpty() && after.get(after.size() - 1).getNumber() == last.getNumber()) {
          after.set(after.size() - 1, last);
        } else if (last.getNumber() > lead.facts().getLine()) {
          after.add(last);
        }
      }
    }
  }

  /** Forgets the current step's troubles of these categories, or with none given, all of them. */
  void recover(long commands, long steps, List<String> categories) {
    getPast(
        lead ->
            lead.facts().getCommands() == commands
                && lead.facts().getSteps() == steps
                && isCleared(lead, categories));
  }

  /** One suite's passing undoes neither another's failure nor its reason, unless a rule says so. */
  private boolean isCleared(Lead lead, List<String> categories) {
    if (lead.isToolVerdict()) {
      return categories.contains(lead.category());
    }
    return (categories.isEmpty()
            || lead.kind() == Lead.Kind.GUESS
            || categories.contains(lead.category()))
        && !lead.facts().getVouched()
        && !lead.isBesideVerdict(leads);
  }

  @Override
  public void passedSince(long line) {
    getPast(lead -> lead.facts().getLine() >= line);
  }

  /** A script may run several suites and fail for an earlier one, so the tools' findings stay. */
  void toolPassedSince(long line) {
    getPast(lead -> lead.facts().getLine() >= line && !lead.isToolVerdict());
    for (Lead lead : leads) {
      if (lead.facts().getLine() >= line) {
        lead.facts().setVouched(false);
        lead.facts().setSuperseded(true);
      }
    }
  }

  @Override
  public void stagePassed(int stage) {
    getPast(lead -> lead.facts().getStage() == stage);
  }

  @Override
  public void stepFailed(long line, String step, String target) {
    for (Lead lead : leads) {
      Suspect facts = lead.facts();
      long distance = line - facts.getLastLine();
      if (facts.getPast()
          || facts.getSuperseded()
          || distance > (lead.isToolVerdict() ? LOCATING_LINES : VOUCHING_LINES)) {
        continue;
      }
      facts.setVouched(true);
      if (facts.getStep().isEmpty()) {
        facts.setStep(step);
      }
      if (!facts.getLocated() && !target.isEmpty()) {
        facts.setTarget(target);
        facts.setLocated(true);
      }
    }
  }

  private void getPast(Predicate<Lead> passed) {
    leads.removeIf(lead -> passed.test(lead) && (!lead.reportsDeath() || lead.facts().getSequel()));
    for (Lead lead : leads) {
      if (passed.test(lead)) {
        lead.facts().setPast(true);
      }
    }
  }

  /** Completes the facts, before they are saved or judged. */
  void readGroups() {
    leads.replaceAll(Lead::withGroups);
  }

  List<Suspect> save() {
    readGroups();
    return leads.stream().map(lead -> copy(lead.facts())).toList();
  }

  /** A line whose rule is gone, or no longer names lines, is forgotten. */
  void restore(List<Suspect> saved) {
    for (Suspect facts : saved) {
      Rule rule = rules.find(facts.getRuleId());
      if (facts.getRuleId().isEmpty() || (rule != null && rule.role().canExplain())) {
        add(new Lead(copy(facts), rule));
      }
    }
  }

  /** Only the lines after a suspect are ever changed in place. */
  private static Suspect copy(Suspect facts) {
    Suspect copy = States.copy(facts, new Suspect());
    copy.setAfter(new ArrayList<>(facts.getAfter()));
    return copy;
  }
}
