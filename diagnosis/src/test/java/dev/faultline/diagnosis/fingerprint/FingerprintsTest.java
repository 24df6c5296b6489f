package dev.faultline.diagnosis.fingerprint;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.faultline.diagnosis.baseline.Baseline;
import dev.faultline.diagnosis.log.Cause;
import dev.faultline.diagnosis.log.LogFold;
import dev.faultline.diagnosis.rules.RuleSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each row has two logs, in which ¶ ends a line. */
class FingerprintsTest {
  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '§',
      textBlock =
          """
          paths | /home/a/app/src/io.c:10:3: error: 'fd' undeclared | ../../w-7/src/io.c:10:3: error: 'fd' undeclared
          Windows paths | Error: bad header in C:\\agent\\_work\\1\\s\\io.h | Error: bad header in D:\\a\\io.h
          line shifts | io.c:10:3: error: 'fd' undeclared | make¶¶io.c:214:17: error: 'fd' undeclared
          locales' quotes | io.c:1:1: error: ‘fd’ undeclared | io.c:1:1: error: 'fd' undeclared
          pids | run.sh: line 9: 3127 Segmentation fault ./gen | run.sh: line 12: 88 Segmentation fault ./gen
          hosts | Error: runner-7 lost 10.0.3.4:5432 | Error: runner-112 lost 192.168.0.17:6001
          hosts in addresses | Error: bad reply from https://eu.example.org/x/index | Error: bad reply from https://us.example.net/x/index
          times | Error: gave up at 2025-01-02T03:04:05Z after 1m30s | Error: gave up at 2026-11-12T13:14:15.5Z after 45.2s
          dates | Error: lease ended Mon Jan 6 10:00:00 2025 | Error: lease ended Fri Nov 14 09:30:01 2025
          durations of tests | --- FAIL: TestSum (0.03s) | --- FAIL: TestSum (12.40s)
          temporary files | /tmp/ccA1b2C3.s: Fatal error: bad relocation | /var/tmp/cczzYx9q.s: Fatal error: bad relocation
          addresses and hashes | panic: bad handle 0xc000a4 in 3fa9c1d2e | panic: bad handle 0x7f01 in 0b77aa31f
          """)
  void oneFailureGroupsAcross(String what, String one, String other) {
    assertThat(fingerprint(one)).isEqualTo(fingerprint(other));
  }

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '§',
      textBlock =
          """
          tests | --- FAIL: TestSum (0.03s) | --- FAIL: TestMean (0.03s)
          numbered tests | --- FAIL: TestCase1 (0.03s) | --- FAIL: TestCase2 (0.03s)
          subtests | --- FAIL: TestRead/empty (0.03s) | --- FAIL: TestWrite/empty (0.03s)
          files | io.c:10:3: error: 'fd' undeclared | net.c:10:3: error: 'fd' undeclared
          index files | Error: cannot parse src/cart/index.js | Error: cannot parse src/user/index.js
          files on the next line | error[E0282]: type annotations needed¶ --> src/a.rs:1:1 | error[E0282]: type annotations needed¶ --> src/b.rs:1:1
          symbols | a.c:(.text+0x1): undefined reference to `sha1' | a.c:(.text+0x1): undefined reference to `sha256'
          errors in one file | io.c:10:3: error: 'fd' undeclared | io.c:10:3: error: expected ';'
          crashed targets | FAILED: a.inc¶Segmentation fault | FAILED: b.inc¶Segmentation fault
          """)
  void failuresDifferBy(String what, String one, String other) {
    assertThat(fingerprint(one)).isNotEqualTo(fingerprint(other));
  }

  @Test
  void storedFingerprintsKeepTheirValueWithinAVersion() {
    String scrubbed = Fingerprints.scrub("/src/io.c:10:3: error: ‘fd2’ undeclared");
    assertThat(scrubbed).isEqualTo("io.c:#: error: 'fd2' undeclared");
    assertThat(Fingerprints.of("compile_error", scrubbed)).isEqualTo("1-6272e3b201cfab5b1618");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a/", "/", "1s", "1ms", "1", "a", "# ", "a://", "0x"})
  @Timeout(120) // far beyond what bounded work takes
  void aHostileLineIsScrubbedInBoundedTimeAndStack(String piece) {
    String line = piece.repeat(1_000_000) + "_";
    assertThat(Fingerprints.scrub(line)).hasSizeLessThanOrEqualTo(500);
    assertThat(Fingerprints.scrubName(line)).hasSizeLessThanOrEqualTo(500);
  }

  private static String fingerprint(String row) {
    byte[] log = row.replace('¶', '\n').getBytes(UTF_8);
    var fold = new LogFold(RuleSet.builtIn());
    fold.accept(log, 0, log.length);
    Cause cause = fold.findings(Baseline.NONE).causes().get(0);
    return Fingerprints.of(cause.category(), cause.signature());
  }
}
