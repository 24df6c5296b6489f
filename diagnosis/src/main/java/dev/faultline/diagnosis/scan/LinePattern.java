package dev.faultline.diagnosis.scan;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.faultline.diagnosis.text.Line;
import java.lang.ref.SoftReference;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** An RE2 pattern that matches in linear time, and is compiled only when first used. */
public final class LinePattern {
  private final String source;
  private final @Nullable Needles trigger;
  private volatile @Nullable Pattern compiled;

  /** Soft, since hostile lines could fill the automata of all rules at once. */
  private volatile @Nullable SoftReference<Dfa> automaton;

  /** Takes a pattern that is known to be valid, with its trigger if one is needed. */
  public LinePattern(String source, @Nullable Needles trigger) {
    this.source = source;
    this.trigger = trigger;
  }

  /**
   * Checks and analyses a pattern.
   *
   * @throws com.google.re2j.PatternSyntaxException if it is not valid
   */
  public static LinePattern compile(String source) {
    Pattern compiled = Pattern.compile(source);
    var pattern = new LinePattern(source, FixedText.of(SyntaxParser.parse(source)));
    pattern.compiled = compiled;
    return pattern;
  }

  public String source() {
    return source;
  }

  /** The text by which a {@link Prefilter} can pick this pattern, if it has any long enough. */
  public @Nullable Needles trigger() {
    return trigger;
  }

  public Set<String> groupNames() {
    return source.contains("(?P<") || source.contains("(?<")
        ? regex().namedGroups().keySet()
        : Set.of();
  }

  /** Tells without compiling the pattern, and may wrongly say yes. */
  public boolean mayHaveGroup(String name) {
    return source.contains("<" + name + ">");
  }

  /** The line must hold no newline. */
  public boolean foundIn(String line) {
    return automaton().occursIn(line);
  }

  public boolean foundIn(Line line) {
    return automaton().occursIn(line);
  }

  private Dfa automaton() {
    SoftReference<Dfa> kept = automaton;
    Dfa dfa = kept == null ? null : kept.get();
    if (dfa == null) {
      dfa = new Dfa(SyntaxParser.parse(source));
      automaton = new SoftReference<>(dfa);
    }
    return dfa;
  }

  /** Returns the named groups that took part in the match; none if there is no match. */
  public Map<String, String> groups(String line) {
    Map<String, String> groups = new TreeMap<>();
    Set<String> names = groupNames();
    Matcher matcher = names.isEmpty() ? null : regex().matcher(line);
    if (matcher != null && matcher.find()) {
      for (String name : names) {
        String value = matcher.group(name);
        if (value != null && !value.isBlank()) {
          groups.put(name, value.strip());
        }
      }
    }
    return groups;
  }

  private Pattern regex() {
    Pattern pattern = compiled;
    if (pattern == null) {
      pattern = Pattern.compile(source);
      compiled = pattern;
    }
    return pattern;
  }
}
