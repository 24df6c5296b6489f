package dev.faultline.bench.fit;

import dev.faultline.diagnosis.baseline.Baseline;
import dev.faultline.diagnosis.log.Cause;
import dev.faultline.diagnosis.log.Contender;
import dev.faultline.diagnosis.log.LogFindings;
import dev.faultline.diagnosis.log.LogFold;
import dev.faultline.diagnosis.log.Model;
import dev.faultline.schemas.Confidence;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A labelled log, as read in one way. */
record Example(Labelled label, View view, LogFold fold, Baseline baseline) {
  enum View {
    /** By all the rules, with no baseline. */
    PLAIN,
    /** Without the rules that may have been written for its project, as a stranger's log is. */
    STRANGE,
    /** The same, against its green log, or else the untroubled starts of its project's logs. */
    COMPARED
  }

  /** What a model makes of the example. The share counts only if the cause can be confirmed. */
  record Answer(Example example, @Nullable Cause cause, double share) {
    boolean isRight() {
      return cause != null && example.label.isRight(cause.line());
    }

    boolean isConfirmable() {
      return cause != null && cause.confidence() == Confidence.CONFIRMED;
    }
  }

  /** Leaves out the causes that are struck off after the ranking, as a flaky test's are. */
  List<Contender> contenders(Model model) {
    List<Long> kept =
        fold.findings(baseline, model).causes().stream().map(c -> c.line().getNumber()).toList();
    return fold.contenders(baseline, model).stream()
        .filter(c -> !c.clues().containsKey("for.cause") || kept.contains(c.line().getNumber()))
        .toList();
  }

  /** Labels take in whole stack traces, but the model is to learn the message above them. */
  boolean isRight(Contender line) {
    return label.isRight(line.line()) && !line.clues().containsKey("against.guess.stack_frame");
  }

  Answer answer(Model model) {
    LogFindings findings = fold.findings(baseline, model);
    Cause best = findings.causes().isEmpty() ? null : findings.causes().get(0);
    List<Contender> lines = contenders(model);
    double share = lines.isEmpty() ? 0 : lines.get(0).share();
    return new Answer(this, findings.hinted() == null ? best : findings.hinted(), share);
  }
}
