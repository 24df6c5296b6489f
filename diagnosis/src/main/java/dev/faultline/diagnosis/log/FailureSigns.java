package dev.faultline.diagnosis.log;

import dev.faultline.diagnosis.steps.Sections;
import dev.faultline.schemas.LogLine;
import java.util.List;
import java.util.regex.Pattern;

/** Tells whether a whole log that states no outcome shows that its build failed. */
final class FailureSigns {
  /** A bare "Error: ..." is common in builds that pass, but not among their last lines. */
  private static final int LAST_LINES = 5;

  /** Progress that ninja, make and CMake never stop at. Editors turn CMake's "--" into a dash. */
  private static final Pattern UNFINISHED =
      Pattern.compile(
          "\\[(\\d+)/(?!\\1])\\d+] (Building|Linking) |\\[ [ \\d]\\d%] (Building|Linking) "
              + "|(--|[–—]) (Configuring|Generating) done");

  private FailureSigns() {}

  static boolean in(Standing standing, List<LogLine> tail, Sections sections) {
    if (tail.isEmpty() || sections.exitCode() != null) {
      return false;
    }
    LogLine last = tail.get(tail.size() - 1);
    // A CI system would have gone on writing after a dead build, so there it is the log that is
    // cut.
    boolean brokeOff = !sections.awaitsEnding() && UNFINISHED.matcher(last.getText()).lookingAt();
    return brokeOff || standing.any(lead -> isSign(lead, standing, last.getNumber()));
  }

  private static boolean isSign(Lead lead, Standing standing, long end) {
    if (lead.rule() == null || lead.facts().getPast() || lead.facts().getSuperseded()) {
      return false;
    }
    return switch (lead.kind()) {
      case ECHO -> true;
      case CAUSE -> lead.isToolVerdict() || standing.isBorneOut(lead);
      case GUESS -> end - lead.facts().getLastLine() <= LAST_LINES;
      case WARNING -> false;
    };
  }
}
