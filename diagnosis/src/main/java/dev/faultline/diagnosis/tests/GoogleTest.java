package dev.faultline.diagnosis.tests;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.regex.Matcher;

/** GoogleTest. It names a test only after the assertions that failed in it. */
final class GoogleTest extends Runner {
  private static final String CURRENT = "gtest test";

  private static final Form FAILED =
      new Form(
          "[  FAILED  ] ", "\\[  FAILED  ] ([\\w/]+\\.[^\\s,]+)(?:, where .*?)?( \\(\\d+ ms\\))?");
  private static final Form PLACE =
      new Form(": Failure", "(\\S+):(\\d+): Failure()|unknown file: Failure");
  private static final Form WINDOWS_PLACE =
      new Form(
          "): error: ",
          "(\\S+)\\((\\d+)\\): error: ((?:Expected|Value of|Failed|The difference).*)");
  private static final Form TOTAL =
      new Form("listed below", "\\[  FAILED  ] (\\d+) tests?, listed below:");

  GoogleTest(Memory memory) {
    super(memory, "gtest", "[==========] Running");
  }

  @Override
  boolean read(Row row) {
    Matcher line;
    if (row.startsWith("[==========] Running")) {
      notes.drop(CURRENT); // of a program that crashed
    } else if ((line = FAILED.in(row)) != null) {
      fail(line.group(1), line.group(2) != null, row);
    } else if ((line = TOTAL.in(row)) != null) {
      ledger.total(Form.number(line.group(1)));
      endRun(0);
    } else if ((line = PLACE.in(row)) != null || (line = WINDOWS_PLACE.in(row)) != null) {
      assertion(line, row);
    } else {
      return false;
    }
    return true;
  }

  /** Only a test's first one is kept. */
  private void assertion(Matcher place, Row row) {
    boolean first = !notes.holds(CURRENT);
    if (first) {
      String file = requireNonNullElse(place.group(1), "");
      notes.hold(
          CURRENT,
          row.number(),
          file,
          Form.number(place.group(2)),
          requireNonNullElse(place.group(3), ""));
    }
    focus.follow(this, "message", Failure.UNLISTED, row, first ? 6 : 0);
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
    focus.release();
  }

  @Override
  boolean follow(Row row) {
    if (!read(row)) {
      notes.extend(CURRENT, row.text());
    }
    return true;
  }

  /** The log does not name the program, but any program or script hands the variable on. */
  @Override
  List<String> rerun(List<Failure> tests) {
    return List.of("GTEST_FILTER=" + Shell.joined(tests, ":") + " " + TestMerge.SAME_COMMAND);
  }
}
