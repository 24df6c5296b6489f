package dev.faultline.cli.explain;

import dev.faultline.common.UserError;
import dev.faultline.diagnosis.baseline.Baseline;
import dev.faultline.diagnosis.baseline.Sampler;
import dev.faultline.diagnosis.input.BuildLogs;
import dev.faultline.diagnosis.input.LogInput;
import dev.faultline.diagnosis.log.LogFold;
import dev.faultline.diagnosis.rules.RuleSet;
import dev.faultline.schemas.state.GreenSample;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** The logs that were given as a baseline. */
final class GreenLogs {
  static final GreenLogs NONE = new GreenLogs(List.of());

  /** The name tells the build from others in its file, and is null if there are none. */
  private record Green(@Nullable String name, GreenSample sample, boolean failed) {}

  private final List<Green> greens;

  private GreenLogs(List<Green> greens) {
    this.greens = greens;
  }

  /** A log that ends in a failure would make that failure look usual, so it is left out. */
  static GreenLogs read(List<String> files, RuleSet rules, Consumer<String> notes) {
    List<Green> greens = new ArrayList<>();
    for (String file : files.stream().distinct().toList()) {
      String name = LogInput.nameOf(file);
      List<Green> builds = buildsIn(file, rules);
      if (builds.stream().noneMatch(green -> green.sample().getShapes().hasRemaining())) {
        throw new UserError(name + " is empty; give --baseline the log of a run that passed");
      }
      for (Green green : builds) {
        if (green.failed()) {
          notes.accept(
              "%s says that its build failed, so it is not used; give --baseline a run that passed"
                  .formatted(green.name() == null ? name : name + ": " + green.name()));
        } else {
          greens.add(green);
        }
      }
    }
    return new GreenLogs(greens);
  }

  private static List<Green> buildsIn(String file, RuleSet rules) {
    var ids = SavedFile.of(file);
    List<Green> builds = new ArrayList<>();
    BuildLogs logs =
        (name, job) -> {
          var sampler = new Sampler();
          var fold = new LogFold(rules);
          return new BuildLogs.Log(
              text -> {
                byte[] bytes = new byte[text.remaining()];
                text.get(bytes);
                sampler.accept(bytes, 0, bytes.length);
                fold.accept(bytes, 0, bytes.length);
              },
              several -> {
                GreenSample sample = sampler.finish(ids.buildId(builds.size()));
                builds.add(new Green(several ? name : null, sample, fold.endsInFailure()));
              });
        };
    LogInput.read(file, LogInput.nameOf(file), logs);
    return builds;
  }

  /** Where a whole run's logs were given, a job is compared with the job of its own name. */
  Baseline baselineFor(@Nullable String name) {
    List<Green> same = greens.stream().filter(g -> name != null && name.equals(g.name())).toList();
    return new Baseline((same.isEmpty() ? greens : same).stream().map(Green::sample).toList());
  }
}
