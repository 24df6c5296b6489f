package dev.faultline.diagnosis.tests;

import dev.faultline.diagnosis.text.Line;
import dev.faultline.schemas.state.Fate;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.stream.Stream;

/** CTest. What another runner reports in a test's output is a part of that test. */
final class CTest extends Runner {
  private static final String FOLDER = "ctest folder";
  private static final String OUTPUT = "output";

  private static final Form START = new Form("Start ", "Start +(\\d+): (.+)");
  private static final Form RESULT =
      new Form(
          "Test ",
          "(\\d+/\\d+ +)?Test +#\\d+: (.+?) \\.*+ *(?:\\*\\*\\*(.+?)|Passed|(\\w+ aborted)\\*\\*\\*.*?) +[\\d.]+ sec");
  private static final Form LISTED = new Form(" - ", "\\d+ - (.+?) \\(([^()]+)\\)(?: .*)?");
  private static final Form TOTAL =
      new Form("% tests passed", "\\d+% tests passed, (\\d+) tests? failed out of (\\d+)");

  CTest(Memory memory) {
    super(memory, "ctest", "Test project ", "Start ");
  }

  @Override
  boolean read(Row row) {
    Matcher line;
    if (row.startsWith("Test project ")) {
      notes.put(FOLDER, row.text().substring("Test project ".length()));
    } else if ((line = START.in(row)) != null) {
      notes.put(label(line.group(1) + ":"), line.group(2));
      leaveOutput();
    } else if ((line = RESULT.in(row)) != null) {
      result(line, row);
    } else if ((line = TOTAL.in(row)) != null) {
      leaveOutput();
      ledger.total(Form.number(line.group(1)));
      endRun(notes.get(FOLDER), Form.number(line.group(2)));
    } else if (row.is("The following tests FAILED:")) {
      focus.follow(this, "list", Failure.UNLISTED, row, SECTION_LINES);
    } else {
      return false;
    }
    return true;
  }

  /** Returns the key of the note that names the test whose lines have this label under -V. */
  static String label(String label) {
    return "ctest " + label;
  }

  private void result(Matcher line, Row row) {
    leaveOutput();
    String name = line.group(2);
    String how = line.group(3) == null ? line.group(4) : line.group(3);
    if (how == null) {
      // Only a repeat has no count before it.
      ledger.passed(
          this, notes.get(FOLDER), name, line.group(1) == null ? Fate.FLAKY : Fate.PASSED_LATER);
    } else if (!how.startsWith("Skipped") && !how.contains("Disabled")) {
      Failure test = failed(notes.get(FOLDER), name, row).selectedBy(name);
      focus.follow(
          this,
          OUTPUT,
          how.equals("Failed") ? test : test.says(row.number(), how),
          row,
          DETAIL_LINES);
      ledger.within(name);
    }
  }

  private void leaveOutput() {
    ledger.within("");
    if (focus.isIn(OUTPUT)) {
      focus.release();
    }
  }

  @Override
  boolean follow(Row row) {
    if (read(row)) {
      return true;
    }
    Matcher listed = LISTED.in(row);
    if (focus.isIn(OUTPUT)) {
      focus.test().reaches(row.number());
      String lower = row.text().toLowerCase(Locale.ROOT);
      if (Stream.of("error", "fail", "assert", "expected", "wrong").anyMatch(lower::contains)) {
        focus.test().says(row.number(), row.text());
      }
    } else if (listed == null) {
      focus.release();
    } else if (ledger.unlisted() == 0) {
      String name = listed.group(1);
      Failure known = ledger.find(this, notes.get(FOLDER), name);
      (known.isListed() ? known : failed(notes.get(FOLDER), name, row).selectedBy(name))
          .says(row.number(), listed.group(2));
    }
    return false;
  }

  @Override
  boolean mayPass(Line line) {
    return line.endsWith(" sec");
  }

  @Override
  List<String> rerun(List<Failure> tests) {
    return Shell.each(
        tests,
        Failure::scope,
        some ->
            "ctest --output-on-failure"
                + (some.get(0).scope().isEmpty()
                    ? ""
                    : " --test-dir " + Shell.words(some, Failure::scope))
                + " -R "
                + Shell.word("^" + Shell.anyOf(some, Failure::selector) + "$"));
  }
}
