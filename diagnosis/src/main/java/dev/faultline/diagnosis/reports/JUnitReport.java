package dev.faultline.diagnosis.reports;

import dev.faultline.common.Hashes;
import dev.faultline.schemas.ReportedTest;
import java.util.HashSet;
import java.util.Set;
import javax.xml.stream.XMLStreamException;

/** JUnit XML, which has no standard: each runner fills in the same elements in its own way. */
final class JUnitReport {
  private static final int MAX_PARENTS = 10_000;

  private final Elements xml;
  private final Cases cases;
  private final Set<String> parents = new HashSet<>();
  private String suite = "";
  private String runner = "";

  JUnitReport(Elements xml, Cases cases) {
    this.xml = xml;
    this.cases = cases;
  }

  void read() throws XMLStreamException {
    do {
      if (xml.name().equals("testsuite")) {
        suite = xml.attribute("name");
        boolean surefire =
            xml.attribute("noNamespaceSchemaLocation").contains("surefire-test-report");
        runner = surefire ? "surefire" : suite.equals("pytest") ? "pytest" : "";
      } else if (xml.name().equals("testcase")) {
        testCase();
      }
    } while (xml.nextIn(1));
  }

  private void testCase() throws XMLStreamException {
    String owner = xml.attribute("classname");
    String title = xml.attribute("name");
    String file = xml.attribute("file");
    String line = xml.attribute("line");
    Set<String> results = new HashSet<>();
    String message = "";
    for (int depth = xml.depth(); xml.nextIn(depth); ) {
      String result = xml.name();
      if (result.matches("failure|error|flakyFailure|flakyError")) {
        results.add(result.startsWith("flaky") ? "flaky" : "failed");
        String stated = xml.attribute("message");
        String text = xml.text();
        message =
            !message.isEmpty()
                ? message
                : stated.isEmpty() || stated.equals("Failed") ? text : stated;
      } else if (result.equals("skipped")) {
        results.add(result);
      }
    }
    String prefix = suite + "\n" + owner + "\n";
    if (results.isEmpty()) {
      cases.passed(prefix + title);
      return;
    }
    // pytest counts lines from 0.
    int number =
        line.matches("\\d{1,8}") ? Integer.parseInt(line) + (runner.equals("pytest") ? 1 : 0) : 0;
    String name = title.contains(owner) ? title : owner + "." + title;
    var test =
        new ReportedTest(
            name.isEmpty() ? suite : name,
            title,
            message,
            file,
            number,
            runner,
            selector(owner, title, file));
    if (results.contains("failed") && !isParent(prefix, title)) {
      cases.failed(prefix + title, test);
    } else if (results.contains("flaky")) {
      cases.flaky(test);
    }
  }

  /** Go reports a test as failed when one of its subtests, such as TestTable/empty, has. */
  private boolean isParent(String prefix, String title) {
    int slash = title.startsWith("Test") && title.length() < 1000 ? title.indexOf('/') : -1;
    for (; slash > 0 && parents.size() < MAX_PARENTS; slash = title.indexOf('/', slash + 1)) {
      cases.withdraw(prefix + title.substring(0, slash));
      parents.add(Hashes.id(prefix + title.substring(0, slash)));
    }
    return parents.contains(Hashes.id(prefix + title));
  }

  private String selector(String owner, String title, String file) {
    if (runner.equals("surefire")) {
      return title.isEmpty() ? owner : owner + "#" + title.split("[(\\[{]", 2)[0];
    }
    if (!runner.equals("pytest") || owner.isEmpty()) {
      return "";
    }
    // The module and the classes are joined by dots, and only their case tells them apart.
    String[] parts = owner.split("\\.(?=[A-Z])", 2);
    String module = file.isEmpty() ? parts[0].replace('.', '/') + ".py" : file;
    return module + "::" + (parts.length > 1 ? parts[1].replace(".", "::") + "::" : "") + title;
  }
}
