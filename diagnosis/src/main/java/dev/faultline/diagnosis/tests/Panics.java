package dev.faultline.diagnosis.tests;

import static java.util.Objects.requireNonNullElse;

import java.util.regex.Matcher;

/** Reads why a Rust test failed, from its output. */
final class Panics {
  /** Before Rust 1.73 the message stood in this line, and since then it follows. */
  static final Form HEAD =
      new Form(
          "panicked at",
          "thread '(.*?)' (?:\\(\\d+\\) )?panicked at (?:'(.*?)(?:', (\\S+):(\\d+):\\d+)?|(\\S+):(\\d+):\\d+:)");

  private static final String PANIC = "panic";

  private Panics() {}

  static void follow(Row row, Focus focus) {
    Failure test = focus.test();
    test.reaches(row.number());
    Matcher head = HEAD.in(row);
    if (head != null) {
      test.says(row.number(), requireNonNullElse(head.group(2), ""));
      test.at(file(head), line(head));
      focus.turnTo(head.group(3) == null ? PANIC : "told");
    } else if (row.startsWith("note: run with") || row.startsWith("stack backtrace")) {
      focus.turnTo("told");
    } else if (focus.isIn(PANIC)) {
      test.adds(row.number(), row.text());
    } else if (row.startsWith("Error: ") || row.startsWith("note: test did not panic")) {
      test.says(row.number(), row.text());
    }
  }

  /** Keeps a panic's message for the test that its thread is named after. */
  static void hold(String headLine, Row next, Notes notes) {
    Matcher head = HEAD.in(headLine);
    if (head != null) {
      String message = requireNonNullElse(head.group(2), next.text());
      notes.hold(head.group(1), next.number(), file(head), line(head), message);
    }
  }

  private static String file(Matcher head) {
    return requireNonNullElse(head.group(3), requireNonNullElse(head.group(5), ""));
  }

  private static int line(Matcher head) {
    return Form.number(head.group(4)) + Form.number(head.group(6));
  }
}
