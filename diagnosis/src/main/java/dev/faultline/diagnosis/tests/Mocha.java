package dev.faultline.diagnosis.tests;

import java.util.List;
import java.util.regex.Matcher;
import java.util.stream.Collectors;

/** Mocha's list of failures, which all its text reporters print. */
final class Mocha extends Runner {
  private static final String TITLE = "mocha title";
  private static final String NEXT = "mocha next";
  private static final String COUNT = "mocha count";
  private static final int MAX_DEPTH = 12;

  private static final Form FAILING = new Form(" failing", "(\\d+) failing");
  private static final Form HEADING = new Form(")", "(\\d+)\\)( .+|)");
  private static final Form HOOK = new Form("\" hook", "(.*?) ?\"(?:before|after) \\w+\" hook.*");

  Mocha(Memory memory) {
    super(memory, "mocha");
  }

  @Override
  boolean read(Row row) {
    Matcher failing = FAILING.in(row);
    if (failing != null) {
      endRun(0);
      notes.put(COUNT, failing.group(1));
      notes.put(NEXT, "1");
      focus.follow(this, "list", Failure.UNLISTED, row, DETAIL_LINES);
    }
    return failing != null;
  }

  @Override
  boolean follow(Row row) {
    Matcher heading = HEADING.in(row);
    if (heading != null && heading.group(1).equals(notes.get(NEXT))) {
      notes.put(NEXT, String.valueOf(Form.number(heading.group(1)) + 1));
      focus.follow(this, TITLE, Failure.UNLISTED, row, MAX_DEPTH);
      return title(heading.group(2), row);
    }
    if (focus.isIn(TITLE)) {
      return title(notes.get(TITLE) + " " + row.text(), row);
    }
    // Cypress prints Mocha's list, but Mocha cannot run its tests.
    if (row.startsWith("at ") && row.text().matches(".*(/__cypress/|\\.cy\\.[jt]sx?:).*")) {
      focus.test().selectedBy("");
    }
    Traces.follow(row, focus);
    return false;
  }

  /** A title takes a line for each suite, and ends with a colon. */
  private boolean title(String title, Row row) {
    notes.put(TITLE, title);
    if (title.endsWith(":")) {
      String name = title.substring(0, title.length() - 1).strip();
      Matcher hook = HOOK.in(name);
      Failure test = failed("", name, row).selectedBy(hook == null ? name : hook.group(1));
      boolean last = Form.number(notes.get(NEXT)) > Form.number(notes.get(COUNT));
      focus.follow(this, Traces.MESSAGE, test, row, last ? DETAIL_LINES : SECTION_LINES);
    }
    return true;
  }

  /** A hook is run with the tests of its suite. */
  @Override
  List<String> rerun(List<Failure> tests) {
    String pattern =
        tests.stream()
            .map(
                t ->
                    "^" + Shell.literal(t.selector()) + (t.selector().equals(t.name()) ? "$" : " "))
            .distinct()
            .collect(Collectors.joining("|"));
    return List.of("npx mocha --grep " + Shell.word(pattern));
  }
}
