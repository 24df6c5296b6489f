package dev.faultline.diagnosis.verdict;

import dev.faultline.diagnosis.log.Cause;
import dev.faultline.schemas.Categories;
import dev.faultline.schemas.Confidence;
import dev.faultline.schemas.Incident;
import dev.faultline.schemas.SourceKind;
import java.util.Optional;

/** Incidents that rest on the log alone. */
final class LogIncidents {
  private LogIncidents() {}

  static Incident of(Evidence evidence) {
    return Optional.ofNullable(evidence.log().hinted())
        .or(evidence::topCause)
        .map(
            cause ->
                from(
                    cause,
                    new Draft(cause.category(), cause.confidence(), evidence)
                        .advise(NextSteps.earlierError(cause, evidence))))
        .orElseGet(() -> silent(evidence));
  }

  /** Completes a draft with what the line's rule says. */
  static Incident from(Cause cause, Draft draft) {
    draft.citing(Optional.of(cause)).blame(cause.blame(), cause.retryable()).advise(cause.advice());
    String lead =
        cause.category().equals(Categories.UNKNOWN)
            ? "Failed" + draft.place() + ", perhaps because of"
            : Categories.title(cause.category()) + draft.place();
    String signature = cause.signature() + (Activity.isNeededFor(cause) ? draft.activity() : "");
    return draft.finish(lead + ": " + cause.line().getText().strip(), signature);
  }

  private static Incident silent(Evidence evidence) {
    Draft draft = new Draft(Categories.UNKNOWN, Confidence.GUESS, evidence);
    if (!evidence.kernelLogSeen()) {
      draft.blindToKernel(evidence);
    }
    if (evidence.started().getKind() == SourceKind.IMPORT) {
      draft.advise(
          "record_the_build",
          "Run the build under 'faultline run', which sees the kills and hangs that leave no line.");
    }
    Integer status = evidence.exitCode();
    String ending = status == null ? "The log ends" : "The build exited with status " + status;
    return draft.finish(
        ending + draft.place() + ", and no line says why.", status + " " + draft.activity());
  }
}
