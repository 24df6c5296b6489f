package dev.faultline.diagnosis.log;

import static dev.faultline.diagnosis.log.Logs.ERROR;
import static dev.faultline.diagnosis.log.Logs.filler;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.faultline.diagnosis.baseline.Baseline;
import dev.faultline.diagnosis.rules.RuleSet;
import dev.faultline.schemas.Confidence;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A user's rule among the built-in ones, of which the compiler's has priority 50. */
class PrioritiesTest {
  private static final String MINE = "WARNING 3 seats failed";

  @TempDir Path folder;

  @Test
  void onePointOfPriorityDecidesWhateverTheModelThinksOfTheWords() throws IOException {
    assertThat(best(51, ERROR, MINE).ruleId()).isEqualTo("mine");
    assertThat(best(51, ERROR, MINE).confidence()).isEqualTo(Confidence.CONFIRMED);
    assertThat(best(49, MINE, ERROR).ruleId()).isEqualTo("gcc.error");
  }

  @Test
  void ofEqualPrioritiesTheEarlierLineWins() throws IOException {
    assertThat(best(50, MINE, ERROR).ruleId()).isEqualTo("mine");
    assertThat(best(50, ERROR, MINE).ruleId()).isEqualTo("gcc.error");
  }

  @Test
  void aLineThatNothingBearsOutLosesTwentyFivePoints() throws IOException {
    assertThat(best(76, MINE, filler(300), ERROR).ruleId()).isEqualTo("mine");
    assertThat(best(74, MINE, filler(300), ERROR).ruleId()).isEqualTo("gcc.error");
  }

  @Test
  void aHintNamesItsOwnLine() throws IOException {
    Files.writeString(
        folder.resolve("mine.yaml"),
        "rules: [{id: mine, role: hint, pattern: seats, category: licence_error, matches: seats}]");
    byte[] log = "Error: no pages\nall seats are taken\n".getBytes(UTF_8);

    assertThat(Logs.fold(RuleSet.load(List.of(folder)), log).findings(Baseline.NONE).hinted())
        .extracting(cause -> cause.line().getNumber())
        .isEqualTo(2L);
  }

  private Cause best(int priority, String... lines) throws IOException {
    Files.writeString(
        folder.resolve("mine.yaml"),
        "rules: [{id: mine, pattern: seats, category: licence_error, priority: %d, matches: seats}]"
            .formatted(priority));
    byte[] log = String.join("\n", lines).getBytes(UTF_8);
    return Logs.fold(RuleSet.load(List.of(folder)), log).findings(Baseline.NONE).causes().get(0);
  }
}
