package dev.faultline.diagnosis.tests;

import java.util.regex.Matcher;

/** Reads a message and the stack trace after it, as the JVM and JavaScript print them. */
final class Traces {
  static final String MESSAGE = "message";
  private static final String TRACE = "trace";

  static final Form JAVA =
      new Form("at ", "at (?:\\S*/)?([\\w.$]+)\\.([^.(]+)\\(([\\w$]+\\.\\w+):(\\d+)\\)");
  private static final Form SCRIPT =
      new Form(":", "(?:at|❯) (?:.*[ (])?(?:file://)?([^ (]+):(\\d+):\\d+\\)?");
  private static final Form NO_MESSAGE =
      new Form("", "(?:at |❯ |>? ?\\d* ?\\||[-+] (?i:expected)|Caused by: |\\.\\.\\. \\d).*");

  private Traces() {}

  static void follow(Row row, Focus focus) {
    Failure test = focus.test();
    if (!test.isListed()) {
      return;
    }
    test.reaches(row.number());
    if (focus.isIn(MESSAGE) && !NO_MESSAGE.fits(row)) {
      test.adds(row.number(), row.text());
      return;
    }
    focus.turnTo(TRACE);
    if (test.entry().getFileLine() == 0) {
      locate(test, row.text());
    }
  }

  /** Takes the first frame that is the test's own, and not a library's. */
  private static void locate(Failure test, String frame) {
    Matcher java = JAVA.in(frame);
    if (java != null) {
      String file = java.group(3);
      if (test.name().contains(file.substring(0, file.indexOf('.')))) {
        test.at(file, Form.number(java.group(4)));
      }
      return;
    }
    Matcher script = SCRIPT.in(frame);
    if (script == null || frame.contains("node_modules") || frame.contains("node:")) {
      return;
    }
    String file = script.group(1);
    if (test.file().isEmpty()) {
      test.at(file, Form.number(script.group(2)));
    } else if (file.endsWith(test.file()) || test.file().endsWith(file)) {
      test.at(test.file(), Form.number(script.group(2)));
    }
  }
}
