package dev.faultline.diagnosis.build;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Pairs of real logs that a person would, or would not, call the same failure. */
class GroupsTest {
  @ParameterizedTest
  @CsvSource({
    "cargo-in-another-order, 101, true",
    "two-go-timeouts, 1, false",
    "two-hangs, 124, false",
    "two-unknown-tools, 3, false"
  })
  void groupsAsAPersonWould(String pair, int exitCode, boolean same) throws IOException {
    Path folder = Path.of("src/test/resources/groups", pair);
    String one =
        Diagnosed.imported(Files.readString(folder.resolve("a.log")), exitCode).getFingerprint();
    String other =
        Diagnosed.imported(Files.readString(folder.resolve("b.log")), exitCode).getFingerprint();

    assertThat(one.equals(other)).isEqualTo(same);
  }
}
