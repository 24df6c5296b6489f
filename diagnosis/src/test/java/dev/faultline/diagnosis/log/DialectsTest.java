package dev.faultline.diagnosis.log;

import static dev.faultline.diagnosis.log.Logs.ERROR;
import static dev.faultline.diagnosis.log.Logs.best;
import static dev.faultline.diagnosis.log.Logs.read;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.faultline.diagnosis.baseline.Baseline;
import dev.faultline.schemas.LogLine;
import java.time.Instant;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DialectsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "%s\r",
        "\033[1m\033[38;5;9m%s\033(B\033[m\033[K",
        "\033]8;;file:///a.c\033\\%s\033]8;;\007",
        " 10%%\r 20%%\r\033[2K%s",
        "%s\r 30%% done",
        "\0\0\0%s",
        "\ufeff2025-07-04T14:32:10.1922082Z %s",
        "2025-07-04T14:32:10.1922082Z ##[error]%s",
        "2025-07-04T14:32:10.192208Z 01E %s",
        "2025-07-04T14:32:10.192208Z 00O+%s",
        "2025-07-04T16:32:10.192208123+02:00 stderr F %s",
        "[2025-07-04T14:32:10.192Z] %s",
        "14:32:10  %s",
        "\033[8mha:////4Mq9AAAA\033[0m%s",
        "\033_bk;t=1751639530192\007%s",
        "[14:32:10]W:\t [Step 1/3] %s",
        "#12 3.456 %s",
        "2025-07-04T14:32:10.1922082Z #12 3.456 %s",
        "{\"log\":\"\\u001b[31m%s\\r\\n\",\"stream\":\"stderr\",\"time\":\"2025-07-04T14:32:10.1Z\"}",
        "packages/web build: %s",
        "builder-1  | %s",
        "     [exec] %s",
        "npm ERR! %s",
        "[pod/build-7/main] 2025-07-04T14:32:10.192208123Z %s",
        "Jul  4 14:32:10.123456 ci-7 build.sh[4711]: %s",
        "Jul 04 14:32:10 build.sh[4711]: %s",
        "Fri 2025-07-04 14:32:10 CEST ci-7 build.service[7]: %s",
        "2025-07-04T14:32:10+0000 ci-7 bash[4711]: %s",
        "[  812.345678] ci-7 bash[4711]: %s",
        "1751639530.192208 ci-7 bash[4711]: %s",
        "Jul 04 14:32:10 %s",
        "2025-07-04 14:32:10,123 [ERROR] %s",
        "2025-07-04 14:32:10.123 | INFO     | %s",
        "2025/07/04 14:32:10 INFO runner: %s",
        "14:32:10.123 [main] INFO  ci.Runner - %s",
        "[task 2025-07-04T14:32:10.192Z] 14:32:10     INFO - %s",
        "14:32:10 BIOCONDA INFO %s",
        "[INFO] 2025-07-04 14:32:10 %s",
        "[2025-07-04T14:32:10Z INFO  runner::job] %s",
        "I0704 14:32:10.192208   71 run.go:12] %s",
        "[2025-07-04, 14:32:10 UTC] {subprocess.py:93} INFO - %s",
        "2025-07-04T14:32:10.192208123Z stdout F 2025-07-04 14:32:10 INFO #12 3.456 %s"
      })
  void findsTheSameLineInEveryDialect(String dialect) {
    Cause cause = best(dialect.formatted("start"), dialect.formatted(ERROR), "end");
    assertThat(cause.line()).isEqualTo(new LogLine(2L, ERROR));
    assertThat(cause.signature()).isEqualTo(best(ERROR).signature());
  }

  @Test
  void aLoggersPrefixOnOnlySomeLinesIsTheirText() {
    String logged = "2025-07-04 14:32:10,123 INFO cannot reach the cache";

    assertThat(read("a", "b", "c", "d", logged).tail()).contains(new LogLine(5L, logged));
    assertThat(read("-- Logs begin --", logged).tail())
        .contains(new LogLine(2L, "cannot reach the cache"));
  }

  @Test
  void mavensOwnLevelsAndTheHostsOwnLinesStay() {
    assertThat(read("14:32:10 [INFO] Scanning for projects...", "14:32:11 [INFO] a").tail())
        .contains(new LogLine(2L, "[INFO] a"));
    String hosts = "Jul 04 14:32:10 ci-7 systemd[1]: Started build.service.";
    assertThat(read(hosts, "Jul 04 14:32:10 make[1]: b").tail())
        .containsExactly(new LogLine(1L, hosts), new LogLine(2L, "make[1]: b"));
  }

  @Test
  void aWrappersPrefixIsStillKnownAfterTheStateIsSaved() {
    byte[] log = "14:32:10,1 INFO  [ci] a\r5%\n14:32:10,1 ERROR [ci]  b\n".getBytes(ISO_8859_1);
    var fold = new LogFold(Logs.RULES);
    for (int at = 0; at < log.length; at++) {
      fold = LogFold.restore(Logs.RULES, fold.save());
      fold.accept(log, at, 1);
    }

    assertThat(fold.findings(Baseline.NONE))
        .isEqualTo(Logs.fold(Logs.RULES, log).findings(Baseline.NONE));
    assertThat(fold.findings(Baseline.NONE).tail()).contains(new LogLine(2L, " b"));
  }

  @Test
  void keepsTheFirstAndLastTime() {
    LogFindings findings =
        read("2025-07-04T16:00:00+02:00 stdout F a", "[2025-07-04T15:00:00.000Z] b", "c");
    assertThat(findings.firstTime()).isEqualTo(Instant.parse("2025-07-04T14:00:00Z"));
    assertThat(findings.lastTime()).isEqualTo(Instant.parse("2025-07-04T15:00:00Z"));
  }

  @Test
  void anEscapeCodeThatNeverEndsCostsOnlyItsLine() {
    assertThat(best("\033]0;title", ERROR).line().getNumber()).isEqualTo(2);
  }

  @Test
  void invalidBytesDoNotHideTheError() {
    byte[] log = ("\u00ff\u00c3\n" + ERROR + " \u00e9").getBytes(ISO_8859_1);
    assertThat(Logs.fold(Logs.RULES, log).findings(Baseline.NONE).causes().get(0).line())
        .isEqualTo(new LogLine(2L, ERROR + " \ufffd"));
  }

  @Test
  void bothEndsOfAHugeLineAreRead() {
    String dots = ".".repeat(1 << 20);
    assertThat(best(ERROR + dots).ruleId()).isEqualTo("compile");
    assertThat(best(dots + "No space left on device").ruleId()).isEqualTo("disk");
  }

  @Test
  void lineNumbersStayRightAcrossAGap() {
    LogFold fold = Logs.fold(Logs.RULES, "one\ntw".getBytes(ISO_8859_1));
    fold.skip(100);
    fold.accept(("rest\n" + ERROR).getBytes(ISO_8859_1), 0, 5 + ERROR.length());
    assertThat(fold.findings(Baseline.NONE).causes().get(0).line().getNumber()).isEqualTo(103);
  }
}
