package dev.faultline.diagnosis.tests;

import dev.faultline.diagnosis.text.Line;
import java.util.regex.Matcher;

/** pytest's FAILURES and ERRORS. All that stands in them is some test's, whatever it looks like. */
record PytestDetails(Runner pytest) {
  private static final String SOURCE = "source";
  private static final String ERROR = "error";
  private static final String CAPTURED = "captured";
  private static final String INNER_SESSION = "inner session";

  private static final Form HEADING =
      new Form("_ ", "_+ (?!_ )(?:ERROR (?:at \\w+ of|collecting) |\\[doctest] )?(.+?) _+");
  private static final Form PLACE = new Form(".py:", "([^\\s:]+\\.py):(\\d+):(?: .*)?");
  private static final Form NEXT_SECTION =
      new Form(
          "= ", "=+ (?:.*summary.*|FAILURES|PASSES|XFAILURES|slowest .*|test session starts) =+");

  void begin(Row row) {
    pytest.focus.follow(pytest, SOURCE, Failure.UNLISTED, row, Runner.SECTION_LINES);
  }

  boolean follow(Row row, boolean isTotal) {
    Focus focus = pytest.focus;
    Matcher heading = HEADING.in(row);
    if (focus.isIn(INNER_SESSION)) {
      focus.turnTo(isTotal ? CAPTURED : INNER_SESSION);
    } else if (focus.isIn(CAPTURED) && row.text().contains("= test session starts =")) {
      focus.turnTo(INNER_SESSION);
    } else if (isTotal || NEXT_SECTION.fits(row)) {
      focus.release();
      return false;
    } else if (heading != null) {
      focus.follow(pytest, SOURCE, under(heading.group(1), row), row, Runner.SECTION_LINES);
    } else if (row.startsWith("-") && row.text().contains("- Captured ")) {
      focus.turnTo(CAPTURED);
    } else if (!focus.isIn(CAPTURED)) {
      detail(row, focus);
    }
    focus.test().reaches(row.number());
    return true;
  }

  /** Most lines quote source code. */
  boolean skips(Line line) {
    return "_=-Ec".indexOf(line.at(0)) < 0
        && !pytest.focus.isIn(ERROR)
        && (line.indent() > 0 || line.indexOf(".py:", 0) < 0);
  }

  private Failure under(String title, Row row) {
    Ledger ledger = pytest.ledger;
    Failure named =
        ledger.first(
            pytest,
            test ->
                ledger.isOfThisRun(test)
                    && !test.hasMessage()
                    && !test.selector().isEmpty()
                    && titleOf(test.name()).equals(title));
    return named.isListed()
        ? named.toldAt(row.number())
        : ledger.heading(pytest, title, row.number());
  }

  /** Of chained exceptions, the last is the one that failed the test. */
  private static void detail(Row row, Focus focus) {
    Failure test = focus.test();
    boolean error = row.startsWith("E ") || row.is("E");
    Matcher place = PLACE.in(row);
    if (error && !focus.isIn(ERROR)) {
      test.saysInstead(row.number(), row.text().substring(1));
    } else if (row.text().startsWith("contains ") && row.text().contains(" failed subtest")) {
      test.says(row.number(), row.text());
    } else if (place != null && place.group(1).endsWith(test.file())) {
      test.at(place.group(1), Form.number(place.group(2)));
    }
    focus.turnTo(error ? ERROR : SOURCE);
  }

  /** Returns the heading that the test with this id has. */
  static String titleOf(String id) {
    int file = id.indexOf("::");
    String name = file < 0 ? id : id.substring(file + 2);
    int parameters = name.contains("[") ? name.indexOf('[') : name.length();
    return name.substring(0, parameters).replace("::", ".") + name.substring(parameters);
  }
}
