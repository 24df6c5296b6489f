package dev.faultline.bench.fit;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.faultline.bench.fit.Example.Answer;
import dev.faultline.bench.fit.Example.View;
import dev.faultline.diagnosis.baseline.Novelty;
import dev.faultline.diagnosis.log.Cause;
import dev.faultline.diagnosis.log.Model;
import dev.faultline.schemas.Categories;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;

/** Fits the model that ranks a log's lines, and checks it on projects that the fit has not seen. */
public final class Fit {
  private static final int FOLDS = 5;

  /** How often a confirmed cause must be right there, with a little to spare. */
  private static final double SURE = 0.92;

  private static final double SURE_IF_NEW = 0.98;

  /** Confirmations that are rarer than this would be of no use. */
  private static final double LEAST_CONFIRMED = 0.5;

  private Fit() {}

  /** Takes the file to write, and then the folders of labelled logs and of cases. */
  public static void main(String[] args) throws IOException {
    List<Labelled> labels = new ArrayList<>();
    for (int i = 1; i < args.length; i++) {
      labels.addAll(Labelled.in(Path.of(args[i])));
    }
    List<Example> examples = Examples.of(labels);
    var regression = new Regression(examples);
    List<Answer> heldOut = heldOut(examples, regression);
    Model model = regression.fit(label -> true);

    Map<String, Double> weights = new TreeMap<>(model.weights());
    Predicate<Example> hasGreen = example -> example.label().green() != null;
    Predicate<Example> compared = example -> example.view() == View.COMPARED;
    weights.put(Model.CONFIRMED, leastShare(heldOut, SURE, hasGreen.or(compared).negate()));
    weights.put(Model.CONFIRMED_IF_NEW, leastShare(heldOut, SURE_IF_NEW, hasGreen.and(compared)));
    write(weights, Path.of(args[0]));

    report(heldOut, Set.copyOf(regression.answerable()), weights);
    examples.stream()
        .filter(example -> example.label().isCase())
        .map(example -> example.answer(model))
        .filter(answer -> !answer.isRight())
        .forEach(answer -> System.out.println("wrong line: " + answer.example().label().project()));
  }

  /** Answers each project's logs by a model that was fitted without that project. */
  private static List<Answer> heldOut(List<Example> examples, Regression regression) {
    List<Example> logs = examples.stream().filter(example -> !example.label().isCase()).toList();
    List<String> projects = logs.stream().map(e -> e.label().project()).distinct().toList();
    List<Answer> answers = new ArrayList<>();
    for (int i = 0; i < FOLDS; i++) {
      int fold = i;
      Predicate<Labelled> out = l -> !l.isCase() && projects.indexOf(l.project()) % FOLDS == fold;
      Model model = regression.fit(out.negate());
      logs.stream().filter(e -> out.test(e.label())).forEach(e -> answers.add(e.answer(model)));
    }
    return answers;
  }

  /** Returns the lowest share from which causes are right so often, unless that makes them rare. */
  private static double leastShare(List<Answer> answers, double sure, Predicate<Example> wanted) {
    List<Answer> all = answers.stream().filter(answer -> wanted.test(answer.example())).toList();
    double least = 0.5;
    for (int percent = 50; percent < 100; percent++) {
      double share = percent / 100.0;
      List<Answer> confirmed =
          all.stream().filter(a -> a.isConfirmable() && a.share() >= share).toList();
      if (confirmed.size() < LEAST_CONFIRMED * all.size()) {
        break;
      }
      least = share;
      if (confirmed.stream().filter(Answer::isRight).count() >= sure * confirmed.size()) {
        break;
      }
    }
    return least;
  }

  private static void write(Map<String, Double> weights, Path file) throws IOException {
    var text =
        new StringBuilder("# Written by bench/fit. The clues are described in Clues.java.\n");
    weights.forEach(
        (name, weight) -> {
          if (Math.abs(weight) > 0) {
            text.append(String.format(Locale.ROOT, "%s\t%.2f\n", name, weight));
          }
        });
    Files.writeString(file, text);
  }

  private static void report(List<Answer> all, Set<Example> answerable, Map<String, Double> model) {
    String row = "%-32s %5s %12s %6s %14s %10s %9s%n";
    System.out.printf(
        row,
        "Held-out projects",
        "Logs",
        "A contender",
        "Right",
        "With category",
        "Confirmed",
        "Of those");
    all.stream()
        .collect(
            groupingBy(
                a -> a.example().label().set() + " " + a.example().view(), TreeMap::new, toList()))
        .forEach(
            (name, answers) -> {
              List<Answer> confirmed = answers.stream().filter(a -> isConfirmed(a, model)).toList();
              System.out.printf(
                  row,
                  name.toLowerCase(Locale.ROOT),
                  answers.size(),
                  percent(answers, a -> answerable.contains(a.example())),
                  percent(answers, Answer::isRight),
                  percent(answers, a -> a.isRight() && hasCategory(a)),
                  percent(answers, confirmed::contains),
                  percent(confirmed, Answer::isRight));
            });
  }

  private static boolean hasCategory(Answer answer) {
    Cause cause = answer.cause();
    return cause != null && !cause.category().equals(Categories.UNKNOWN);
  }

  private static boolean isConfirmed(Answer answer, Map<String, Double> weights) {
    Cause cause = answer.cause();
    return cause != null
        && answer.isConfirmable()
        && new Model(weights).confirms(answer.share(), cause.novelty() == Novelty.NEW);
  }

  private static String percent(List<Answer> answers, Predicate<Answer> holds) {
    double share = (double) answers.stream().filter(holds).count() / Math.max(1, answers.size());
    return String.format(Locale.ROOT, "%.1f%%", 100 * share);
  }
}
