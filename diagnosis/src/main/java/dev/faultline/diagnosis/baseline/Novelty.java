package dev.faultline.diagnosis.baseline;

import org.jspecify.annotations.Nullable;

/** What a job's green runs say of a line. */
public enum Novelty {
  /** One of them printed it too. */
  USUAL,
  /** None did. */
  NEW,
  /** There are none, or they were too varied to be remembered whole. */
  UNKNOWN;

  /** Returns null for {@code UNKNOWN}. */
  public @Nullable Boolean isNew() {
    return this == UNKNOWN ? null : this == NEW;
  }
}
