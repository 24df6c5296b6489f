package dev.faultline.bench.fit;

import dev.faultline.diagnosis.log.Contender;
import java.util.List;
import java.util.Map;

/** One example's contenders, as numbers. */
final class Choice {
  final Example example;
  private final int[][] clues;
  private final double[][] values;
  private final boolean[] right;

  /** Takes the place of each clue's weight, and leaves out clues that have none. */
  Choice(Example example, List<Contender> lines, Map<String, Integer> places) {
    this.example = example;
    clues = new int[lines.size()][];
    values = new double[lines.size()][];
    right = new boolean[lines.size()];
    // Some cases' lines are told from each other by their category alone.
    boolean byCategory = lines.stream().anyMatch(this::hasRightCategory);
    for (int i = 0; i < right.length; i++) {
      Contender line = lines.get(i);
      var known =
          line.clues().entrySet().stream().filter(c -> places.containsKey(c.getKey())).toList();
      clues[i] = known.stream().mapToInt(clue -> places.getOrDefault(clue.getKey(), 0)).toArray();
      values[i] = known.stream().mapToDouble(Map.Entry::getValue).toArray();
      right[i] = byCategory ? hasRightCategory(line) : example.isRight(line);
    }
  }

  private boolean hasRightCategory(Contender line) {
    return example.isRight(line) && line.category().equals(example.label().category());
  }

  boolean hasRightLine() {
    for (boolean one : right) {
      if (one) {
        return true;
      }
    }
    return false;
  }

  /** By how much the best right line's score exceeds the best wrong one's. */
  double margin(double[] weights) {
    double[] best = {Double.NEGATIVE_INFINITY, Double.NEGATIVE_INFINITY};
    for (int i = 0; i < right.length; i++) {
      int side = right[i] ? 0 : 1;
      best[side] = Math.max(best[side], score(i, weights));
    }
    return best[0] - best[1];
  }

  /**
   * Adds the slope of the log of the belief that falls on right lines. Some labels are wrong, so
   * that belief is taken to be at least {@code doubt}, and no example can pull without limit.
   */
  void addSlope(double[] weights, double importance, double doubt, double[] slope) {
    double[] beliefs = new double[right.length];
    double all = 0;
    double onRight = 0;
    for (int i = 0; i < right.length; i++) {
      beliefs[i] = Math.exp(score(i, weights));
      all += beliefs[i];
      onRight += right[i] ? beliefs[i] : 0;
    }
    double trust = onRight / (onRight + doubt * all);
    for (int i = 0; i < right.length; i++) {
      double pull = importance * trust * ((right[i] ? beliefs[i] / onRight : 0) - beliefs[i] / all);
      for (int k = 0; k < clues[i].length; k++) {
        slope[clues[i][k]] += pull * values[i][k];
      }
    }
  }

  private double score(int line, double[] weights) {
    double score = 0;
    for (int k = 0; k < clues[line].length; k++) {
      score += weights[clues[line][k]] * values[line][k];
    }
    return score;
  }
}
