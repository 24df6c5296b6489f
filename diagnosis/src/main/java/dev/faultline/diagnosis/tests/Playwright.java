package dev.faultline.diagnosis.tests;

import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Matcher;

/** Playwright Test. */
final class Playwright extends Runner {
  private static final String TITLE = "((?:\\[(.+?)] › )?(\\S+):(\\d+):\\d+ › .+?)(?: [─=]+)?";
  private static final Form HEADING = new Form(" › ", "\\d+\\) " + TITLE);
  private static final Form LISTED = new Form(" › ", TITLE);
  private static final Form LIST =
      new Form("", "\\d+ (failed|flaky|interrupted|skipped|passed|did not run)(?: \\(.*\\))?");

  Playwright(Memory memory) {
    super(memory, "playwright", "9) ", "9 failed", "9 flaky");
  }

  @Override
  boolean read(Row row) {
    Matcher heading = HEADING.in(row);
    if (heading != null) {
      Failure test = located(ledger.heading(this, heading.group(1), row.number()), heading);
      return expectDetails(test, row);
    }
    Matcher list = row.text().length() < 40 ? LIST.in(row) : null;
    if (list != null) {
      if (focus.runnerAt(row.number()) == this
          && !focus.isIn("failed")
          && list.group(1).startsWith("f")) {
        ledger.nameless(0);
      }
      focus.follow(this, list.group(1), Failure.UNLISTED, row, 2);
    }
    return list != null;
  }

  @Override
  boolean follow(Row row) {
    if (read(row)) {
      return true;
    }
    boolean flaky = focus.isIn("flaky");
    Matcher listed = flaky || focus.isIn("failed") ? LISTED.in(row) : null;
    if (listed == null) {
      Traces.follow(row, focus);
      return false;
    }
    String name = listed.group(1);
    // A heading also names the step that failed.
    Predicate<Failure> headed =
        test -> !test.scope().isEmpty() && (test.name() + " › ").startsWith(name + " › ");
    ledger.rename(this, ledger.first(this, headed), "", name);

    located(flaky ? ledger.flaky(this, "", name, row.number()) : failed("", name, row), listed);
    focus.follow(this, flaky ? "flaky" : "failed", Failure.UNLISTED, row, 2);
    return true;
  }

  private static Failure located(Failure test, Matcher title) {
    return test.at(title.group(3), Form.number(title.group(4)))
        .selectedBy(title.group(3) + ":" + title.group(4));
  }

  @Override
  String identity(Failure test) {
    return test.name().replaceFirst(":\\d+:\\d+ › ", " › ");
  }

  @Override
  List<String> rerun(List<Failure> tests) {
    return Shell.each(
        tests,
        Playwright::project,
        some ->
            "npx playwright test " + project(some.get(0)) + Shell.words(some, Failure::selector));
  }

  private static String project(Failure test) {
    Matcher title = LISTED.in(test.name());
    return title == null || title.group(2) == null
        ? ""
        : "--project=" + Shell.word(title.group(2)) + " ";
  }
}
