package dev.faultline.diagnosis.tests;

import dev.faultline.diagnosis.text.Line;
import dev.faultline.schemas.state.Fate;
import java.util.List;
import java.util.regex.Matcher;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** bazel test. What another runner reports in a target's output is a part of that target. */
final class Bazel extends Runner {
  private static final String TARGET = "(@{0,2}[\\w.~+-]*//\\S*:\\S+)";
  private static final Form PROGRESS =
      new Form("//", "(FAIL|TIMEOUT|FLAKY): " + TARGET + " .*?(?:\\(see (.+)\\))?");
  private static final Form SUMMARY =
      new Form("//", TARGET + " +(?:\\(.*\\) )?(FAILED|TIMEOUT|FLAKY|PASSED)(?:,| in ).*");
  private static final Form OUTPUT =
      new Form("Test output for ", "=+ Test output for " + TARGET + "(?: \\(.*\\))?:");
  private static final String END_OF_OUTPUT = "=".repeat(80);

  Bazel(Memory memory) {
    super(memory, "bazel");
  }

  @Override
  boolean read(Row row) {
    Matcher line;
    if ((line = PROGRESS.in(row)) != null) {
      result(line.group(1), line.group(2), row);
    } else if ((line = SUMMARY.in(row)) != null) {
      result(line.group(2), line.group(1), row);
    } else if ((line = OUTPUT.in(row)) != null) {
      ledger.within(line.group(1));
      focus.follow(this, "output", ledger.find(this, "", line.group(1)), row, SECTION_LINES);
    } else if (row.is(END_OF_OUTPUT) && ledger.parent().contains("//")) {
      ledger.within("");
      focus.release();
    } else if (row.startsWith("Executed ") && row.text().contains(" out of ")) {
      ledger.total(Form.countOf("fail", row.text()));
      endRun(0);
    } else {
      return false;
    }
    return true;
  }

  private void result(String word, String target, Row row) {
    ledger.within("");
    switch (word) {
      case "FLAKY" -> ledger.flaky(this, "", target, row.number());
      case "PASSED" -> ledger.passed(this, "", target, Fate.PASSED_LATER);
      default ->
          failed("", target, row)
              .selectedBy(target)
              .says(row.number(), word.equals("TIMEOUT") ? word : "");
    }
  }

  /** A script's last words are the likeliest to say why it failed. */
  @Override
  boolean follow(Row row) {
    if (read(row)) {
      return true;
    }
    focus.test().saysInstead(row.number(), row.text()).reaches(row.number());
    return false;
  }

  @Override
  boolean mayPass(Line line) {
    return line.startsWith("//") || line.startsWith("Executed ") || line.startsWith(END_OF_OUTPUT);
  }

  @Override
  List<String> rerun(List<Failure> tests) {
    Stream<String> targets = tests.stream().map(test -> Shell.word(test.selector())).distinct();
    return List.of("bazel test -- " + targets.collect(Collectors.joining(" ")));
  }
}
