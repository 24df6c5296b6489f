package dev.faultline.diagnosis.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.faultline.diagnosis.baseline.Baseline;
import dev.faultline.diagnosis.rules.RuleSet;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class LabelsTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "npm error ",
        "web:build: ",
        "db-1  | ",
        "| ",
        "zlib> ",
        " 4:12.31 ",
        "Step #2 - \"build\": "
      })
  void aRuleFindsItsLineUnderTheLabelOfAToolThatRelaysIt(String label) {
    byte[] log = (label + "configure: error: no zlib\n").getBytes(UTF_8);

    Cause cause = Logs.fold(RuleSet.builtIn(), log).findings(Baseline.NONE).causes().get(0);

    assertThat(cause.ruleId()).isEqualTo("autotools.configure");
  }
}
