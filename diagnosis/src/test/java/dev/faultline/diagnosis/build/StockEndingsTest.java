package dev.faultline.diagnosis.build;

import static dev.faultline.diagnosis.build.Diagnosed.imported;
import static org.assertj.core.api.Assertions.assertThat;

import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** An ending that any build may have makes no group by itself. In each row, ¶ ends a line. */
class StockEndingsTest {
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '§',
      quoteCharacter = '¤',
      textBlock =
          """
          silence § §  3
          timeout's status § § 124
          SIGKILL's status § § 137
          SIGSEGV's status § § 139
          SIGTERM's status § § 143
          a shell's word § Killed § 137
          GitHub's status § ##[error]Process completed with exit code 1. § 1
          make's status § make: *** [Makefile:3: all] Error 1 § 2
          a count of failures § 2 failing § 1
          Travis' timeout § No output has been received in the last 10m0s, this potentially indicates a stalled build § 1
          Jenkins' timeout § Cancelling nested steps due to timeout¶Sending interrupt signal to process¶Timeout has been exceeded § 1
          GitLab's timeout § Terminated¶ERROR: Job failed: execution took longer than 1h0m0s seconds § 1
          """)
  void whatTheBuildWasDoingDecidesItsGroup(String what, @Nullable String ending, int status) {
    String end = ending == null ? "" : ending.replace('¶', '\n') + "\n";
    String first = imported("draining the queue, 12 left\n" + end, status).getFingerprint();

    assertThat(imported("starting\ndraining the queue, 40 left\n" + end, status).getFingerprint())
        .isEqualTo(first);
    assertThat(imported("waiting for the emulator\n" + end, status).getFingerprint())
        .isNotEqualTo(first);
  }

  @Test
  void aHungGoTestIsKnownByItsName() {
    String log = "%s\npanic: test timed out after 10m0s\n\trunning tests:\n\t\t%s (10m0s)\n";
    String first = imported(log.formatted("ok one", "TestDrain"), 1).getFingerprint();

    assertThat(imported(log.formatted("ok two", "TestDrain"), 1).getFingerprint()).isEqualTo(first);
    assertThat(imported(log.formatted("ok one", "TestFill"), 1).getFingerprint())
        .isNotEqualTo(first);
  }
}
