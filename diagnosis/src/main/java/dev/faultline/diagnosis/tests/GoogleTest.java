package dev.faultline.diagnosis.tests;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.regex.Matcher;

/** GoogleTest. */
final class GoogleTest extends Runner {
  private static final String RUN = "[ RUN      ] ";
  private static final String CURRENT = "gtest test";
  private static final String MESSAGE = "message";

  private static final Form FAILED =
      new Form(
          "[  FAILED  ] ", "\\[  FAILED  ] ([\\w/]+\\.[^\\s,]+)(?:, where .*?)?( \\(\\d+ ms\\))?");
  private static final Form PLACE =
      new Form("", "(\\S+?)(?::(\\d+)|\\((\\d+)\\))?: (?:Failure|error: (.*))");
  private static final Form TOTAL =
      new Form("listed below", "\\[  FAILED  ] (\\d+) tests?, listed below:");

  GoogleTest(Memory memory) {
    super(memory, "gtest", RUN);
  }

  @Override
  boolean read(Row row) {
    Matcher line;
    if (row.startsWith(RUN)) {
      notes.drop(CURRENT);
      focus.follow(this, "running", Failure.UNLISTED, row, SECTION_LINES);
    } else if ((line = FAILED.in(row)) != null) {
      fail(line.group(1), line.group(2) != null, row);
    } else if ((line = TOTAL.in(row)) != null) {
      ledger.total(Form.number(line.group(1)));
      endRun(0);
    } else {
      // Under a label, or with --gtest_brief, the test's start was not seen.
      return row.text().endsWith(": Failure") && !row.text().contains(": /") && place(row);
    }
    return true;
  }

  private void fail(String name, boolean timed, Row row) {
    String parent = ledger.parent();
    String owner = row.label().isEmpty() ? parent : notes.get(CTest.label(row.label()));
    // The list at the end repeats the names, without their times.
    if (timed || (ledger.unlisted() == 0 && !ledger.find(this, owner, name).isListed())) {
      ledger.within(owner);
      notes.deliver(CURRENT, failed(owner, name, row).selectedBy(name));
      ledger.within(parent);
    }
    // CTest's label hides the start of the next test.
    focus.follow(this, "running", Failure.UNLISTED, row, row.label().isEmpty() ? 0 : SECTION_LINES);
  }

  @Override
  boolean follow(Row row) {
    if (row.startsWith("[       OK ]") || row.startsWith("[  SKIPPED ]")) {
      focus.follow(
          this, "running", Failure.UNLISTED, row, row.label().isEmpty() ? 0 : SECTION_LINES);
      return true;
    }
    if (read(row)) {
      return true;
    }
    if (focus.isIn(MESSAGE) && !row.text().endsWith(": Failure")) {
      notes.extend(CURRENT, row.text());
      return true;
    }
    focus.turnTo("running");
    return place(row);
  }

  /** Takes the line that heads a failed assertion. Only a test's first one is kept. */
  private boolean place(Row row) {
    boolean likely = row.text().endsWith(": Failure") || row.text().contains("): error: ");
    Matcher place = likely && !notes.holds(CURRENT) ? PLACE.in(row) : null;
    if (place == null) {
      return false;
    }
    int line = Form.number(place.group(2)) + Form.number(place.group(3));
    notes.hold(
        CURRENT,
        row.number(),
        line == 0 ? "" : place.group(1),
        line,
        requireNonNullElse(place.group(4), ""));
    focus.follow(this, MESSAGE, Failure.UNLISTED, row, SECTION_LINES);
    return true;
  }

  /** The log does not name the program, but any program or script hands the variable on. */
  @Override
  List<String> rerun(List<Failure> tests) {
    return List.of("GTEST_FILTER=" + Shell.joined(tests, ":") + " " + TestMerge.SAME_COMMAND);
  }
}
