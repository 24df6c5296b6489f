package dev.faultline.diagnosis.rules;

import dev.faultline.diagnosis.scan.Needles;
import dev.faultline.diagnosis.tests.TestFold;
import java.util.List;

/** Text that is worth a closer look in any line. It is found in the same pass as the rules' own. */
public enum Cue {
  /** A word that programs use when something goes wrong. */
  TROUBLE(
      true,
      "error|fail|fatal|exception|panic|abort|cannot |can't |could not|couldn't|unable to|not found"
          + "|no such|denied|refused|invalid|missing|undefined|expected|timed out|timeout|assert"
          + "|not ok|err!|unknown |unrecognized|illegal|mismatch|does not |doesn't |not supported"
          + "|unsupported|violation|conflict|crash|✗|✖|✘|✕|❌"),
  /** Words of the kernel's log, whose lines do not all have a stamp that shows at a glance. */
  KERNEL(
      false,
      "Killed process |oom-kill|segfault at|unhandled level|INFO: task |"
          + " kernel: | systemd| earlyoom[| nohang|, was killed: "),

  /** What test runners and compilers say of a failure. */
  TESTS(false, TestFold.CUES),

  /** A limit on a runtime's heap. */
  HEAP_LIMIT(false, "-Xmx|-old-space-size|_old_space_size"),
  /** A number of parallel jobs. */
  JOBS(false, " -j|--jobs|_JOBS=|--parallel|PARALLEL_LEVEL=|-max-workers");

  private final boolean ignoreCase;
  private final String texts;

  Cue(boolean ignoreCase, String texts) {
    this.ignoreCase = ignoreCase;
    this.texts = texts;
  }

  Needles needles() {
    return new Needles(List.of(texts.split("\\|", -1)), ignoreCase);
  }
}
