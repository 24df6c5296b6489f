package dev.faultline.diagnosis.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.faultline.diagnosis.baseline.Baseline;
import dev.faultline.diagnosis.rules.RuleSet;
import dev.faultline.testkit.Checkout;
import java.util.List;

/** Reads logs with a small, fixed set of rules. */
final class Logs {
  static final RuleSet RULES = RuleSet.load(List.of(Checkout.resolve("diagnosis/src/test/rules")));
  static final String ERROR = "a.c:1: error: bad";

  private Logs() {}

  static LogFold fold(RuleSet rules, byte[] log) {
    var fold = new LogFold(rules);
    fold.accept(log, 0, log.length);
    return fold;
  }

  static LogFindings read(String... lines) {
    return fold(RULES, String.join("\n", lines).getBytes(UTF_8)).findings(Baseline.NONE);
  }

  static Cause best(String... lines) {
    return read(lines).causes().get(0);
  }

  /** Returns harmless lines, to stand among others. */
  static String filler(int lines) {
    return "working\n".repeat(lines).strip();
  }
}
