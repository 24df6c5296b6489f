package dev.faultline.diagnosis.log;

import static dev.faultline.diagnosis.log.Logs.ERROR;
import static dev.faultline.diagnosis.log.Logs.best;
import static dev.faultline.diagnosis.log.Logs.filler;
import static dev.faultline.diagnosis.log.Logs.read;
import static org.assertj.core.api.Assertions.assertThat;

import dev.faultline.schemas.Advice;
import dev.faultline.schemas.Confidence;
import dev.faultline.schemas.LogLine;
import dev.faultline.schemas.Parallelism;
import dev.faultline.schemas.Result;
import org.junit.jupiter.api.Test;

class RankingTest {
  private static final String ECHO = "make: *** [all] Error 2";

  @Test
  void aFloodIsItsFirstLineAndACount() {
    Cause cause = best("start", ERROR, "b.c:2: error: worse\n".repeat(9_999) + ECHO);
    assertThat(cause.line()).isEqualTo(new LogLine(2L, ERROR));
    assertThat(cause.occurrences()).isEqualTo(10_000);
    assertThat(cause.sourceFile()).isEqualTo("a.c");
  }

  @Test
  void theFirstOfManyFailedStepsIsNamed() {
    var log = new StringBuilder();
    for (int i = 1; i <= 50; i++) {
      log.append("[%d/99] Building C object f%d.o\nFAILED: f%d.o\n%s\n".formatted(i, i, i, ERROR));
    }
    assertThat(best(log.toString()).target()).isEqualTo("f1.o");
  }

  @Test
  void theEnvironmentBeatsTheErrorsThatItCaused() {
    assertThat(best(ERROR, "as: No space left on device", ECHO).category()).isEqualTo("disk_full");
  }

  @Test
  void aStackTraceDoesNotHideTheCauseAboveIt() {
    String trace = "  at a.B.c(B.java:1)\n".repeat(60);
    assertThat(best("Connection refused", trace + "Error: cannot go on").ruleId())
        .isEqualTo("refused");
  }

  @Test
  void aRefusedConnectionCountsBesideAFailingTestButNotFarFromIt() {
    assertThat(best("--- FAIL: TestA", "Connection refused", filler(99)).ruleId())
        .isEqualTo("refused");
    assertThat(best("Connection refused", filler(99), "--- FAIL: TestA").ruleId())
        .isEqualTo("test");
  }

  @Test
  void aRecoveryClearsChatterButNoFailure() {
    assertThat(read("Connection refused", "suite passed").causes()).isEmpty();
    assertThat(best("--- FAIL: TestA", "suite passed").ruleId()).isEqualTo("test");
    assertThat(best("Connection refused", ECHO, "suite passed").ruleId()).isEqualTo("refused");
  }

  @Test
  void aWarningCountsOnlyForTheFailureThatItExplains() {
    assertThat(best("Retrying after DNS trouble", "No package x").ruleId()).isEqualTo("dns");
    assertThat(read("Retrying after DNS trouble", ERROR).causes())
        .extracting(Cause::ruleId)
        .containsExactly("compile");
  }

  @Test
  void aSuspiciousLineBeatsAnEchoAndBothAreGuesses() {
    assertThat(read("frob: cannot open the widget", ECHO).causes())
        .extracting(cause -> cause.line().getNumber() + " " + cause.confidence())
        .containsExactly("1 GUESS", "2 GUESS");
  }

  @Test
  void aGuessPrefersTheTroubleNearestTheFailure() {
    Cause cause = best("Error: flaky mirror", filler(500), "Error: bad widget", "Error: gave up");
    assertThat(cause.line().getText()).isEqualTo("Error: bad widget");
    assertThat(cause.confidence()).isEqualTo(Confidence.GUESS);
  }

  @Test
  void harmlessMentionsOfTroubleAreNeverNamed() {
    LogFindings findings =
        read(
            "CC src/error.o",
            "cc -Werror -o fail-fast main.c",
            "12 passed, 0 failed",
            "probe failed: Connection refused",
            "  41 | puts(\"No space left on device\");",
            "+ echo No space left on device");
    assertThat(findings.causes()).isEmpty();
  }

  @Test
  void aCommandThatFailsCalmlyIsExplainedByItsLastWords() {
    Cause cause =
        best(
            "travis_time:start:1\r$ ./check",
            "README.md:21:Line longer than 80 characters.",
            "Checked 3 files",
            "The command \"./check\" exited with 1.");
    assertThat(cause.line().getNumber()).isEqualTo(2);
  }

  @Test
  void neitherAQuotedScriptNorAnIgnoredLineIsAmongTheLastWords() {
    LogFindings findings =
        read(
            "##[group]Run ./check",
            "./check || echo cannot check",
            "shell: /usr/bin/bash -e {0}",
            "##[endgroup]",
            "three files are too wide",
            "probe failed",
            "##[error]Process completed with exit code 1.",
            "Post job cleanup.");
    assertThat(findings.causes()).extracting(c -> c.line().getNumber()).containsExactly(5L);
    assertThat(findings.step()).isEqualTo("./check");
  }

  @Test
  void aLongCauseKeepsItsHeadAndItsTail() {
    String type = "std::map<int, ".repeat(50);
    Cause cause = best("a.cc:9: error: ‘class " + type + "’ has no member named ‘sise’");
    assertThat(cause.line().getText())
        .startsWith("a.cc:9: error: ‘class std::map")
        .contains("…")
        .endsWith("has no member named ‘sise’")
        .hasSizeLessThanOrEqualTo(400);
  }

  @Test
  void contextLinesSelectARuleAndFillItsAdvice() {
    assertThat(best("Failures in Cart:", "", "1) adds up").advice())
        .containsExactly(new Advice("rerun", "Run Cart."));
    assertThat(read("Failures in Cart:", filler(3), "1) adds up").causes())
        .noneMatch(cause -> cause.ruleId() != null);
    assertThat(read(ERROR, "note", "implied by -D warnings").causes())
        .extracting(cause -> cause.ruleId() + " " + cause.line().getNumber())
        .containsExactly("denied-lint 1");
  }

  @Test
  void aRuleMayPickItsLastMatch() {
    Cause cause = best("Raised: handled", "Raised: final");
    assertThat(cause.line().getNumber()).isEqualTo(2);
    assertThat(cause.occurrences()).isEqualTo(2);
  }

  @Test
  void aPassedBuildKeepsOnlyItsDeathsForTheKernelToConfirm() {
    LogFindings findings =
        read("Connection refused", "sh: line 2: 77 Killed /usr/bin/ld -o a", "ALL GOOD");
    assertThat(findings.stated()).isEqualTo(Result.SUCCESS);
    assertThat(findings.causes())
        .extracting(Cause::death)
        .containsExactly(new Death(Death.Kind.SIGKILL, "ld", 77));
  }

  @Test
  void aFindingOutlivesAnotherSuitesSuccessButYieldsToLaterOnes() {
    assertThat(best("--- FAIL: TestA", "ALL GOOD").ruleId()).isEqualTo("test");
    assertThat(best("--- FAIL: TestA", "ALL GOOD", "--- FAIL: TestB").line().getNumber())
        .isEqualTo(3);
  }

  @Test
  void whatFailedTestsPrintedDoesNotBeatThem() {
    assertThat(best("--- FAIL: TestA", filler(99), "Connection refused", ECHO).ruleId())
        .isEqualTo("test");
  }

  @Test
  void theRunnersReasonForAStopCountsAfterTheCommandsStatus() {
    Cause cause =
        best(
            ERROR,
            "##[error]Process completed with exit code 143.",
            "##[error]execution took longer than 1h");
    assertThat(cause.category()).isEqualTo("timeout");
  }

  @Test
  void laterTroubleOrWorkWithdrawsAStatementOfSuccess() {
    assertThat(read("ALL GOOD", ERROR).stated()).isEqualTo(Result.UNKNOWN);
    assertThat(read("ALL GOOD", "[1/9] Building C object a.o").stated()).isEqualTo(Result.UNKNOWN);
    assertThat(read("ALL GOOD", "GAVE UP with 3").exitCode()).isEqualTo(3);
  }

  @Test
  void theExcerptSurroundsTheCauseAndTheTailEndsTheLog() {
    LogFindings findings = read(filler(9), ERROR, filler(40));
    assertThat(findings.causes().get(0).excerpt())
        .extracting(LogLine::getNumber)
        .containsExactly(8L, 9L, 10L, 11L, 12L, 13L, 14L, 15L);
    assertThat(findings.tail()).hasSize(20).last().isEqualTo(new LogLine(50L, "working"));
  }

  @Test
  void findsTheSettingsThatBearOnMemory() {
    assertThat(read("+ java -jar x.jar -Xmx3g", "+ make -j 12"))
        .extracting(LogFindings::heapLimitBytes, LogFindings::parallelism)
        .containsExactly(3L << 30, new Parallelism("-j", 12));
    assertThat(read("MAX_JOBS=4 NODE_OPTIONS=--max-old-space-size=512", "ninja -j4"))
        .extracting(LogFindings::heapLimitBytes, LogFindings::parallelism)
        .containsExactly(512L << 20, new Parallelism("MAX_JOBS=", 4));
  }
}
