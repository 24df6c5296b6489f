package dev.faultline.diagnosis.rules;

import static java.util.stream.Collectors.toSet;

import dev.faultline.common.UserError;
import dev.faultline.diagnosis.scan.Needles;
import dev.faultline.diagnosis.scan.Prefilter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** The rules in force. Immutable, and safe for use by several threads. */
public final class RuleSet {
  private final Hints hints;
  private final Set<String> usersIds;
  private final List<Rule> rules;
  private final Map<String, Integer> ranks = new HashMap<>();
  private final Prefilter prefilter;
  private final Prefilter ignoring;

  RuleSet(List<Rule> unsorted) {
    this(unsorted, Set.of());
  }

  /** Among rules of one priority, the earlier wins. */
  private RuleSet(List<Rule> unsorted, Set<String> usersIds) {
    this.usersIds = usersIds;
    hints = new Hints(unsorted);
    rules = new ArrayList<>(unsorted);
    rules.removeIf(rule -> rule.role().isHint());
    rules.sort(Comparator.comparingInt(RuleSet::precedence).reversed());
    List<@Nullable Needles> triggers = new ArrayList<>();
    List<@Nullable Needles> ignoringTriggers = new ArrayList<>();
    for (Rule rule : rules) {
      ranks.put(rule.id(), triggers.size());
      boolean ignores = rule.role() == Role.IGNORE;
      boolean onlyWhenAsked = ignores && rule.context() == null;
      triggers.add(onlyWhenAsked ? Needles.NONE : rule.opening().trigger());
      ignoringTriggers.add(ignores ? rule.closing().trigger() : Needles.NONE);
    }
    for (Cue cue : Cue.values()) {
      triggers.add(cue.needles());
    }
    prefilter = new Prefilter(triggers);
    ignoring = new Prefilter(ignoringTriggers);
  }

  /** One line may end a tool, begin another, and be the first for that one's rules. */
  private static int precedence(Rule rule) {
    return switch (rule.role()) {
      case ENDS -> Integer.MAX_VALUE;
      case BEGINS -> Integer.MAX_VALUE - 1;
      default -> rule.priority();
    };
  }

  public static RuleSet builtIn() {
    return BuiltIn.RULES;
  }

  /** For finding out how the others do without these. */
  public static RuleSet builtInWithout(Predicate<Rule> unwanted) {
    return new RuleSet(CompiledRules.builtIn().stream().filter(unwanted.negate()).toList());
  }

  /** Returns the built-in rules as the files in these folders add to, override or disable them. */
  public static RuleSet load(List<Path> folders) {
    if (folders.isEmpty()) {
      return builtIn();
    }
    List<Rule> rules = CompiledRules.builtIn();
    Set<Rule> builtIn = Set.copyOf(rules);
    for (Path path : folders) {
      RuleFolder folder = RuleFolder.read(path);
      if (!folder.problems().isEmpty()) {
        throw new UserError(
            folder.problems().get(0)
                + "\n'faultline rules test "
                + path
                + "' checks all the rules");
      }
      rules = folder.over(rules);
    }
    return new RuleSet(
        rules, rules.stream().filter(r -> !builtIn.contains(r)).map(Rule::id).collect(toSet()));
  }

  /** Whether the rule comes from a user's folder. */
  public boolean isUsers(Rule rule) {
    return usersIds.contains(rule.id());
  }

  public Hints hints() {
    return hints;
  }

  /** Counts the rules that see every line, which hints do not. */
  public int size() {
    return rules.size();
  }

  /** Returns null for a rule that is no longer in force, as a saved state may name one. */
  public @Nullable Rule find(String id) {
    int rank = rankOf(id);
    return rank < 0 ? null : rules.get(rank);
  }

  /** A rule's rank is its key in the prefilter; the cues' keys follow the last rule's. */
  int rankOf(String id) {
    return ranks.getOrDefault(id, -1);
  }

  Rule at(int rank) {
    return rules.get(rank);
  }

  Prefilter prefilter() {
    return prefilter;
  }

  /** Picks the rules that may ignore a line. Their texts are common, and few lines need asking. */
  Prefilter ignoring() {
    return ignoring;
  }

  private static final class BuiltIn {
    static final RuleSet RULES = new RuleSet(CompiledRules.builtIn());
  }
}
