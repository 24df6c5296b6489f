package dev.faultline.diagnosis.reports;

import dev.faultline.common.Hashes;
import dev.faultline.schemas.ReportedTest;
import dev.faultline.schemas.TestReports;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** Gathers a report's results, in which a test that was run again may stand several times. */
final class Cases {
  /** Past so many failures, a repeated one is counted again. */
  private static final int MAX_KNOWN = 50_000;

  private final Set<String> failed = new HashSet<>();
  private final Map<String, ReportedTest> listed = new LinkedHashMap<>();
  private final List<ReportedTest> flaky = new ArrayList<>();
  private final Map<String, ReportedTest> passedLater = new LinkedHashMap<>();
  private int beyond;
  private boolean retries;

  /** The key tells the test from all others in the report. */
  void failed(String key, ReportedTest test) {
    String id = Hashes.id(key);
    passedLater.remove(id);
    if (failed.size() >= MAX_KNOWN) {
      beyond++;
    } else if (!failed.add(id)) {
      retries = true;
    } else if (listed.size() < ReportReader.MAX_LISTED) {
      listed.put(id, test);
    }
  }

  void passed(String key) {
    String id = listed.isEmpty() ? "" : Hashes.id(key);
    ReportedTest test = listed.get(id);
    if (test != null && passedLater.size() < ReportReader.MAX_LISTED) {
      withdraw(key);
      passedLater.put(id, test);
    }
  }

  void flaky(ReportedTest test) {
    if (flaky.size() < ReportReader.MAX_LISTED) {
      flaky.add(test);
    }
  }

  /** Takes back the failure of a test that has turned out to be a parent. */
  void withdraw(String key) {
    String id = Hashes.id(key);
    failed.remove(id);
    listed.remove(id);
  }

  Collection<ReportedTest> listed() {
    return listed.values();
  }

  /** A test that failed twice shows that the runner tries again. */
  TestReports reports() {
    if (retries) {
      passedLater.values().forEach(this::flaky);
      passedLater.clear();
    }
    return new TestReports(
        1,
        failed.size() + beyond,
        List.copyOf(listed.values()),
        flaky,
        List.copyOf(passedLater.values()),
        List.of());
  }
}
