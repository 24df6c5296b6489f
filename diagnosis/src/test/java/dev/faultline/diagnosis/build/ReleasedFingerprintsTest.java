package dev.faultline.diagnosis.build;

import static dev.faultline.diagnosis.build.Diagnosed.imported;
import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/**
 * Stored incidents and users' dashboards hold these values. A change to any needs a new version in
 * {@code Fingerprints}. In each row's log, ¶ ends a line.
 */
class ReleasedFingerprintsTest {
  @ParameterizedTest(name = "{2}")
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '§',
      textBlock =
          """
          1-3657bc6f9c6bc53ab93d | 1 | src/io.c:10:3: error: 'fd' undeclared
          1-fc484fe86e897ef3f3ae | 1 | a.c:(.text+0x1): undefined reference to `sha1'
          1-3ac015ebd6b28ecf0a52 | 1 | FAILED: obj/a.o¶g++: fatal error: Killed signal terminated program cc1plus
          1-69457fd011ad012142ce | 139 | run.sh: line 9: 3127 Segmentation fault ./gen
          1-4f8ba8c85a54dc606b11 | 7 | curl: (7) Failed to connect to 10.0.3.4 port 443 after 12 ms
          1-9123f4b116c02dcb2ea2 | 1 | Error: lease 3fa9c1d2e ended 2025-01-02T03:04:05Z in /tmp/tmp.a1B2c3/x
          """)
  void aFailureKeepsItsFingerprint(String fingerprint, int exitCode, String log) {
    assertThat(imported(log.replace('¶', '\n') + "\n", exitCode).getFingerprint())
        .isEqualTo(fingerprint);
  }
}
