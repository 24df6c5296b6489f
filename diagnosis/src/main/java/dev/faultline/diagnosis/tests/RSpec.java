package dev.faultline.diagnosis.tests;

import java.util.List;
import java.util.regex.Matcher;

/** RSpec, with rspec-retry. */
final class RSpec extends Runner {
  private static final String TITLE = "rspec title";
  private static final String LEFT = "rspec left";
  private static final String RAN = "rspec ran";

  private static final Form HEADING = new Form(") ", "\\d+\\) (.+)");
  private static final Form FRAME = new Form("# ./", "# (\\./\\S+_spec\\.rb):(\\d+).*");
  private static final Form LISTED =
      new Form("rspec ", "rspec '?(\\S+?\\.rb)(:\\d+|\\[[\\d:]+])'? # (.*)");
  private static final Form RETRY = new Form("Retry: ", "RSpec::Retry: \\w+ try (\\S+)");
  private static final Form TOTAL = new Form(" example", "(\\d+) examples?, (\\d+) failures?.*");

  RSpec(Memory memory) {
    super(memory, "rspec", "rspec ");
  }

  @Override
  boolean read(Row row) {
    Matcher line;
    if (row.is("Failures:")) {
      focus.follow(this, "list", Failure.UNLISTED, row, DETAIL_LINES);
    } else if ((line = LISTED.in(row)) != null) {
      listed(line, row);
    } else if ((line = RETRY.in(row)) != null) {
      ledger.flaky(this, line.group(1), line.group(1), row.number());
    } else if ((line = TOTAL.in(row)) != null) {
      ledger.nameless(0);
      notes.put(RAN, line.group(1));
      focus.follow(this, "total", Failure.UNLISTED, row, DETAIL_LINES);
      countDown(Form.number(line.group(2)));
    } else {
      return false;
    }
    return true;
  }

  private void listed(Matcher line, Row row) {
    String place = line.group(1) + line.group(2);
    String name = line.group(3);
    ledger.remove(this, place, place);

    Failure heading =
        ledger.first(this, test -> test.selector().isEmpty() && test.name().equals(name));
    ledger.rename(this, heading, place, name);
    failed(place, name, row).selectedBy(place).at(line.group(1), 0);
    countDown(Form.number(notes.get(LEFT)) - 1);
  }

  /** The run ends with the list that follows its total. */
  private void countDown(int left) {
    notes.put(LEFT, String.valueOf(Math.max(0, left)));
    if (left == 0) {
      endRun(Form.number(notes.take(RAN)));
    }
  }

  @Override
  boolean follow(Row row) {
    if (read(row) || focus.isIn("total")) {
      return false;
    }
    Matcher line;
    focus.test().reaches(row.number());
    if ((line = HEADING.in(row)) != null) {
      notes.put(TITLE, line.group(1));
      focus.follow(this, TITLE, Failure.UNLISTED, row, DETAIL_LINES);
    } else if (focus.isIn(TITLE) && (row.startsWith("Failure/Error:") || row.startsWith("Got "))) {
      Failure test = ledger.heading(this, notes.take(TITLE), row.number() - 1);
      focus.follow(this, Traces.MESSAGE, test, row, SECTION_LINES);
    } else if (row.startsWith("# ")
        || row.startsWith("(compared using")
        || row.startsWith("Finished in ")) {
      focus.turnTo("trace");
      if ((line = FRAME.in(row)) != null) {
        focus.test().at(line.group(1), Form.number(line.group(2)));
      }
    } else if (focus.isIn(Traces.MESSAGE)) {
      focus.test().adds(row.number(), row.text());
    }
    return false;
  }

  /** Examples without a description of their own share a name. */
  @Override
  String identity(Failure test) {
    boolean shared = ledger.all(this, other -> other.name().equals(test.name())).size() > 1;
    return test.name() + (shared ? " " + test.scope() : "");
  }

  @Override
  List<String> rerun(List<Failure> tests) {
    return List.of("rspec " + Shell.words(tests, Failure::selector));
  }
}
