package dev.faultline.diagnosis.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.Map;

/**
 * What each clue is worth. A line's score is the weighted sum of its clues, and its share of the
 * belief grows with e to that power. {@code bench/fit} writes the built-in model.
 */
public record Model(Map<String, Double> weights) {
  /** The names of the shares that a cause needs to be confirmed, which stand among the weights. */
  public static final String CONFIRMED = "confirmed.share";

  public static final String CONFIRMED_IF_NEW = "confirmed.share_if_new";

  public static Model builtIn() {
    return BuiltIn.MODEL;
  }

  double score(Map<String, Double> clues) {
    double score = 0;
    for (var clue : clues.entrySet()) {
      score += clue.getValue() * weights.getOrDefault(clue.getKey(), 0.0);
    }
    return score;
  }

  public boolean confirms(double share, boolean isNew) {
    return share >= weights.getOrDefault(isNew ? CONFIRMED_IF_NEW : CONFIRMED, 0.0);
  }

  private static final class BuiltIn {
    static final Model MODEL = read();

    private static Model read() {
      Map<String, Double> weights = new HashMap<>();
      try (InputStream in = requireNonNull(Model.class.getResourceAsStream("model.tsv"))) {
        for (String line : new String(in.readAllBytes(), UTF_8).split("\n", -1)) {
          int tab = line.indexOf('\t');
          if (tab > 0) {
            weights.put(line.substring(0, tab), Double.valueOf(line.substring(tab + 1)));
          }
        }
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
      return new Model(Map.copyOf(weights));
    }
  }
}
