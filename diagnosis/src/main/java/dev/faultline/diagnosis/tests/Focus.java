package dev.faultline.diagnosis.tests;

import dev.faultline.schemas.state.FocusState;
import org.jspecify.annotations.Nullable;

/** Which runner is given every line for a while, and which test those lines are about. */
final class Focus {
  private @Nullable Runner runner;
  private String phase = "";
  private String label = "";
  private long until;
  private Failure test = Failure.UNLISTED;

  /** Asks for so many of the lines after this one. */
  void follow(Runner follower, String newPhase, Failure subject, Row row, int lines) {
    runner = follower;
    phase = newPhase;
    test = subject;
    label = row.label();
    until = row.number() + lines;
  }

  void turnTo(String newPhase) {
    phase = newPhase;
  }

  void release() {
    runner = null;
    phase = "";
    test = Failure.UNLISTED;
  }

  /** Returns the runner that wants this line, if any. */
  @Nullable Runner runnerAt(long line) {
    if (runner != null && line > until) {
      release();
    }
    return runner;
  }

  boolean isIn(String somePhase) {
    return phase.equals(somePhase);
  }

  String label() {
    return label;
  }

  Failure test() {
    return test;
  }

  @Nullable FocusState save(Ledger ledger) {
    return runner == null
        ? null
        : new FocusState(runner.id(), phase, label, until, ledger.listed().indexOf(test));
  }

  void restore(FocusState state, @Nullable Runner follower, Ledger ledger) {
    runner = follower;
    phase = state.getPhase();
    label = state.getLabel();
    until = state.getUntil();
    test = state.getTest() < 0 ? Failure.UNLISTED : ledger.listed().get(state.getTest());
  }
}
