package dev.faultline.diagnosis.reports;

import dev.faultline.schemas.ReportedTest;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLStreamException;

/** Visual Studio's TRX, as dotnet test writes it. */
final class TrxReport {
  private static final Set<String> FAILING = Set.of("Failed", "Error", "Timeout");
  private static final Pattern PLACE =
      Pattern.compile("\\) \\w+ ([^\r\n]{1,400}):\\S{1,10} (\\d{1,8})");
  private static final int MAX_CLASSES = 20_000;

  private final Elements xml;
  private final Cases cases;

  /** Each test's class and method by its id. They are defined before or after the results. */
  private final Map<String, String> methods = new HashMap<>();

  private final Set<String> wanted = new HashSet<>();

  TrxReport(Elements xml, Cases cases) {
    this.xml = xml;
    this.cases = cases;
  }

  void read() throws XMLStreamException {
    String defined = "";
    while (xml.nextIn(1)) {
      switch (xml.name()) {
        case "UnitTestResult" -> result();
        case "UnitTest" -> defined = xml.attribute("id");
        case "TestMethod" -> define(defined);
        default -> {}
      }
    }
    cases.listed().forEach(this::qualify);
  }

  private void define(String id) {
    String owner = xml.attribute("className").split(",", 2)[0];
    String method = xml.attribute("name").split("\\(", 2)[0];
    String full = method.startsWith(owner) ? method : owner + "." + method;
    if (wanted.contains(id)
        || (methods.size() < MAX_CLASSES && id.length() + full.length() < 300)) {
      methods.put(id, full);
    }
  }

  /** Returns whether it failed. One with rows of data fails with them, and is not counted. */
  private boolean result() throws XMLStreamException {
    String id = xml.attribute("testId");
    String title = xml.attribute("testName");
    String run = xml.attribute("executionId") + " " + xml.attribute("dataRowInfo");
    boolean failed = FAILING.contains(xml.attribute("outcome"));
    var test = new ReportedTest(title, title, "", "", 0, "dotnet", id);
    boolean isParent = false;
    for (int depth = xml.depth(); xml.nextIn(depth); ) {
      switch (xml.name()) {
        case "UnitTestResult" -> isParent |= result();
        case "Message" -> test.setMessage(xml.text());
        case "StackTrace" -> locate(test, xml.text());
        default -> {}
      }
    }
    if (failed && !isParent) {
      cases.failed(id + " " + run + " " + title, test);
      if (cases.listed().contains(test)) {
        wanted.add(id);
      }
    }
    return failed;
  }

  /** The test's own frame is the last that has a file. */
  private static void locate(ReportedTest test, String trace) {
    for (Matcher place = PLACE.matcher(trace); place.find(); ) {
      test.setFile(place.group(1));
      test.setFileLine(Integer.parseInt(place.group(2)));
    }
  }

  /** Until now the selector has held the test's id. */
  private void qualify(ReportedTest test) {
    String method = methods.getOrDefault(test.getSelector(), "");
    String owner = method.substring(0, method.lastIndexOf('.') + 1);
    test.setSelector(method.matches("[\\w.+]+") ? method : "");
    test.setName(test.getTitle().startsWith(owner) ? test.getTitle() : owner + test.getTitle());
  }
}
