package dev.faultline.diagnosis.tests;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.regex.Matcher;

/** PHPUnit, also with --testdox. */
final class PhpUnit extends Runner {
  private static final String SUITE = "phpunit suite";
  private static final String TESTDOX = "testdox";

  private static final Form LIST = new Form("There w", "There (?:was|were) \\d+ (.+?)s?:");
  private static final Form HEADING =
      new Form(
          "::",
          "\\d+\\) ([\\w\\\\]+::\\w+)( with data set (?:#\\d+|\".*?\")|#\\d+|@.+?)?(?: with data)?(?: \\(.*)?");
  private static final Form PLACE = new Form(".php:", "(\\S+\\.php):(\\d+)");
  private static final Form SUITE_LINE = new Form(" (", "[^│✔✘]+ \\(([\\w\\\\]+)\\)");
  private static final Form TOTAL =
      new Form("", "(?:Tests: |OK \\()(\\d+)(?:, Assertions: | tests?, ).*");

  PhpUnit(Memory memory) {
    super(memory, "phpunit", "There w", "PHPUnit ", "OK (");
  }

  @Override
  boolean read(Row row) {
    Matcher line;
    if ((line = LIST.in(row)) != null) {
      boolean failures = line.group(1).equals("error") || line.group(1).equals("failure");
      focus.follow(this, "list", Failure.UNLISTED, row, failures ? DETAIL_LINES : 0);
    } else if (row.startsWith("PHPUnit ") && row.text().contains(" by ")) {
      notes.take(SUITE);
      focus.follow(this, TESTDOX, Failure.UNLISTED, row, SECTION_LINES);
    } else if (row.text().contains("ssertion") && (line = TOTAL.in(row)) != null) {
      endRun(Form.number(line.group(1)));
    } else {
      return false;
    }
    return true;
  }

  @Override
  boolean follow(Row row) {
    if (read(row)) {
      return true;
    }
    Matcher line;
    if (focus.isIn(TESTDOX)) {
      testdox(row);
    } else if ((line = HEADING.in(row)) != null) {
      String set = requireNonNullElse(line.group(2), "");
      String named =
          set.replaceFirst("^#", " with data set #")
              .replaceFirst("^@(.*)", " with data set \"$1\"");
      Failure test = failed("", line.group(1) + set, row).selectedBy(line.group(1) + named);
      focus.follow(this, Traces.MESSAGE, test, row, SECTION_LINES);
    } else {
      detail(row.text(), row);
    }
    return false;
  }

  private void testdox(Row row) {
    Matcher suite = row.text().endsWith(")") ? SUITE_LINE.in(row) : null;
    if (row.startsWith("✘ ")) {
      String name = (notes.get(SUITE) + " " + row.text().substring(2)).strip();
      focus.follow(this, TESTDOX, failed("", name, row), row, SECTION_LINES);
    } else if (row.startsWith("│ ") || row.startsWith("├ ")) {
      detail(row.text().substring(2), row);
    } else if (suite != null) {
      notes.put(SUITE, suite.group(1));
    } else if (row.text().length() > 1) {
      focus.follow(this, TESTDOX, Failure.UNLISTED, row, SECTION_LINES);
    }
  }

  private void detail(String text, Row row) {
    Failure test = focus.test();
    test.reaches(row.number());
    Matcher place = PLACE.in(text);
    if (place == null) {
      test.says(row.number(), text);
    } else if (!text.contains("/vendor/")) {
      test.at(place.group(1), Form.number(place.group(2)));
    }
  }

  @Override
  List<String> rerun(List<Failure> tests) {
    String pattern = Shell.anyOf(tests, Failure::selector).replace("/", "\\/");
    return List.of("phpunit --filter " + Shell.word("/^" + pattern + "$/"));
  }
}
