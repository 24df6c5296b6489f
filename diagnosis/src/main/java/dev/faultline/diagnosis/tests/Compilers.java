package dev.faultline.diagnosis.tests;

import java.util.List;
import java.util.regex.Matcher;

/** Lists each file that a compiler found an error in, with the first such error. */
final class Compilers extends Runner {
  private static final String RUST = "rustc error";
  private static final String FILE =
      "(?:file://)?((?:[A-Z]:)?[^\\s:(\\[][^:(]*?\\.(?!pyi?:)[\\w+]{1,6})";

  /** Each gives the file, its line and the message. */
  private static final List<Form> ERRORS =
      List.of(
          new Form("error", FILE + ":(\\d+)(?::\\d+)?(?::| -) (?:fatal )?error:? (?!-\\[)(.+)"),
          new Form(
              "error",
              FILE + "\\((\\d+)[,\\d]*\\) ?: (?:fatal )?error:? (.+?)(?: \\[\\S+proj\\S*])?"),
          new Form(
              ":[", "\\[ERROR] " + FILE + ":\\[(\\d+)[,\\d]*] (?!\\[?warning)(?:error: )?(.+)"),
          new Form("[error] ", "\\[error] " + FILE + ":(\\d+):(?:\\d+:)? (.+)"),
          new Form("e: ", "e: " + FILE + ":(?: \\()?(\\d+)[:, ]+\\d+(?:\\):)? (.+)"));

  private static final Form RUST_PLACE = new Form("--> ", "--> (.+?):(\\d+):\\d+");
  private static final Form GO_PACKAGE = new Form("# ", "# [\\w./-]+(?: \\[\\S+])?");
  private static final Form GO_ERROR = new Form(".go:", "(\\S+\\.go):(\\d+):\\d+: (.+)");

  Compilers(Memory memory) {
    super(memory, "compiler", "error[", "error: ", "# ");
  }

  @Override
  boolean read(Row row) {
    boolean idle = focus.runnerAt(row.number()) == null || focus.runnerAt(row.number()) == this;
    if (row.startsWith("error[") || row.startsWith("error: ")) {
      if (idle) {
        notes.put(RUST, row.text());
        focus.follow(this, RUST, Failure.UNLISTED, row, 1);
      }
      return true;
    }
    if (idle
        && (row.text().lastIndexOf(' ') == 1 || row.text().endsWith(".test]"))
        && GO_PACKAGE.fits(row)) {
      focus.follow(this, "go", Failure.UNLISTED, row, 1);
      return true;
    }
    for (Form form : ERRORS) {
      Matcher error = form.in(row);
      if (error != null && !error.group(1).contains("] ")) {
        add(error, error.group(3), row.number());
        return true;
      }
    }
    return false;
  }

  @Override
  boolean follow(Row row) {
    Matcher place = focus.isIn(RUST) ? RUST_PLACE.in(row) : GO_ERROR.in(row);
    if (place != null && focus.isIn(RUST)) {
      add(place, notes.take(RUST).replaceFirst("^error: ", ""), row.number() - 1);
    } else if (place != null) {
      add(place, place.group(3), row.number());
      focus.follow(this, "go", Failure.UNLISTED, row, 4);
    }
    return place != null;
  }

  private void add(Matcher place, String message, long line) {
    String file = place.group(1).replaceFirst("^(?:\\d+>|##\\[error])", "");
    ledger.failed(this, "", file, line).says(line, message).at("", Form.number(place.group(2)));
  }

  @Override
  List<String> rerun(List<Failure> tests) {
    return List.of();
  }
}
