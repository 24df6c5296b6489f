package dev.faultline.diagnosis.rules;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.tuple;

import dev.faultline.common.UserError;
import dev.faultline.diagnosis.baseline.Baseline;
import dev.faultline.diagnosis.log.Cause;
import dev.faultline.diagnosis.log.LogFold;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UserRulesTest {
  private static final String INTERRUPTED = "ninja: build stopped: interrupted by user.";
  private static final String RULE =
      """
      rules:
        - id: acme.seat
          pattern: 'no seat'
          category: licence_error
          matches: 'acmec: no seat'
      """;

  @TempDir Path folder;

  @Test
  void addsARuleWithItsOwnCategory() throws IOException {
    assertThat(causes(RULE, "acmec: no seat"))
        .extracting(Cause::category)
        .containsExactly("licence_error");
  }

  @Test
  void takesABooleanInAnyCaseAsYamlDoes() throws IOException {
    assertThat(causes(RULE + "    retryable: True\n", "acmec: no seat"))
        .extracting(Cause::retryable)
        .containsExactly(true);
  }

  @Test
  void appliesAToolsRuleOnlyWhileItSpeaksAcrossASave() throws IOException {
    RuleSet rules =
        load(
            RULE
                + """
                    tool: acmec
                  - {id: acme.begins, role: begins, tool: acmec, pattern: '^acmec v', matches: 'acmec v2'}
                  - {id: acme.ends, role: ends, tool: acmec, pattern: '^acmec done', matches: 'acmec done'}
                """);
    var fold = new LogFold(rules);
    for (String line : List.of("no seat", "acmec v2", "no seat", "acmec done", "no seat")) {
      fold.accept((line + "\n").getBytes(UTF_8), 0, line.length() + 1);
      fold = LogFold.restore(rules, fold.save());
    }

    assertThat(fold.findings(Baseline.NONE).causes())
        .filteredOn(cause -> "acme.seat".equals(cause.ruleId()))
        .extracting(cause -> cause.line().getNumber(), Cause::occurrences)
        .containsExactly(tuple(3L, 1L));
  }

  @Test
  void namesAToolThatNoRuleBegins() throws IOException {
    write(RULE + "    tool: acmec\n");

    assertThat(RuleCheck.of(List.of(folder)).problems())
        .first()
        .asString()
        .contains("no rule has 'role: begins' for the tool 'acmec'");
  }

  @Test
  void replacesABuiltInRuleById() throws IOException {
    String rules = RULE.replace("acme.seat", "ninja.interrupted");
    assertThat(causes(rules, INTERRUPTED))
        .noneMatch(cause -> "ninja.interrupted".equals(cause.ruleId()));
    assertThat(causes(rules, "no seat"))
        .extracting(Cause::ruleId)
        .containsExactly("ninja.interrupted");
  }

  @Test
  void winsALineFromABuiltInRuleOfTheSamePriority() throws IOException {
    assertThat(causes(RULE, "a.c:1:1: error: no seat").get(0).ruleId()).isEqualTo("acme.seat");
  }

  @Test
  void usesAFragmentFromAnotherFileAsAGroup() throws IOException {
    Files.writeString(folder.resolve("z.yaml"), "fragments: {place: 'seat|chair'}");
    String rules = RULE.replace("'no seat'", "'no {{place}}'");
    assertThat(causes(rules, "acmec: no chair")).extracting(Cause::ruleId).contains("acme.seat");
    assertThat(causes(rules, "acmec: a chair")).isEmpty();
  }

  @Test
  void disablesRulesByIdOrPrefix() throws IOException {
    assertThat(load("").find("ninja.interrupted")).isNotNull();
    assertThat(load("disable: [ninja.interrupted]").find("ninja.interrupted")).isNull();
    assertThat(load("disable: 'ninja.*'").find("ninja.interrupted")).isNull();
  }

  @Test
  @Timeout(120) // backtracking would take longer than the universe has
  void aPatternThatMakesOtherEnginesExplodeIsHarmless() throws IOException {
    assertThat(causes(RULE.replace("'no seat'", "'^(a+)+(a|aa)*$'"), "a".repeat(2000) + "!"))
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '§',
      textBlock =
          """
          'no seat' | 'no (seat' | 3: bad pattern: missing closing )
          'no seat' | 'no seat(?!s)' | 3: bad pattern
          'no seat' | '((a{999}){999}){999}' | 3: the pattern is too large
          'no seat' | 'no chair' | 5: acme.seat does not match this example
          category: | categry: | 4: 'categry' is not one of
          licence_error | Licence Error | 4: 'Licence Error' is not a name
          matches: | rejects: | 2: the rule needs an example
          category: | priority: | 2: the rule needs 'category'
          'acmec: no seat' | acmec: no seat | 5: not valid YAML
          matches: | rejects: no seat¶    matches: | 5: acme.seat matches this example
          matches: | advice: {a: '{b}'}¶    matches: | 5: {b} needs a group
          matches: | within: 3¶    matches: | 5: 'within' can only be used with
          'no seat' | 'no {{seat}}' | 3: no file in this folder has 'seat' under 'fragments'
          rules: | fragments: {a: '(b'}¶rules: | 1: bad pattern: missing closing )
          rules: | fragments: {a: '{{a}}'}¶rules: | 1: a fragment cannot use another
          rules: | disable: [nope]¶rules: | 1: there is no rule 'nope'
          """)
  void namesTheFileAndLineOfABadRule(String good, String bad, String problem) throws IOException {
    Path file = write(RULE.replace(good, bad.replace('¶', '\n')));
    assertThat(RuleCheck.of(List.of(folder)).problems())
        .singleElement()
        .asString()
        .startsWith(file + ":" + problem);
  }

  @Test
  void refusesToDiagnoseWithABadRuleOrAMissingFolder() {
    assertThatThrownBy(() -> load(RULE + RULE.replace("rules:\n", "")))
        .isInstanceOf(UserError.class)
        .hasMessageContaining("acme.yaml:6: the id 'acme.seat' is taken");
    assertThatThrownBy(() -> RuleSet.load(List.of(folder.resolve("x"))))
        .hasMessageContaining("no such folder");
  }

  private List<Cause> causes(String rules, String log) throws IOException {
    var fold = new LogFold(load(rules));
    fold.accept(log.getBytes(UTF_8), 0, log.length());
    return fold.findings(Baseline.NONE).causes();
  }

  private RuleSet load(String rules) throws IOException {
    write(rules);
    return RuleSet.load(List.of(folder));
  }

  private Path write(String rules) throws IOException {
    return Files.writeString(folder.resolve("acme.yaml"), rules);
  }
}
