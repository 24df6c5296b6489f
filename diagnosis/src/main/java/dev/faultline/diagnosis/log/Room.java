package dev.faultline.diagnosis.log;

import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Each sort of suspect has room of its own, so that a flood of one cannot push the others out. */
enum Room {
  CAUSES(7),
  WARNINGS(1),
  ECHOES(2),
  GUESSES(6),
  SEQUELS(4);

  /** A line that nothing bears out is stale when the log has gone on for so long. */
  private static final int STALE_LINES = 200;

  private final int size;

  Room(int size) {
    this.size = size;
  }

  static Room of(Lead lead) {
    return lead.facts().getSequel()
        ? SEQUELS
        : switch (lead.kind()) {
          case CAUSE -> CAUSES;
          case WARNING -> WARNINGS;
          case ECHO -> ECHOES;
          case GUESS -> GUESSES;
        };
  }

  /** Returns the suspect that must go before another can come in, if the room is full. */
  @Nullable Lead leastNeeded(List<Lead> leads, Standing standing) {
    int taken = 0;
    Lead least = null;
    Comparator<Lead> need = need(standing);
    for (Lead lead : leads) {
      if (of(lead) == this) {
        taken++;
        least = least == null || need.compare(lead, least) < 0 ? lead : least;
      }
    }
    return taken < size ? null : least;
  }

  /** The model is not asked, so what is kept of a log does not change when it is fitted again. */
  private static Comparator<Lead> need(Standing standing) {
    return Comparator.<Lead>comparingInt(lead -> freshness(lead, standing))
        .thenComparingInt(Lead::priority)
        // Errors follow from the first, but the last of other troubles is the one that was fatal.
        .thenComparingLong(lead -> lead.isToolVerdict() ? -lead.line() : lead.line());
  }

  private static int freshness(Lead lead, Standing standing) {
    if (lead.facts().getPast()) {
      return 0;
    }
    if (standing.isAftermath(lead)) {
      return 1;
    }
    boolean lasting = lead.isToolVerdict() || lead.isEnvironment() || lead.facts().getVouched();
    boolean stale = !lasting && standing.distance(lead) > STALE_LINES;
    return stale || lead.facts().getSuperseded() || standing.wentOn(lead) ? 2 : 3;
  }
}
