package dev.faultline.diagnosis.verdict;

import dev.faultline.diagnosis.scan.LinePattern;
import dev.faultline.schemas.Parallelism;
import dev.faultline.schemas.ProcessFacts;
import dev.faultline.schemas.SourceSampled;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds the setting by which the tool that ran out of memory is told to do less at once. */
final class JobSettings {
  /**
   * A tool that runs jobs side by side.
   *
   * @param knob what precedes the number in its setting
   * @param runs which programs its jobs may be
   * @param sign how it shows in a log or a command line
   */
  private record Tool(String knob, Predicate<String> runs, LinePattern sign) {
    Tool(String knob, Predicate<String> runs, String sign) {
      this(knob, runs, new LinePattern(sign, null));
    }
  }

  /** A tool that other tools may run stands before them. */
  private static final List<Tool> TOOLS =
      List.of(
          new Tool(
              "--maxWorkers=",
              JobSettings::mayBeNode,
              "(?i)\\b(jest|vitest)\\b|^(PASS|FAIL) .*\\.[jt]sx?\\b|^ *RUN +v\\d"),
          new Tool(
              "--workers=", any -> true, "playwright test|Running \\d+ tests? using \\d+ worker"),
          new Tool("--concurrency=", JobSettings::mayBeNode, "\\b(turbo|lerna)\\b"),
          new Tool("--parallel=", JobSettings::mayBeNode, "(?i)\\bnx\\b"),
          new Tool("-n ", name -> Programs.mayRun("python", name), "\\bgw\\d|pytest.* -n|xdist"),
          new Tool(
              "-maxcpucount:",
              any -> true,
              "(?i)\\bmsbuild\\b|\\bMSB\\d{4}|\\bdotnet\\b|vbcscompiler|\\.(cs|vcx)proj\\b"),
          new Tool("--jobs=", any -> true, "(?i)\\bbazel"),
          new Tool("--max-workers=", Programs::isJvm, "(?i)gradle|^> Task :"),
          new Tool("-DforkCount=", Programs::isJvm, "(?i)surefire|failsafe|forked VM"),
          new Tool("-T", Programs::isJvm, "(?i)\\bmvnw?\\b|maven"),
          new Tool(
              "--jobs=", name -> Programs.mayRun("cargo", name), "\\b(cargo|rustc|rust-lld)\\b"),
          new Tool(
              "-p=",
              name -> Programs.mayRun("go", name),
              "\\bgo (build|test|vet)\\b|/pkg/tool/|^(compile|cgo)$"),
          new Tool("-jobs ", any -> true, "\\bxcodebuild\\b"));

  private static final LinePattern MAKE_AT_WORK =
      new LinePattern(
          "\\b(g?make|ninja|cmake|scons|meson|swift build)\\b|^\\[ *\\d+(%|/\\d+)] ", null);

  private JobSettings() {}

  /** Returns nothing if no such tool shows, as when a bundler ran by itself. */
  static Optional<Parallelism> of(
      @Nullable String victim, List<ProcessFacts> lineage, Evidence evidence) {
    Optional<Parallelism> live = evidence.sample().map(SourceSampled::getParallelism);
    if (live.isPresent()) {
      return live;
    }
    String name = victim == null ? "" : ProcessNames.plain(victim);
    Stream<@Nullable String> commands =
        Stream.concat(
            Stream.of(name, evidence.started().getCommand()),
            lineage.stream().map(ProcessFacts::getCommandLine));
    List<String> texts =
        Stream.concat(commands.filter(Objects::nonNull), Evidence.shownText(evidence.log()))
            .map(text -> text.replace('\n', ' '))
            .toList();
    Optional<Parallelism> own =
        TOOLS.stream()
            .filter(tool -> !Programs.isBuildTool(name) || tool.runs.test(name))
            .filter(tool -> texts.stream().anyMatch(tool.sign::foundIn))
            .findFirst()
            .map(tool -> new Parallelism(tool.knob, given(tool.knob, texts)));
    Optional<Parallelism> logged = Optional.ofNullable(evidence.log().parallelism());
    // An earlier step's "make -j8" says nothing of a runtime's workers.
    if (own.isPresent()
        && !Programs.isCompiler(name)
        && logged.filter(it -> it.getKnob().equals("-j")).isPresent()) {
      return own;
    }
    boolean make = Programs.isCompiler(name) || texts.stream().anyMatch(MAKE_AT_WORK::foundIn);
    return logged
        .or(() -> own)
        .or(() -> make ? Optional.of(new Parallelism("-j", null)) : Optional.empty());
  }

  private static @Nullable Integer given(String knob, List<String> texts) {
    Pattern setting =
        Pattern.compile(" " + Pattern.quote(flag(knob)) + "[ =:]?([1-9]\\d{0,3})(?![\\w%])");
    return texts.stream()
        .flatMap(text -> setting.matcher(text).results())
        .map(found -> Integer.valueOf(found.group(1)))
        .findFirst()
        .orElse(null);
  }

  /** Returns a setting's name without what parts it from its number. */
  static String flag(String knob) {
    return knob.replaceFirst("[ =:]$", "").replace("=", " ");
  }

  private static boolean mayBeNode(String name) {
    return Programs.mayRun("node", name);
  }
}
