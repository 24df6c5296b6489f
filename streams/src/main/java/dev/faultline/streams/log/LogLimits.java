package dev.faultline.streams.log;

import dev.faultline.common.Units;

/**
 * How much of one source's output is kept.
 *
 * @param stride a longer log is read as it comes, so much at a time, lest its end hold others up
 * @param head what stays of its start when it is too long
 * @param tail the least that stays of its end
 * @param margin what stays on each side of a line that may be the cause
 * @param page the usual size of a page, and half of the greatest
 */
public record LogLimits(long stride, long head, long tail, long margin, int page) {
  public static final LogLimits USUAL =
      new LogLimits(16 * Units.MIB, 32 * Units.MIB, 96 * Units.MIB, Units.MIB / 2, 64 * 1024);

  /** Returns the size up to which a log is kept whole. */
  long whole() {
    return head + tail;
  }
}
