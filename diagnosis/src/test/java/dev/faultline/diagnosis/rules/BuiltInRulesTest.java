package dev.faultline.diagnosis.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.faultline.diagnosis.build.LocalDiagnosis;
import dev.faultline.diagnosis.rules.WrittenRule.Example;
import dev.faultline.schemas.Advice;
import dev.faultline.schemas.SourceKind;
import dev.faultline.testkit.Checkout;
import dev.faultline.testkit.SourceEvents;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

class BuiltInRulesTest {
  private static final Path FOLDER = Checkout.resolve("diagnosis/src/main/rules");
  private static final RuleCheck CHECK = RuleCheck.of(List.of(FOLDER));

  @Test
  void everyRuleAgreesWithItsExamples() {
    assertThat(String.join("\n", CHECK.problems())).isEmpty();
  }

  @Test
  void everyRuleHasANearMissThatItRejects() {
    assertThat(RuleFolder.read(FOLDER).rules())
        .filteredOn(written -> written.rejects().isEmpty())
        .extracting(WrittenRule::place)
        .isEmpty();
  }

  @Test
  void noRuleIsSlowOrHiddenByAnother() {
    assertThat(String.join("\n", CHECK.warnings())).isEmpty();
  }

  @Test
  void aBuildThatFailsWithAnyRulesExampleGetsAdvice() {
    List<Example> examples =
        RuleFolder.read(FOLDER).rules().stream().map(written -> written.matches().get(0)).toList();

    assertThat(examples).filteredOn(example -> adviceOn(example.text()).isEmpty()).isEmpty();
  }

  private static List<Advice> adviceOn(String log) {
    var source = new SourceEvents("one", "import");
    var diagnosis = new LocalDiagnosis(RuleSet.builtIn(), "one");
    diagnosis.accept(source.started(0, SourceKind.IMPORT, null));
    diagnosis.accept(source.printed(log + "\n"));
    diagnosis.accept(source.ended(0, 1));
    return diagnosis.verdict().getIncident().getAdvice();
  }

  @Test
  void theBuildCompilesThemAll() {
    RuleSet rules = RuleSet.builtIn();
    assertThat(rules.size() + rules.hints().size()).isPositive().isEqualTo(CHECK.rules());
  }
}
