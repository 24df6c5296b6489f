package dev.faultline.diagnosis.steps;

import static dev.faultline.diagnosis.steps.LineKind.CLOSING;
import static dev.faultline.diagnosis.steps.LineKind.COMMAND;
import static dev.faultline.diagnosis.steps.LineKind.HIDDEN;
import static dev.faultline.diagnosis.steps.LineKind.OUTPUT;
import static dev.faultline.diagnosis.steps.LineKind.STATUS;

import dev.faultline.diagnosis.scan.LinePattern;
import dev.faultline.diagnosis.text.Line;
import dev.faultline.schemas.state.Runner;
import java.util.stream.Stream;

/**
 * Reads GitHub Actions' lines and those of Azure Pipelines, from which they descend. Neither says
 * that a job passed: it did if its log is whole and shows no step failing.
 */
final class ActionsMarkers {
  private static final String RUN = "##[group]Run ";
  private static final String STARTING = "##[section]Starting: ";

  /** A tool's diagnostic that a problem matcher has marked. It fails no step. */
  private static final LinePattern ANNOTATION =
      new LinePattern("^##\\[error]\\s*(\\S+\\.\\w+(:\\d+|\\(\\d+,\\d+\\))|\\d+:\\d+\\s)", null);

  private ActionsMarkers() {}

  static LineKind read(Line line, Sections sections) {
    if (line.startsWith("##[")) {
      return loggingCommand(line, sections);
    }
    if (line.startsWith("Current runner version: ")) {
      sections.openJob();
    } else if (JobEnds.is(line, "Post job cleanup.")) {
      return tidyUp(line, sections, "Post job cleanup");
    } else if (line.startsWith("Print service container logs: ")) {
      return tidyUp(line, sections, "Stop containers");
    } else if (JobEnds.is(line, "Cleaning up orphan processes")) {
      leaveStep(line, sections, true);
      if (!sections.runBy(Runner.ACTIONS)) {
        sections.doubt(); // Text copied from the job's page has no marks of steps or errors.
        sections.useRunner(Runner.ACTIONS);
      }
      sections.closeJob();
    }
    return OUTPUT;
  }

  private static LineKind loggingCommand(Line line, Sections sections) {
    if (line.startsWith(RUN)) {
      leaveStep(line, sections, false);
      sections.useRunner(Runner.ACTIONS);
      sections.advance(line.number(), line.from(RUN.length()));
      sections.quoteFrom(line.number());
      return COMMAND;
    }
    if (line.startsWith(STARTING)) {
      sections.useRunner(Runner.AZURE);
      sections.advance(line.number(), line.from(STARTING.length()));
      if (line.has(STARTING.length(), "Initialize job")) {
        sections.openJob();
      }
      return COMMAND;
    }
    if (line.startsWith("##[error]")) {
      return error(line, sections);
    }
    if (line.startsWith("##[endgroup]")) {
      sections.endQuote();
      return HIDDEN;
    }
    if (line.startsWith("##[section]Finishing: Finalize Job")) {
      sections.closeJob();
    } else if (line.startsWith("##[debug]")) {
      int status = JobEnds.after(line, " Action run completed with exit code ");
      if (status > 0) {
        sections.settle();
        sections.fail(line.number(), status);
      }
    }
    if (line.startsWith("##[command]") || line.startsWith("##[group]")) {
      return COMMAND;
    }
    return line.startsWith("##[section]") || line.startsWith("##[debug]") ? HIDDEN : OUTPUT;
  }

  /** Whether the runner adds a step of this name to a job, however that went. */
  static boolean tidies(String step) {
    return Stream.of("Post", "Stop containers", "Finalize Job", "Checkout ")
        .anyMatch(step::startsWith);
  }

  private static LineKind tidyUp(Line line, Sections sections, String step) {
    leaveStep(line, sections, true);
    sections.advance(line.number(), step);
    sections.trustStep(); // Errors in a service's log, or in saving a cache, fail nothing.
    return CLOSING;
  }

  /** The runner reports a script's failure, but an action's only in its debug log. */
  private static void leaveStep(Line line, Sections sections, boolean last) {
    // A failure skips most later steps, so trouble must be closer to count when another follows.
    long near = line.number() - (last ? 30 : 12);
    // Actions that pass often end on words such as "not found", but seldom the job's last one.
    long lastWords = line.number() - (last ? 3 : 0);
    if (sections.runBy(Runner.ACTIONS) && sections.mayHaveFailedAfter(near, lastWords)) {
      sections.doubt();
      if (last) {
        sections.endWork(line.number());
      }
    }
  }

  private static LineKind error(Line line, Sections sections) {
    sections.endQuote();
    int status =
        Math.max(
            JobEnds.after(line, "completed with exit code "),
            JobEnds.after(line, "exited with code '"));
    if (status >= 0) {
      sections.fail(line.number(), status);
      return STATUS;
    }
    if (!sections.trustsStep() || !ANNOTATION.foundIn(line.text())) {
      sections.flagError(line.number());
    }
    return OUTPUT;
  }
}
