package dev.faultline.diagnosis.tests;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.stream.Stream;

/** The Test Anything Protocol, as Perl, prove, Bats, tape and Node.js print it. */
final class Tap extends Runner {
  private static final String DEPTH = "tap depth";
  private static final String SOURCE = "tap source";

  private static final Form NOT_OK =
      new Form("not ok", "not ok(?: (\\d+)(?: -)?| -|$)(?: (.*?))??(?: ?# (.*))?");
  private static final Form DIAGNOSED =
      new Form("Failed test", "# +Failed test(?: '(.*)'| (at .*))?");
  private static final Form PLACE =
      new Form(
          "",
          "(?:# +)?(?:Failed test )?(?:at (\\S+) line |\\(?in test file (\\S+), line |location: '(\\S+?):)(\\d+).*");
  private static final Form FIELD =
      new Form(": ", "(?:error|message|expected|actual): +(?![|>])'?(.*?)'?");

  Tap(Memory memory) {
    super(memory, "tap");
  }

  @Override
  boolean read(Row row) {
    Matcher line;
    if (row.is("Result: FAIL")) {
      notes.take(SOURCE);
    } else if (!notes.get(SOURCE).equals("comments") && (line = NOT_OK.in(row)) != null) {
      String directive = requireNonNullElse(line.group(3), "").toUpperCase(Locale.ROOT);
      notes.put(SOURCE, "results");
      if (directive.startsWith("TODO") || directive.startsWith("SKIP")) {
        focus.release();
      } else {
        fail(requireNonNullElse(line.group(2), ""), requireNonNullElse(line.group(1), ""), row);
      }
    } else if (!notes.get(SOURCE).equals("results") && (line = DIAGNOSED.in(row)) != null) {
      // prove shows these comments before the results, and without -v nothing else.
      notes.put(SOURCE, "comments");
      fail(requireNonNullElse(line.group(1), requireNonNullElse(line.group(2), "")), "", row);
      detail(row);
    } else {
      return false;
    }
    return true;
  }

  /** Subtests come before their parent, and are indented further. */
  private void fail(String title, String number, Row row) {
    boolean isParent = Form.number(notes.get(DEPTH)) > row.indent();
    notes.put(DEPTH, String.valueOf(row.indent()));
    Failure test = Failure.UNLISTED;
    if (isParent) {
      for (Failure part : ledger.all(this, other -> depthOf(other) > row.indent())) {
        String scope = row.indent() + " " + part.entry().getLine();
        ledger.rename(this, part, scope, title + " > " + part.name());
      }
    } else {
      boolean taken =
          ledger.first(this, o -> o.name().equals(title) && depthOf(o) == row.indent()).isListed();
      String name = title.isBlank() || taken ? (title + " #" + number).strip() : title;
      test = failed(row.indent() + " " + row.number(), name, row).selectedBy(title);
    }
    focus.follow(this, "details", test, row, DETAIL_LINES);
  }

  private static int depthOf(Failure test) {
    return Form.number(test.scope().split(" ", 2)[0]);
  }

  @Override
  boolean follow(Row row) {
    if (read(row)) {
      return true;
    }
    if (row.startsWith("ok ")
        || row.startsWith("1..")
        || row.is("...")
        || row.startsWith("# Looks like")
        || row.startsWith("# Subtest")) {
      focus.release();
    } else {
      detail(row);
    }
    return false;
  }

  private void detail(Row row) {
    Failure test = focus.test();
    test.reaches(row.number());
    Matcher line;
    if ((line = PLACE.in(row)) != null) {
      String file =
          Stream.of(line.group(1), line.group(2), line.group(3))
              .filter(Objects::nonNull)
              .findFirst()
              .orElse("");
      test.at(file, Form.number(line.group(4)));
    } else if (focus.isIn("block")) {
      test.says(row.number(), row.text());
      focus.turnTo("told");
    } else if (row.is("error: |-") || row.is("message: |-")) {
      focus.turnTo("block");
    } else if ((line = FIELD.in(row)) != null && !focus.isIn("told")) {
      boolean whole = row.startsWith("error") || row.startsWith("message");
      test.adds(row.number(), whole ? line.group(1) : row.text());
      focus.turnTo(whole ? "told" : "details");
    } else if (row.startsWith("#") && !DIAGNOSED.fits(row)) {
      test.adds(row.number(), row.text().substring(1).strip());
    }
  }

  @Override
  String identity(Failure test) {
    return test.file().substring(test.file().lastIndexOf('/') + 1) + " " + test.name();
  }

  /** The protocol does not say who speaks it, but the files' names do. Perl runs whole files. */
  @Override
  List<String> rerun(List<Failure> tests) {
    List<String> commands =
        Shell.each(
            tests, test -> test.file().substring(test.file().lastIndexOf('.') + 1), Tap::command);
    return commands.stream().filter(command -> !command.isEmpty()).toList();
  }

  private static String command(List<Failure> tests) {
    String file = tests.get(0).file();
    String files = Shell.words(tests, Failure::file);
    String names = Shell.word("^" + Shell.anyOf(tests, Failure::selector) + "$");
    if (file.endsWith(".t")) {
      return "prove " + files;
    } else if (file.endsWith(".bats")) {
      return "bats --filter " + names + " " + files;
    }
    return file.matches(".*\\.[cm]?[jt]s")
        ? "node --test --test-name-pattern=" + names + " " + files
        : "";
  }
}
