package dev.faultline.bench.fit;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toList;

import dev.faultline.bench.fit.Example.View;
import dev.faultline.diagnosis.baseline.Baseline;
import dev.faultline.diagnosis.baseline.Sampler;
import dev.faultline.diagnosis.log.Cause;
import dev.faultline.diagnosis.log.LogFold;
import dev.faultline.diagnosis.rules.RuleSet;
import dev.faultline.schemas.state.GreenSample;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;

/** Reads each labelled log in the ways that it can teach something. */
final class Examples {
  /** A failure's first signs may come this many lines before its label. */
  private static final int LEAD_IN_LINES = 30;

  private Examples() {}

  static List<Example> of(List<Labelled> labels) {
    List<Example> all = new ArrayList<>();
    Map<String, Set<String>> projectsByRule = new HashMap<>();
    for (Labelled label : labels) {
      LogFold fold = fold(RuleSet.builtIn(), label);
      all.add(new Example(label, View.PLAIN, fold, label.isCase() ? green(label) : Baseline.NONE));
      for (Cause cause : fold.findings(Baseline.NONE).causes()) {
        if (!label.isCase() && cause.ruleId() != null && label.isRight(cause.line())) {
          projectsByRule
              .computeIfAbsent(cause.ruleId(), id -> new HashSet<>())
              .add(label.project());
        }
      }
    }
    labels.stream()
        .filter(label -> !label.isCase())
        .collect(groupingBy(Labelled::project, TreeMap::new, toList()))
        .forEach((project, logs) -> all.addAll(asStranger(logs, projectsByRule)));
    return all;
  }

  /** A rule that is right in one project alone may have been written from its logs. */
  private static List<Example> asStranger(List<Labelled> logs, Map<String, Set<String>> projects) {
    Set<String> own = Set.of(logs.get(0).project());
    RuleSet rules = RuleSet.builtInWithout(rule -> own.equals(projects.get(rule.id())));
    List<GreenSample> starts = logs.stream().map(Examples::untroubledStart).toList();
    List<Example> examples = new ArrayList<>();
    for (int i = 0; i < logs.size(); i++) {
      Labelled label = logs.get(i);
      LogFold fold = fold(rules, label);
      List<GreenSample> others = new ArrayList<>(starts);
      others.remove(i);
      Baseline baseline = label.green() == null ? new Baseline(others) : green(label);
      examples.add(new Example(label, View.STRANGE, fold, Baseline.NONE));
      examples.add(new Example(label, View.COMPARED, fold, baseline));
    }
    return examples;
  }

  private static LogFold fold(RuleSet rules, Labelled label) {
    byte[] log = Labelled.read(label.log());
    var fold = new LogFold(rules);
    fold.accept(log, 0, log.length);
    return fold;
  }

  private static Baseline green(Labelled label) {
    if (label.green() == null) {
      return Baseline.NONE;
    }
    byte[] log = Labelled.read(label.green());
    return new Baseline(List.of(sample(log, log.length)));
  }

  private static GreenSample untroubledStart(Labelled label) {
    byte[] log = label.green() == null ? Labelled.read(label.log()) : new byte[0];
    int length = 0;
    for (long left = label.firstLine() - LEAD_IN_LINES; left > 0 && length < log.length; length++) {
      left -= log[length] == '\n' ? 1 : 0;
    }
    return sample(log, length);
  }

  private static GreenSample sample(byte[] log, int length) {
    var sampler = new Sampler();
    sampler.accept(log, 0, length);
    return sampler.finish("green");
  }
}
