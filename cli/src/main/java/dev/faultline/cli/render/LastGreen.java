package dev.faultline.cli.render;

import dev.faultline.common.Text;
import dev.faultline.common.Units;
import dev.faultline.schemas.Ci;
import dev.faultline.schemas.JobRun;
import dev.faultline.schemas.Outcome;
import org.jspecify.annotations.Nullable;

/** Says in one line when the job last passed, and what is different now. */
final class LastGreen {
  private LastGreen() {}

  static String of(JobRun green, Outcome now) {
    Ci ci = now.getCi();
    String commit = ci == null ? null : ci.getCommit();
    String changes =
        Phrases.joined(
            change("commit", shortened(green.getCommit()), shortened(commit)),
            change("branch", green.getBranch(), ci == null ? null : ci.getBranch()),
            change("host", green.getHost(), now.getHost()),
            change("image", green.getImage(), now.getImage()),
            change("kernel", green.getKernel(), now.getKernel()),
            memory(green, now));
    boolean sameCommit = commit != null && commit.equals(green.getCommit());
    return "last at "
        + Phrases.seconds(green.getEnd())
        + (sameCommit ? ", on this same commit" : "")
        + (changes.isEmpty() ? "" : "; since then " + changes);
  }

  private static @Nullable String change(String what, @Nullable String then, @Nullable String now) {
    return then == null || now == null || then.equals(now) ? null : what + " " + then + " → " + now;
  }

  /** Peaks always differ a little. */
  private static @Nullable String memory(JobRun green, Outcome now) {
    Long then = green.getPeakBytes();
    long peak = now.getMemory() == null ? 0 : now.getMemory().getPeakBytes();
    return then == null || peak < then + Math.max(then / 2, 64 * Units.MIB)
        ? null
        : change("peak memory", Units.bytes(then), Units.bytes(peak));
  }

  private static @Nullable String shortened(@Nullable String commit) {
    return commit == null ? null : Text.commit(commit);
  }
}
