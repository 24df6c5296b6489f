package dev.faultline.bench.fit;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.faultline.diagnosis.log.Contender;
import dev.faultline.diagnosis.log.Model;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Fits a conditional logit, in which each project counts the same, by gradient ascent (Adam). */
final class Regression {
  private static final int STEPS = 400;
  private static final double RATE = 0.1;

  /** How hard weights are drawn to zero. Those of no known sign are the likelier to fit noise. */
  private static final double SHRINKAGE = 0.15;

  private static final double LOOSE_SHRINKAGE = 1;
  private static final double LABEL_DOUBT = 0.03;

  /**
   * A case counts for this much of a project at first, and for more while it is not clearly won.
   */
  private static final double CASE = 0.2;

  private static final double CASE_MARGIN = 0.5;
  private static final double MAX_CASE = 10;

  /** A rule gets a weight of its own only if it matches in so many projects and cases. */
  private static final int LEAST_PROJECTS = 3;

  private final List<String> names = new ArrayList<>();
  private final List<Choice> choices = new ArrayList<>();
  private final Map<String, Long> examplesByProject;

  Regression(List<Example> examples) {
    var empty = new Model(Map.of());
    List<List<Contender>> lines = examples.stream().map(one -> one.contenders(empty)).toList();
    Map<String, Set<String>> projects = new TreeMap<>();
    for (int i = 0; i < examples.size(); i++) {
      String project = examples.get(i).label().project();
      lines.get(i).stream()
          .flatMap(line -> line.clues().keySet().stream())
          .forEach(name -> projects.computeIfAbsent(name, n -> new HashSet<>()).add(project));
    }
    Map<String, Integer> places = new HashMap<>();
    projects.forEach(
        (name, where) -> {
          if (!isRule(name) || where.size() >= LEAST_PROJECTS) {
            places.put(name, names.size());
            names.add(name);
          }
        });
    for (int i = 0; i < examples.size(); i++) {
      choices.add(new Choice(examples.get(i), lines.get(i), places));
    }
    examplesByProject = examples.stream().collect(groupingBy(e -> e.label().project(), counting()));
  }

  private static boolean isRule(String clue) {
    return clue.startsWith("rule.");
  }

  /** Returns the examples in which a labelled line is among the contenders at all. */
  List<Example> answerable() {
    return choices.stream().filter(Choice::hasRightLine).map(choice -> choice.example).toList();
  }

  Model fit(Predicate<Labelled> included) {
    List<Choice> used =
        choices.stream().filter(c -> c.hasRightLine() && included.test(c.example.label())).toList();
    double[] importance = used.stream().mapToDouble(c -> importance(c.example.label())).toArray();
    double[] weights = new double[names.size()];
    double[] mean = new double[weights.length];
    double[] square = new double[weights.length];
    for (int step = 1; step <= STEPS; step++) {
      double[] slope = new double[weights.length];
      for (int i = 0; i < importance.length; i++) {
        Choice choice = used.get(i);
        boolean isCase = choice.example.label().isCase();
        if (isCase && step > STEPS / 4 && choice.margin(weights) < CASE_MARGIN) {
          importance[i] = Math.min(MAX_CASE, importance[i] * 1.03);
        }
        choice.addSlope(weights, importance[i], isCase ? 0 : LABEL_DOUBT, slope);
      }
      for (int k = 0; k < weights.length; k++) {
        String name = names.get(k);
        double pull =
            slope[k]
                - (name.startsWith("for.") || name.startsWith("against.")
                        ? SHRINKAGE
                        : LOOSE_SHRINKAGE)
                    * weights[k];
        mean[k] = 0.9 * mean[k] + 0.1 * pull;
        square[k] = 0.99 * square[k] + 0.01 * pull * pull;
        double rate = RATE * (1.05 - (double) step / STEPS);
        weights[k] = allowed(name, weights[k] + rate * mean[k] / (Math.sqrt(square[k]) + 1e-8));
      }
    }
    Map<String, Double> fitted = new TreeMap<>();
    for (int k = 0; k < weights.length; k++) {
      fitted.put(names.get(k), Math.round(weights[k] * 100) / 100.0);
    }
    return new Model(fitted);
  }

  private double importance(Labelled label) {
    return (label.isCase() ? CASE : 1) / examplesByProject.getOrDefault(label.project(), 1L);
  }

  private static double allowed(String clue, double weight) {
    if (clue.startsWith("for.")) {
      return Math.max(0, weight);
    }
    return clue.startsWith("against.") ? Math.min(0, weight) : weight;
  }
}
