package dev.faultline.diagnosis.tests;

import static java.util.Objects.requireNonNullElse;

import dev.faultline.diagnosis.text.Line;
import dev.faultline.schemas.state.Fate;
import java.util.List;
import java.util.function.Function;
import java.util.regex.Matcher;

/** cargo test. */
final class Cargo extends Runner {
  private static final String NEXT = "cargo next program";
  private static final String PROGRAM = "cargo program";
  private static final String THREAD = "cargo thread";
  private static final String LIST = "list";
  private static final String OUTPUT = "output";

  private static final Form STARTS =
      new Form("", "Running .*deps[/\\\\]([\\w-]+)(?:\\.exe)?[)`]?|Doc-tests (\\S+)");
  private static final Form RUNNING = new Form("running ", "running \\d+ tests?");
  private static final Form RESULT =
      new Form(
          " ",
          "(?:test (.+?)(?: - should panic| - compile(?: fail)?)? \\.\\.\\.|(\\S+) ---) (FAILED|ok)");
  private static final Form HEADING = new Form("---- ", "---- (.+) stdout ----");
  private static final Form TOTAL = new Form("test result: ", "test result: \\w+\\. (.*)");
  private static final Form DOC_TEST = new Form(" (line ", "(\\S+) - (\\S*) ?\\(line (\\d+)\\)");

  Cargo(Memory memory) {
    super(memory, "cargo", "Running ", "Doc-tests ", "running ", "failures:", "test result: ");
  }

  @Override
  boolean read(Row row) {
    Matcher line;
    if ((row.text().contains("deps") || row.startsWith("Doc")) && (line = STARTS.in(row)) != null) {
      notes.put(NEXT, requireNonNullElse(line.group(1), line.group(2)));
    } else if (RUNNING.fits(row)) {
      // Cargo's own line is on another stream, and may overtake the last program's output.
      notes.put(PROGRAM, notes.get(NEXT) + " ");
    } else if ((row.text().endsWith(" ok") || row.text().endsWith(" FAILED"))
        && (line = RESULT.in(row)) != null) {
      String name = requireNonNullElse(line.group(1), line.group(2));
      if (line.group(3).equals("ok")) {
        ledger.passed(this, scope(), name, Fate.PASSED_LATER);
      } else {
        named(name, row);
      }
    } else if (row.is("failures:")
        && (!notes.get(PROGRAM).isEmpty() || ledger.countOfThisRun() > 0)) {
      focus.follow(this, LIST, Failure.UNLISTED, row, SECTION_LINES);
    } else if ((line = Panics.HEAD.in(row)) != null) {
      // With --nocapture a panic comes before it is known whether the test expects it.
      notes.put(THREAD, row.text());
      focus.follow(this, THREAD, Failure.UNLISTED, row, 1);
    } else if ((line = TOTAL.in(row)) != null) {
      int failed = Form.countOf("failed", line.group(1));
      ledger.total(failed);
      endRun(scope(), failed + Form.countOf("passed", line.group(1)));
      notes.take(PROGRAM);
    } else {
      return false;
    }
    return true;
  }

  @Override
  boolean follow(Row row) {
    Matcher heading = HEADING.in(row);
    if (focus.isIn(THREAD)) {
      Panics.hold(notes.take(THREAD), row, notes);
      focus.release();
      return false;
    } else if (row.is("failures:") || TOTAL.fits(row)) {
      return read(row);
    } else if (heading != null) {
      focus.follow(
          this, OUTPUT, named(heading.group(1), row).toldAt(row.number()), row, SECTION_LINES);
    } else if (!focus.isIn(LIST)) {
      Panics.follow(row, focus);
    } else if (row.indent() >= 4 && (!row.text().contains(" ") || DOC_TEST.fits(row))) {
      named(row.text(), row);
    } else {
      return false;
    }
    return true;
  }

  @Override
  boolean mayPass(Line line) {
    return line.endsWith("... ok");
  }

  private Failure named(String name, Row row) {
    Failure test = notes.deliver(name, failed(scope(), name, row));
    Matcher doc = DOC_TEST.in(name);
    return doc == null
        ? test.selectedBy(name)
        : test.selectedBy(doc.group(2).isEmpty() ? doc.group(1) : doc.group(2))
            .at(doc.group(1), Form.number(doc.group(3)));
  }

  private String scope() {
    return notes.get(PROGRAM).strip();
  }

  @Override
  String identity(Failure test) {
    return test.scope().replaceFirst("-\\p{XDigit}{16}$", "") + " " + test.name();
  }

  @Override
  List<String> rerun(List<Failure> tests) {
    Function<Failure, String> options =
        test ->
            DOC_TEST.in(test.name()) == null ? "--tests --no-fail-fast -- --exact " : "--doc -- ";
    return Shell.each(
        tests,
        options,
        some ->
            "cargo test --workspace "
                + options.apply(some.get(0))
                + Shell.words(some, Failure::selector));
  }
}
