package dev.faultline.diagnosis.tests;

import java.util.List;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Writes commands in which whatever a build printed stays text. */
final class Shell {
  private Shell() {}

  static String word(String text) {
    boolean plain =
        !text.isEmpty()
            && text.chars()
                .allMatch(
                    c -> (c < 128 && Character.isLetterOrDigit(c)) || "_-./:,@+".indexOf(c) >= 0);
    return plain ? text : "'" + text.replace("'", "'\\''") + "'";
  }

  /** Returns each different value as a word. One that would be an option is made a path. */
  static String words(List<Failure> tests, Function<Failure, String> value) {
    return distinct(tests, value)
        .map(text -> word(text.startsWith("-") || text.startsWith("@") ? "./" + text : text))
        .collect(Collectors.joining(" "));
  }

  /** Returns the different selectors as one word. */
  static String joined(List<Failure> tests, String separator) {
    return word(distinct(tests, Failure::selector).collect(Collectors.joining(separator)));
  }

  /** Returns a regular expression for any of the values, in the syntax that all runners share. */
  static String anyOf(List<Failure> tests, Function<Failure, String> value) {
    return distinct(tests, value).map(Shell::literal).collect(Collectors.joining("|", "(", ")"));
  }

  static String literal(String text) {
    return text.replaceAll("[\\\\^$.|?*+()\\[\\]{}]", "\\\\$0");
  }

  /** Returns one command for each group of tests. */
  static List<String> each(
      List<Failure> tests, Function<Failure, String> key, Function<List<Failure>, String> command) {
    return tests.stream()
        .collect(Collectors.groupingBy(key, TreeMap::new, Collectors.toList()))
        .values()
        .stream()
        .map(command)
        .toList();
  }

  private static Stream<String> distinct(List<Failure> tests, Function<Failure, String> value) {
    return tests.stream().map(value).filter(text -> !text.isEmpty()).distinct();
  }
}
