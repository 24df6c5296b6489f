package dev.faultline.cli.rejudge;

import dev.faultline.schemas.Incident;
import dev.faultline.schemas.Verdict;
import dev.faultline.schemas.state.LogPage;
import java.util.Objects;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Keeps what is missing from a stored log from making its verdict worse. The first verdict may have
 * seen those lines: the cause, a retry that got past an error, or the start of a step.
 */
final class Gaps {
  private final Verdict old;
  private final @Nullable String causeSource;
  private boolean any;
  private boolean hideCause;

  Gaps(Verdict old, @Nullable String causeSource) {
    this.old = old;
    this.causeSource = causeSource;
  }

  void note(LogPage page) {
    if (page.getMissing() > 0) {
      any = true;
      Long line = old.getIncident() == null ? null : old.getIncident().getLine();
      hideCause |=
          line != null
              && page.getSourceId().equals(causeSource)
              && line >= page.getFirstLine()
              && line < page.getFirstLine() + page.getNewlines();
    }
  }

  /** Returns the new verdict, with what only the old one could know, or nothing if it is unsafe. */
  Optional<Verdict> allow(Verdict next) {
    if (!any) {
      return Optional.of(next);
    }
    Incident was = old.getIncident();
    Incident now = next.getIncident();
    if (was == null
        || now == null
        || hideCause
        || next.getOutcome().getResult() != old.getOutcome().getResult()) {
      return Optional.empty();
    }
    int surer = now.getConfidence().compareTo(was.getConfidence());
    if (!Objects.equals(was.getLine(), now.getLine())) {
      return surer > 0 ? Optional.of(next) : Optional.empty();
    }
    boolean sameCause =
        was.getCategory().equals(now.getCategory())
            && Objects.equals(was.getRuleId(), now.getRuleId());
    if (sameCause || surer < 0) {
      return Optional.empty();
    }
    now.setStep(was.getStep());
    now.setBlindSpots(was.getBlindSpots());
    return Optional.of(next);
  }
}
