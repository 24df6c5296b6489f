package dev.faultline.diagnosis.rules;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.faultline.diagnosis.rules.WrittenRule.Example;
import dev.faultline.diagnosis.text.LineReader;
import dev.faultline.schemas.LogLine;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/**
 * The result of running rules on their examples. Each message starts with a file and line.
 *
 * @param problems what makes a rule wrong
 * @param warnings what makes it slow or useless
 */
public record RuleCheck(int rules, int examples, List<String> problems, List<String> warnings) {
  /** Stands for the id of whichever rule said to ignore a line. */
  private static final String IGNORED = "an ignore rule";

  /** Checks the rules in these folders, as they apply on top of the built-in ones. */
  public static RuleCheck of(List<Path> folders) {
    List<String> problems = new ArrayList<>();
    List<String> warnings = new ArrayList<>();
    List<Rule> inForce = CompiledRules.builtIn();
    int rules = 0;
    int examples = 0;
    for (Path path : folders) {
      RuleFolder folder = RuleFolder.read(path);
      problems.addAll(folder.problems());
      problems.addAll(folder.idleDisables(inForce));
      inForce = folder.over(inForce);
      var all = new RuleSet(inForce);
      List<Rule> turns = inForce.stream().filter(rule -> rule.role().changesSpeaker()).toList();
      for (WrittenRule written : folder.rules()) {
        rules++;
        examples += written.matches().size() + written.rejects().size();
        List<String> faults = faults(written, turns);
        problems.addAll(faults);
        if (faults.isEmpty()) {
          warnings.addAll(weaknesses(written, all));
        }
      }
    }
    return new RuleCheck(rules, examples, problems, warnings);
  }

  private static List<String> faults(WrittenRule written, List<Rule> turns) {
    Rule rule = written.rule();
    String id = rule.id();
    List<String> faults = new ArrayList<>();
    List<Rule> needed = new ArrayList<>(List.of(rule));
    for (String tool : rule.tools()) {
      if (turns.stream()
          .noneMatch(turn -> turn.role() == Role.BEGINS && turn.tools().contains(tool))) {
        faults.add(written.place() + ": no rule has 'role: begins' for the tool '" + tool + "'");
      }
    }
    if (rule.role().changesSpeaker()) {
      needed.set(0, asEcho(rule));
    } else if (!rule.tools().isEmpty()) {
      needed.addAll(turns);
    }
    var alone = new RuleSet(needed);
    String remedy = needed.size() > 1 ? ", in which its tool must have begun" : "";
    for (Example example : written.matches()) {
      if (fired(alone, example).isEmpty()) {
        faults.add(example.place() + ": " + id + " does not match this example" + remedy);
      }
    }
    for (Example example : written.rejects()) {
      if (!fired(alone, example).isEmpty()) {
        faults.add(example.place() + ": " + id + " matches this example, which it should reject");
      }
    }
    return faults;
  }

  /** A line that begins or ends a tool is not reported, so it is tried as one that is. */
  private static Rule asEcho(Rule rule) {
    return new Rule(
        rule.id(),
        Role.ECHO,
        rule.priority(),
        List.of(),
        rule.pattern(),
        rule.unless(),
        null,
        false,
        List.of(),
        rule.meaning());
  }

  private static List<String> weaknesses(WrittenRule written, RuleSet all) {
    Rule rule = written.rule();
    String start = written.place() + ": " + rule.id();
    List<String> found = new ArrayList<>();
    boolean hint = rule.role().isHint();
    boolean seldomAsked = rule.role() == Role.IGNORE && !rule.tools().isEmpty();
    if (!hint && !seldomAsked && rule.opening().trigger() == null) {
      found.add(start + " has no fixed text of three characters, so it runs on every line");
    }
    Set<String> winners = new TreeSet<>();
    written.matches().forEach(example -> winners.addAll(fired(all, example)));
    if ((hint || rule.role().namesLine()) && !winners.contains(rule.id())) {
      found.add(start + " loses all its examples to " + String.join(", ", winners));
    }
    return found;
  }

  private static Set<String> fired(RuleSet rules, Example example) {
    Set<String> ids = new TreeSet<>();
    var matcher = new RuleMatcher(rules);
    var reader =
        new LineReader(
            line -> {
              matcher.read(line);
              Match named = matcher.named();
              if (named != null) {
                ids.add(named.rule().id());
              }
              matcher.statements().forEach(match -> ids.add(match.rule().id()));
              matcher.earlier().forEach(match -> ids.add(match.rule().id()));
              var asLine =
                  rules.hints().find(List.of(new LogLine(line.number(), line.text())), null);
              asLine.ifPresent(hint -> ids.add(hint.rule().id()));
              rules
                  .hints()
                  .find(List.of(), line.text())
                  .ifPresent(hint -> ids.add(hint.rule().id()));
              if (matcher.ignores(line)) {
                ids.add(IGNORED);
              }
            });
    byte[] bytes = example.text().getBytes(UTF_8);
    reader.accept(bytes, 0, bytes.length);
    reader.flush();
    return ids;
  }
}
