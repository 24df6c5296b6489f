package dev.faultline.diagnosis.tests;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.regex.Matcher;
import java.util.stream.Collectors;

/** dotnet test, on VSTest or Microsoft.Testing.Platform. */
final class Dotnet extends Runner {
  private static final String NAME = "dotnet name";

  private static final Form VSTEST = new Form("", "(?:Failed|X) +(.+?)(?: \\[[<\\d][\\w .<]*])?");
  private static final Form PLATFORM =
      new Form("s)", "failed ([\\w.+]+(?: ?\\(.*\\))?) \\(\\d[\\dhms ]*s\\)");
  private static final Form FRAME =
      new Form("at ", "at ([\\w.+]+)\\.(\\w+)\\(.*?\\)(?: in (.+):(?:line )?(\\d+))?");
  private static final Form TOTAL =
      new Form("! ", "(?:Failed|Passed)! +- Failed: .*Total: +(\\d+).*");

  Dotnet(Memory memory) {
    super(memory, "dotnet", "Failed", "X ", "failed ", "Passed!");
  }

  @Override
  boolean read(Row row) {
    Matcher line;
    if ((line = TOTAL.in(row)) != null) {
      return endRun(Form.number(line.group(1)));
    }
    if ((line = PLATFORM.in(row)) != null) {
      return begin(line.group(1), row.number(), row);
    }
    if ((row.startsWith("Failed ") || row.startsWith("X ")) && (line = VSTEST.in(row)) != null) {
      // Many tools begin a line so, and only the next one tells.
      notes.put(NAME, line.group(1));
      if (focus.runnerAt(row.number()) == null || focus.runnerAt(row.number()) == this) {
        focus.follow(this, NAME, Failure.UNLISTED, row, 1);
      }
    }
    return false;
  }

  /** NUnit and MSTest give only the method, which several classes may have. */
  private boolean begin(String name, long line, Row row) {
    String method = methodOf(name);
    Failure test =
        method.contains(".")
            ? ledger.failed(this, "", name, line)
            : ledger.heading(this, name, line);
    test.selectedBy(method.matches("[\\w.+]+") ? method : "");
    focus.follow(this, Traces.MESSAGE, test, row, DETAIL_LINES);
    return true;
  }

  @Override
  boolean follow(Row row) {
    if (focus.isIn(NAME)) {
      focus.release();
      return row.is("Error Message:") && begin(notes.take(NAME), row.number() - 1, row);
    }
    if (read(row) || focus.isIn(NAME)) {
      return true;
    }
    Failure test = focus.test();
    test.reaches(row.number());
    Matcher frame = FRAME.in(row);
    if (frame != null && ("." + methodOf(test.name())).endsWith("." + frame.group(2))) {
      test.at(requireNonNullElse(frame.group(3), ""), Form.number(frame.group(4)));
      test.selectedBy(frame.group(1) + "." + frame.group(2));
      ledger.rename(this, test, test.scope().isEmpty() ? "" : frame.group(1), test.name());
      focus.release();
    } else if (frame != null || row.is("Stack Trace:")) {
      focus.turnTo("trace");
    } else if (focus.isIn(Traces.MESSAGE)) {
      test.adds(row.number(), row.text());
    }
    return false;
  }

  private static String methodOf(String name) {
    return name.split("\\(", 2)[0].strip();
  }

  @Override
  String identity(Failure test) {
    return test.scope().contains(" ") ? test.name() : test.scope() + "." + test.name();
  }

  @Override
  List<String> rerun(List<Failure> tests) {
    String filter =
        tests.stream()
            .map(test -> "FullyQualifiedName~" + test.selector())
            .distinct()
            .collect(Collectors.joining("|"));
    return List.of("dotnet test --filter " + Shell.word(filter));
  }
}
