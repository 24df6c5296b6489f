package dev.faultline.diagnosis.verdict;

import dev.faultline.diagnosis.log.Cause;
import dev.faultline.diagnosis.log.Death;
import dev.faultline.schemas.Advice;
import dev.faultline.schemas.Blame;
import dev.faultline.schemas.Categories;
import dev.faultline.schemas.Confidence;
import dev.faultline.schemas.EndReason;
import dev.faultline.schemas.Incident;
import java.util.List;
import java.util.Objects;
import java.util.Optional;

/** Incidents for a build that was ended by a signal which no kernel record explains. */
final class SignalIncidents {
  /** What coreutils' {@code timeout} exits with. */
  private static final int TIMED_OUT = 124;

  private SignalIncidents() {}

  static Optional<Incident> of(Evidence evidence) {
    String sent = evidence.signal();
    if (evidence.causeIs(Categories.TIMEOUT)) {
      return Optional.empty();
    }
    if (sent != null) {
      return Optional.of(interrupted(evidence, sent, Confidence.CONFIRMED));
    }
    if (Objects.equals(evidence.exitCode(), TIMED_OUT)) {
      return Optional.of(timedOut(evidence));
    }
    if (evidence.stoppedOnPurpose() || endsOnSigterm(evidence) || lastWordsExplain(evidence)) {
      return Optional.empty();
    }
    Optional<Cause> death = evidence.specificCause().filter(SignalIncidents::reportsKill);
    if (death.isPresent() || (evidence.killedOutright() && !environmental(evidence))) {
      Optional<Cause> line = death.or(() -> evidence.deathOf(Death.Kind.SIGKILL));
      return Optional.of(killed(evidence, line.or(evidence::suspectedDeath)));
    }
    String signal = evidence.exitSignal();
    if (evidence.specificCause().isPresent() || signal.isEmpty()) {
      return Optional.empty();
    }
    return Optional.of(
        evidence.askedToStop()
            ? interrupted(evidence, signal, Confidence.LIKELY)
            : crashed(evidence, signal));
  }

  /** Whether the log ends with a reason for the signal, in words that only a hint knows. */
  private static boolean lastWordsExplain(Evidence evidence) {
    if (evidence.exitSignal().equals("SIGKILL") || evidence.askedToStop()) {
      return evidence.endHintsAt(Categories.TIMEOUT, Categories.INTERRUPTED, Categories.HOST_LOST);
    }
    return !evidence.exitSignal().isEmpty()
        && evidence.endHintsAt(
            Categories.OUT_OF_MEMORY,
            Categories.DISK_FULL,
            Categories.RESOURCE_LIMIT,
            Categories.COMPILER_CRASH,
            Categories.PROCESS_CRASH);
  }

  /** Docker and Kubernetes follow SIGTERM with SIGKILL when a container is slow to stop. */
  private static boolean endsOnSigterm(Evidence evidence) {
    return evidence
        .specificCause()
        .filter(cause -> Evidence.reportsDeath(cause, Death.Kind.SIGTERM))
        .filter(evidence::endsLog)
        .isPresent();
  }

  private static Optional<Cause> interruption(Evidence evidence) {
    return evidence.log().causes().stream()
        .filter(cause -> cause.category().equals(Categories.INTERRUPTED))
        .findFirst();
  }

  private static boolean reportsKill(Cause cause) {
    return Evidence.reportsDeath(cause, Death.Kind.SIGKILL)
        || (Evidence.reportsDeath(cause, Death.Kind.VANISHED)
            && cause.category().equals(Categories.OUT_OF_MEMORY));
  }

  /** Whether the log names a want for which builds are killed, such as a full disk. */
  private static boolean environmental(Evidence evidence) {
    return evidence.causeIs(
        Categories.OUT_OF_MEMORY,
        Categories.DISK_FULL,
        Categories.RESOURCE_LIMIT,
        Categories.HARDWARE_FAULT,
        Categories.HOST_LOST,
        Categories.STALLED);
  }

  private static Incident killed(Evidence evidence, Optional<Cause> line) {
    Optional<Death> death = line.map(Cause::death);
    String who = death.map(Death::process).orElse(line.isPresent() ? "A process" : "The build");
    boolean bySignal =
        death
            .map(d -> d.kind() == Death.Kind.SIGKILL)
            .orElse(!evidence.endedBy(EndReason.VANISHED));
    String what = who + (bySignal ? " was killed by SIGKILL" : " vanished");
    boolean seen = evidence.kernelLogSeen();
    Draft draft =
        new Draft(seen ? Categories.KILLED : Categories.OUT_OF_MEMORY, Confidence.LIKELY, evidence)
            .citing(line)
            .with(incident -> incident.setSignal(bySignal ? "SIGKILL" : null));
    String signature = OomIncidents.signature(death.map(Death::process).orElse(null), draft);
    if (seen) {
      return draft
          .blame(Blame.UNKNOWN, true)
          .advise(
              "find_the_killer",
              "Look for what sends SIGKILL on this host: a timeout, a cancelled job, a watchdog or"
                  + " a clean-up script.")
          .finish(
              what + draft.place() + ", and the kernel log shows no OOM kill of it.", signature);
    }
    return draft
        .blame(Blame.INFRASTRUCTURE, true)
        .blindToKernel(evidence)
        .advise(line.map(Cause::advice).orElse(List.of()))
        .advise(
            "check_kernel_log",
            "The host's kernel log (dmesg) can confirm the kill, and tells whether to raise the"
                + " memory or to run fewer jobs.")
        .finish(what + draft.place() + ", most likely for want of memory.", signature);
  }

  private static Incident interrupted(Evidence evidence, String signal, Confidence confidence) {
    Optional<Cause> line = interruption(evidence);
    Draft draft =
        new Draft(Categories.INTERRUPTED, confidence, evidence)
            .citing(line)
            .blame(line.map(Cause::blame).orElse(Blame.UNKNOWN), true)
            .with(incident -> incident.setSignal(signal))
            .advise(List.of(adviceFor(signal)));
    // Cancelled builds are one group, but a status of 143 may be any program's own.
    boolean statusAlone = evidence.signal() == null && line.isEmpty();
    return draft.finish(
        "The build was interrupted by " + signal + draft.place() + ".",
        statusAlone ? signal + " " + draft.activity() : signal);
  }

  private static Advice adviceFor(String signal) {
    return switch (signal) {
      case "SIGHUP" ->
          new Advice(
              "detach_from_terminal",
              "Its terminal or SSH connection closed. Run long builds under tmux, nohup or"
                  + " systemd-run.");
      case "SIGINT", "SIGQUIT" ->
          new Advice("run_again", "Someone pressed a key or cancelled the job. Run it again.");
      default ->
          new Advice(
              "find_the_sender",
              "Look for a cancelled job, a timeout or a shutdown at that time, then run it again.");
    };
  }

  private static Incident timedOut(Evidence evidence) {
    Draft draft =
        new Draft(Categories.TIMEOUT, Confidence.LIKELY, evidence)
            .citing(interruption(evidence))
            .blame(Blame.UNKNOWN, true)
            .advise("raise_timeout", "See in the last lines whether it hung or only needs longer.");
    String what = "The build exited with status 124, which 'timeout' gives when time runs out";
    return draft.finish(what + draft.place() + ".", draft.activity());
  }

  private static Incident crashed(Evidence evidence, String signal) {
    boolean limit = signal.startsWith("SIGX");
    String category = limit ? Categories.RESOURCE_LIMIT : Categories.PROCESS_CRASH;
    Draft draft = new Draft(category, Confidence.LIKELY, evidence).with(it -> it.setSignal(signal));
    if (limit) {
      draft.advise(
          "raise_limit",
          "It passed its CPU-time or file-size limit; see 'ulimit -t' and 'ulimit -f'.");
    } else {
      draft.advise(
          "debug_crash", "Run the command again with core dumps on (ulimit -c unlimited).");
    }
    return draft.finish(
        "The build died of " + signal + draft.place() + ".", signal + " " + draft.activity());
  }
}
