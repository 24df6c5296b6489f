package dev.faultline.streams;

import dev.faultline.diagnosis.baseline.Branches;
import dev.faultline.schemas.Outcome;
import java.time.Duration;
import java.util.Map;

/**
 * Picks the green builds that are read for their job's memory: a few at once, and then one now and
 * then. It is not stored, since forgetting it costs only some more samples.
 */
final class SampleBudget {
  private static final long INTERVAL_MS = Duration.ofMinutes(10).toMillis();
  private static final int AT_ONCE = 3;

  /** By job and kind of branch, the time until which its samples have used the budget up. */
  private final Map<String, Long> spentUntilMs = new Latest<>(20_000);

  boolean take(String jobKey, Outcome outcome, long nowMs) {
    String key = jobKey + Branches.of(outcome.getCi());
    long until = Math.max(nowMs, spentUntilMs.getOrDefault(key, 0L)) + INTERVAL_MS;
    if (until > nowMs + AT_ONCE * INTERVAL_MS) {
      return false;
    }
    spentUntilMs.put(key, until);
    return true;
  }
}
