package dev.faultline.diagnosis.tests;

import java.util.List;
import java.util.regex.Matcher;

/** Vitest. */
final class Vitest extends Runner {
  private static final Form FAILED =
      new Form("FAIL ", "FAIL +((?:\\S+ +)?(\\S+\\.\\w+)(?::\\d+)?(?: > (.+)|( \\[ .+ ])))");
  private static final Form RETRIED =
      new Form("(retry x", "✓ +(.+?)(?: +\\d+ ?ms)? \\(retry x\\d+\\).*");
  private static final Form TOTAL = new Form("Tests ", "Tests +(\\d.*)\\((\\d+)\\)");

  Vitest(Memory memory) {
    super(memory, "vitest", "Tests  ");
  }

  @Override
  boolean read(Row row) {
    Matcher line;
    if ((line = FAILED.in(row)) != null) {
      String file = line.group(2);
      String title = line.group(3);
      String name = title == null ? line.group(1).replace(line.group(4), "") : line.group(1);
      Failure test = failed(file, name, row).at(file, 0);
      expectDetails(test.selectedBy(title == null ? file : title.replace(" > ", " ")), row);
    } else if ((line = RETRIED.in(row)) != null) {
      ledger.flaky(this, "", line.group(1), row.number());
    } else if ((line = TOTAL.in(row)) != null) {
      ledger.total(Form.countOf("failed", line.group(1)));
      endRun(Form.number(line.group(2)));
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
    if (row.startsWith("⎯")) {
      focus.turnTo("told");
    } else if (focus.isIn(Traces.MESSAGE) && !focus.test().hasMessage()) {
      // Tests with the same error are listed together above it.
      ledger
          .all(this, test -> ledger.isOfThisRun(test) && !test.selector().isEmpty())
          .forEach(test -> test.says(row.number(), row.text()));
    } else {
      Traces.follow(row, focus);
    }
    return false;
  }

  @Override
  List<String> rerun(List<Failure> tests) {
    return Shell.each(
        tests,
        test -> String.valueOf(isSuite(test)),
        some ->
            "npx vitest run "
                + Shell.words(some, Failure::scope)
                + (isSuite(some.get(0))
                    ? ""
                    : " -t " + Shell.word("^ ?" + Shell.anyOf(some, Failure::selector) + "$")));
  }

  private static boolean isSuite(Failure test) {
    return test.selector().equals(test.scope());
  }
}
