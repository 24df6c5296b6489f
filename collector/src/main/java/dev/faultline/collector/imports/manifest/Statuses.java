package dev.faultline.collector.imports.manifest;

import dev.faultline.common.UserError;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Turns what a row says of how its run ended into an exit status. */
final class Statuses {
  /** The statuses that the agent gives when a runner has only such a word. */
  private static final int FAILED = 1;

  private static final int TIMED_OUT = 124;
  private static final int CANCELLED = 130;

  private Statuses() {}

  /** Such a job has no log. */
  static boolean neverRan(Row row) {
    String word = Column.nameOf(row.raw(Column.STATUS).orElse(""));
    return List.of("skipped", "notbuilt", "notrun", "manual").contains(word);
  }

  /** An exit code says more than a word. Returns nothing if the log must decide. */
  static Optional<Integer> of(Row row) {
    List<Integer> said =
        Stream.of(Column.EXIT_CODE, Column.STATUS)
            .flatMap(column -> row.read(column, Statuses::status).flatMap(code -> code).stream())
            .toList();
    Optional<Integer> flag = row.read(Column.PASSED, text -> Cells.yesOrNo(text) ? 0 : FAILED);
    List<Integer> all = Stream.concat(said.stream(), flag.stream()).toList();
    if (all.stream().map(code -> code == 0).distinct().count() > 1) {
      throw new UserError("one column says that it passed, and another that it failed; clear one");
    }
    return all.stream().findFirst();
  }

  private static Optional<Integer> status(String text) {
    Integer number = Cells.wholeNumber(text);
    if (number != null) {
      return Optional.of(number);
    }
    return switch (Column.nameOf(text)) {
      case "success", "successful", "succeeded", "passed", "pass", "ok", "green", "fixed" ->
          Optional.of(0);
      case "failure",
          "failed",
          "fail",
          "error",
          "errored",
          "broken",
          "red",
          "unstable",
          "startupfailure" ->
          Optional.of(FAILED);
      case "timeout", "timedout" -> Optional.of(TIMED_OUT);
      case "cancelled", "canceled", "aborted", "interrupted" -> Optional.of(CANCELLED);
      case "unknown", "none", "neutral", "completed", "finished", "done" -> Optional.empty();
      case "running", "inprogress", "queued", "pending" ->
          throw new UserError("says that the run had not ended; import it when it has");
      default ->
          throw new UserError(
              "is not a status; give an exit code, or passed, failed, cancelled, timeout or unknown");
    };
  }
}
