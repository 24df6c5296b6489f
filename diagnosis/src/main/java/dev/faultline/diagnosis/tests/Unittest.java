package dev.faultline.diagnosis.tests;

import java.util.List;
import java.util.regex.Matcher;

/** Python's unittest, and the runners that print as it does, such as Django's and nose. */
final class Unittest extends Runner {
  private static final String RULE = "=".repeat(70);
  private static final Form HEADING = new Form(": ", "(?:FAIL|ERROR|UNEXPECTED SUCCESS): (.+)");
  private static final Form METHOD = new Form(" (", "(\\w+) \\(([\\w.]+)\\).*");
  private static final Form FRAME = new Form("File \"", "File \"(.+)\", line (\\d+), in (.+)");
  private static final Form TOTAL = new Form("Ran ", "Ran (\\d+) tests? in [\\d.]+s");

  Unittest(Memory memory) {
    super(memory, "unittest", RULE, "Ran ");
  }

  @Override
  boolean read(Row row) {
    Matcher total = TOTAL.in(row);
    if (row.is(RULE)) {
      focus.follow(this, "ruled", Failure.UNLISTED, row, 2);
      return true;
    }
    if (row.startsWith("FAIL: ") && METHOD.in(row.text().substring("FAIL: ".length())) != null) {
      return begin(row.text().substring("FAIL: ".length()), row);
    }
    return total != null && endRun(Form.number(total.group(1)));
  }

  @Override
  boolean follow(Row row) {
    Matcher heading = HEADING.in(row);
    if (focus.isIn("ruled")) {
      focus.release();
      return heading != null && begin(heading.group(1), row);
    }
    if (row.is(RULE) || TOTAL.fits(row)) {
      return read(row);
    }
    Failure test = focus.test();
    test.reaches(row.number());
    Matcher frame = FRAME.in(row);
    if (frame != null) {
      focus.turnTo("trace " + row.indent());
      if (test.name().startsWith(frame.group(3))) {
        test.at(frame.group(1), Form.number(frame.group(2)));
      }
    } else if (focus.isIn("trace " + (row.indent() + 2))) {
      test.saysInstead(row.number(), row.text());
      focus.turnTo("told");
    }
    return false;
  }

  private boolean begin(String name, Row row) {
    Failure test = failed("", name, row).selectedBy(selector(name));
    focus.follow(this, "heading", test, row, 4 * DETAIL_LINES);
    return true;
  }

  /** Before Python 3.11 the brackets held only the class. */
  private static String selector(String name) {
    Matcher parts = METHOD.in(name);
    if (parts == null) {
      return "";
    }
    String method = parts.group(1);
    String owner = parts.group(2);
    if (owner.startsWith("unittest.loader.")) {
      return method;
    }
    boolean whole =
        owner.endsWith("." + method) || method.matches("(setUp|tearDown)(Class|Module)");
    return owner.startsWith("__main__") ? "" : whole ? owner : owner + "." + method;
  }

  @Override
  List<String> rerun(List<Failure> tests) {
    return List.of("python3 -m unittest " + Shell.words(tests, Failure::selector));
  }
}
