package dev.faultline.diagnosis.tests;

import java.util.List;
import java.util.regex.Matcher;

/** cargo nextest. A failure's output is that of cargo test, which must not count again. */
final class Nextest extends Runner {
  private static final Form STATUS =
      new Form(
          "s] ",
          "(TRY \\d+ )?([A-Z][A-Z+-]+)(?: \\d+/\\d+)? \\[[ >]*[\\d.]+s] +(?:\\([^)]*\\) +)?(\\S+) +(\\S.*)");
  private static final Form FAILING =
      new Form(
          "", "FAIL.*|FL\\+LK|LEAK-FAIL|LKFAIL|SIG\\w+|ABORT|ABRT|SEGV|KILL|TIMEOUT|TMT|XFAIL");
  private static final Form TOTAL =
      new Form("Summary [", "Summary \\[.*?] +(\\d+)\\S* tests? run: (.*)");

  Nextest(Memory memory) {
    super(memory, "nextest", "TRY ", "SIG", "ABORT ", "Summary [");
  }

  @Override
  boolean read(Row row) {
    Matcher total = TOTAL.in(row);
    if (total != null) {
      ledger.total(
          Form.countOf("failed", total.group(2)) + Form.countOf("timed out", total.group(2)));
      endRun(Form.number(total.group(1)));
      focus.follow(this, "summary", Failure.UNLISTED, row, SECTION_LINES);
      return true;
    }
    Matcher status = STATUS.in(row);
    if (status == null) {
      return false;
    }
    String word = status.group(2);
    String name = status.group(3) + " " + status.group(4);
    if (word.equals("FLAKY") || (word.equals("PASS") && status.group(1) != null)) {
      ledger.flaky(this, "", name, row.number());
    } else if (FAILING.in(word) != null && !focus.isIn("summary")) {
      Failure test = failed("", name, row).selectedBy(status.group(4));
      focus.follow(
          this,
          "output",
          word.contains("FAIL") ? test : test.says(row.number(), word),
          row,
          SECTION_LINES);
    } else if (FAILING.in(word) != null
        && (ledger.unlisted() == 0 || ledger.find(this, "", name).isListed())) {
      // The summary may have the output too, or be all that is left of the log.
      Failure known = ledger.find(this, "", name);
      Failure test = known.isListed() ? known : failed("", name, row).selectedBy(status.group(4));
      focus.follow(this, "output", test.toldAt(row.number()), row, SECTION_LINES);
    }
    return true;
  }

  @Override
  boolean follow(Row row) {
    if (read(row)) {
      return true;
    }
    if (row.startsWith("error: test run failed") || (focus.isIn("summary") && row.indent() == 0)) {
      focus.release();
      return false;
    }
    Panics.follow(row, focus);
    return true;
  }

  @Override
  List<String> rerun(List<Failure> tests) {
    return List.of(
        "cargo nextest run --workspace --no-fail-fast -- --exact "
            + Shell.words(tests, Failure::selector));
  }
}
