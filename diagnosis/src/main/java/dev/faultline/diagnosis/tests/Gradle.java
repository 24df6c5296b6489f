package dev.faultline.diagnosis.tests;

import dev.faultline.diagnosis.text.Line;
import dev.faultline.schemas.state.Fate;
import java.util.List;
import java.util.regex.Matcher;
import java.util.stream.Collectors;

/** Gradle's test tasks. */
final class Gradle extends Runner {
  private static final String TASK = "gradle task";
  private static final Form RESULT = new Form(" > ", "([^\\s>\\[].* > .+) (FAILED|PASSED)");
  private static final Form TASK_LINE = new Form("> Task :", "> Task (:\\S+).*");
  private static final Form SHORT_TRACE = new Form(" at ", "(\\S+) at (\\w+\\.\\w+):(\\d+)");

  Gradle(Memory memory) {
    super(memory, "gradle", "> Task :");
  }

  @Override
  boolean read(Row row) {
    Matcher task = TASK_LINE.in(row);
    if (task != null) {
      notes.put(TASK, task.group(1));
      return true;
    }
    Matcher result = RESULT.in(row);
    if (result == null) {
      return false;
    }
    String name = result.group(1).strip();
    if (result.group(2).equals("PASSED")) {
      // Without its task, it may be the same test of another variant.
      ledger.passed(
          this, notes.get(TASK), name, notes.get(TASK).isEmpty() ? Fate.PASSED_LATER : Fate.FLAKY);
      return true;
    }
    return expectDetails(failed(notes.get(TASK), name, row).selectedBy(filter(name)), row);
  }

  @Override
  boolean follow(Row row) {
    Matcher trace = SHORT_TRACE.in(row);
    if (row.indent() < 4) {
      focus.release();
    } else if (trace != null) {
      focus
          .test()
          .says(row.number(), trace.group(1))
          .at(trace.group(2), Form.number(trace.group(3)));
    } else {
      Traces.follow(row, focus);
    }
    return false;
  }

  @Override
  boolean mayPass(Line line) {
    return line.endsWith(" PASSED");
  }

  /** A display name cannot be asked for, so such a test is run with its class. */
  private static String filter(String name) {
    var filter = new StringBuilder();
    for (String part : name.split(" > ", -1)) {
      String method = part.split("[(\\[]", 2)[0];
      if (part.matches("[\\w.$]+") && (filter.isEmpty() || !name.endsWith(" > " + part))) {
        filter.append(filter.isEmpty() ? "" : "$").append(part);
      } else if (!part.startsWith("Gradle ")) {
        boolean named = method.matches("[\\w$]+") || (part.endsWith("()") && !method.contains("*"));
        return filter.isEmpty() || !named ? filter.toString() : filter + "." + method;
      }
    }
    return filter.toString();
  }

  @Override
  List<String> rerun(List<Failure> tests) {
    return Shell.each(
        tests,
        Failure::scope,
        some ->
            "./gradlew "
                + (some.get(0).scope().isEmpty() ? "test" : Shell.word(some.get(0).scope()))
                + some.stream()
                    .map(test -> " --tests " + Shell.word(test.selector()))
                    .distinct()
                    .collect(Collectors.joining()));
  }
}
