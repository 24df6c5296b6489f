package dev.faultline.diagnosis.verdict;

import static java.util.Objects.requireNonNullElse;

import com.google.re2j.Pattern;
import dev.faultline.diagnosis.log.LogFindings;
import dev.faultline.diagnosis.scan.LinePattern;
import dev.faultline.schemas.Killer;
import dev.faultline.schemas.LogLine;
import dev.faultline.schemas.OomKill;
import java.util.Locale;
import java.util.stream.Stream;

/**
 * Tells a service's death from a build's when both may go by one name: {@code java}, {@code node}
 * and {@code python} run servers as often as builds.
 */
final class Strangers {
  private static final LinePattern JVM_AT_WORK =
      new LinePattern(
          "(?i)java|jvm|jdk|\\.jar\\b|gradle|maven|\\bmvn|\\bsbt\\b|scala|kotlin|groovy|clojure|bazel"
              + "|\\bant\\b|android|soong|hudson|jenkins|sonar|> Task :|\\[(info|pipeline)\\]|-Xmx",
          null);
  private static final LinePattern NATIVE_AT_WORK =
      new LinePattern(
          "(Building|Linking) (C|CXX|CUDA) |\\b(gcc|clang|nvcc|rustc|cargo|go build) |[gc]\\+\\+ "
              + "|^ *(CC|CXX|LD|CCLD|CXXLD) |Compiling \\S+ v\\d",
          null);

  private static final Pattern BUILD_CGROUP =
      Pattern.compile(
          "(?i)session-|vte-spawn|terminal|konsole|tmux|screen|ssh|kitty|alacritty|run-|init\\.scope"
              + "|runner|jenkins|buildkite|agent|docker|libpod|kubepods|build|\\bci\\b|job"
              + "|containerd|lxc|slurm|teamcity|-code-|jetbrains|nix-daemon|^/$|user@\\d+\\.service$");

  private Strangers() {}

  /** Whether the victim was outside the cgroups of builds: terminals, runners, containers. */
  static boolean isElsewhere(OomKill kill) {
    return kill.getVictimCgroup() != null && !BUILD_CGROUP.matcher(kill.getVictimCgroup()).find();
  }

  /** Whether its cgroup is named after a desktop program or a server. */
  static boolean isInBystander(OomKill kill) {
    String unit = ProcessNames.fileName(requireNonNullElse(kill.getVictimCgroup(), ""));
    return isElsewhere(kill)
        && Stream.of(unit.toLowerCase(Locale.ROOT).split("[-.@_]")).anyMatch(Programs::isBystander);
  }

  /** Whether the victim is a runtime that, by its cgroup or the log's tools, served another. */
  static boolean ranSomethingElse(OomKill kill, String victim, LogFindings log) {
    String name = ProcessNames.plain(victim);
    if (!Programs.isRuntime(name) || sharedItsLimitWithCompilers(kill)) {
      return false;
    }
    String cgroup = kill.getVictimCgroup();
    boolean inService = cgroup != null && cgroup.endsWith(".service") && isElsewhere(kill);
    boolean otherJvm =
        Programs.isJvm(name)
            && !shows(log, JVM_AT_WORK)
            && (inService || shows(log, NATIVE_AT_WORK));
    return otherJvm || isInBystander(kill);
  }

  private static boolean sharedItsLimitWithCompilers(OomKill kill) {
    return kill.getKiller() == Killer.CGROUP
        && kill.getProcesses().stream()
            .map(process -> ProcessNames.plain(process.getName()))
            .anyMatch(name -> Programs.isBuildTool(name) && !Programs.isRuntime(name));
  }

  private static boolean shows(LogFindings log, LinePattern sign) {
    return Evidence.shownLines(log).map(LogLine::getText).anyMatch(sign::foundIn);
  }
}
