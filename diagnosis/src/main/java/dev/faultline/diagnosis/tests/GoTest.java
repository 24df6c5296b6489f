package dev.faultline.diagnosis.tests;

import dev.faultline.schemas.state.Fate;
import java.util.List;
import java.util.regex.Matcher;
import java.util.stream.Collectors;

/** go test and gotestsum. A test's package is named only after all of the package's tests. */
final class GoTest extends Runner {
  private static final String CURRENT = "go test";
  private static final String RUNNING = "running";
  private static final String TIMED_OUT = "go timeout";

  private static final Form RESULT =
      new Form("--- ", "--- (FAIL|PASS|SKIP): (\\S+) \\([\\d.]+ ?s\\w*\\)");
  private static final Form SUMMED_UP = new Form("=== FAIL: ", "=== FAIL: (\\S+) (\\S+) \\(.*");
  private static final Form RERUN = new Form("(re-run ", "PASS \\S*?\\.(Test\\S*) \\(re-run .*");
  private static final Form PACKAGE =
      new Form("", "(FAIL|ok)\\s+([^\\s\\[]+)\\s+(?:[\\d.]+s|\\(cached\\))(.*)");
  private static final Form LOGGED = new Form(".go:", "([\\w.-]+\\.go):(\\d+):(.*)");
  private static final Form UNFINISHED =
      new Form(" (", "((?:Test|Example|Fuzz)\\S*) \\([\\w.]+\\)");

  GoTest(Memory memory) {
    super(memory, "go", "=== RUN", "=== CONT", "=== NAME", "ok  ", "panic: test timed out");
  }

  @Override
  boolean read(Row row) {
    Matcher line;
    if (row.startsWith("=== RUN ") || row.startsWith("=== CONT ") || row.startsWith("=== NAME ")) {
      notes.put(CURRENT, row.text().substring("=== CONT".length()).strip());
      focus.follow(this, RUNNING, Failure.UNLISTED, row, SECTION_LINES);
    } else if ((line = RESULT.in(row)) != null) {
      result(line.group(1), line.group(2), row);
    } else if ((line = SUMMED_UP.in(row)) != null) {
      String name = line.group(2);
      if (!ledger.first(this, test -> test.name().equals(name)).isListed()) {
        result("FAIL", name, row);
      }
    } else if ((line = RERUN.in(row)) != null) {
      ledger.flaky(this, unsettled(), line.group(1), row.number());
    } else if (row.startsWith("panic: test timed out")) {
      notes.put(TIMED_OUT, row.text());
      focus.follow(this, TIMED_OUT, Failure.UNLISTED, row, DETAIL_LINES);
    } else if ((row.startsWith("ok") || row.startsWith("FAIL"))
        && (line = PACKAGE.in(row)) != null) {
      endPackage(line.group(2), line.group(1).equals("ok") && !line.group(3).contains("no tests"));
    } else {
      return false;
    }
    return true;
  }

  @Override
  boolean follow(Row row) {
    Matcher unfinished = focus.isIn(TIMED_OUT) ? UNFINISHED.in(row) : null;
    if (unfinished != null) {
      fail(unsettled(), unfinished.group(1), row).says(row.number(), notes.get(TIMED_OUT));
      return true;
    }
    if (read(row)) {
      return true;
    }
    if (focus.isIn(RUNNING)) {
      return output(notes.get(CURRENT), row.text(), row);
    }
    // Without -v, what a test logged follows its result.
    String name = focus.test().name();
    if (!output(name, row.text(), row)) {
      return false;
    }
    if (row.startsWith("panic: ") && focus.test().hasMessage()) {
      notes.drop(name);
    } else if (focus.test().isListed()) {
      focus.test().entry().setMessage("");
      notes.deliver(name, focus.test()).reaches(row.number());
    }
    return true;
  }

  /** Holds a test's last words, since a log and an error look alike, and errors come late. */
  boolean output(String test, String text, Row row) {
    Matcher logged = LOGGED.in(text);
    if (logged != null) {
      notes.hold(
          test, row.number(), logged.group(1), Form.number(logged.group(2)), logged.group(3));
      return true;
    }
    boolean testify = text.startsWith("Error: ") && text.contains("\t");
    if (testify || text.startsWith("panic: ")) {
      notes.hold(test, row.number(), "", 0, testify ? text.substring("Error:".length()) : text);
      return true;
    }
    return false;
  }

  private void result(String word, String name, Row row) {
    if (word.equals("FAIL")) {
      focus.follow(
          this, "failed", notes.deliver(name, fail(unsettled(), name, row)), row, DETAIL_LINES);
    } else {
      notes.drop(name);
      focus.follow(this, "passed", Failure.UNLISTED, row, 0);
    }
  }

  /** A parent fails with its subtests, before or after them, and is not counted. */
  Failure fail(String scope, String name, Row row) {
    for (int slash = name.indexOf('/'); slash > 0; slash = name.indexOf('/', slash + 1)) {
      String parent = name.substring(0, slash);
      notes.put("go parent " + scope + parent, "yes");
      ledger.remove(this, scope, parent);
    }
    boolean isParent =
        !notes.take("go parent " + scope + name).isEmpty()
            || ledger
                .first(this, t -> t.scope().equals(scope) && t.name().startsWith(name + "/"))
                .isListed();
    return isParent ? Failure.UNLISTED : failed(scope, name, row).selectedBy(name);
  }

  private void endPackage(String path, boolean passed) {
    String unsettled = unsettled();
    for (Failure test : ledger.all(this, test -> test.scope().equals(unsettled))) {
      ledger.rename(this, test, path, test.name());
    }
    if (passed) {
      ledger
          .all(this, test -> test.scope().equals(path))
          .forEach(test -> ledger.passed(this, path, test.name(), Fate.PASSED_LATER));
    }
    // The others may not have run, if one panicked.
    endRun(unsettled, 0);
  }

  private String unsettled() {
    return "#" + ledger.run();
  }

  private static String packageOf(Failure test) {
    return test.scope().startsWith("#") ? "" : test.scope();
  }

  @Override
  String identity(Failure test) {
    return packageOf(test) + "." + test.name();
  }

  @Override
  List<String> rerun(List<Failure> tests) {
    return Shell.each(tests, GoTest::packageOf, GoTest::command);
  }

  private static String command(List<Failure> tests) {
    String pattern =
        tests.stream()
            .map(test -> "^" + Shell.literal(test.name()).replace("/", "$/^") + "$")
            .collect(Collectors.joining("|"));
    String path = Shell.words(tests, GoTest::packageOf);
    return "go test " + (path.isEmpty() ? "./..." : path) + " -run " + Shell.word(pattern);
  }
}
