package dev.faultline.diagnosis.verdict;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.faultline.diagnosis.log.Cause;
import dev.faultline.diagnosis.log.Death;
import dev.faultline.diagnosis.log.LogFindings;
import dev.faultline.schemas.OomKill;
import dev.faultline.schemas.ProcessFacts;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Restores the names that a kernel has cut short, from command lines and from the build's log. */
final class FullNames {
  /** How many bytes of a name Linux and FreeBSD keep. */
  private static final List<Integer> CUT_AT = List.of(15, 19);

  /** What a program is made from, or writes, is often named after it. */
  private static final Pattern OTHER_FILE =
      Pattern.compile("\\.([chmdoa]|cc|cpp|cxx|hpp|cu|rs|go|obj|dir|log|txt|xml|json|pdb|rsp)$");

  private final LogFindings log;

  FullNames(LogFindings log) {
    this.log = log;
  }

  /** Returns the kill with its victim and the processes around it under their full names. */
  OomKill in(OomKill kill) {
    String victim = kill.getVictim();
    return OomKill.newBuilder(kill)
        .setVictim(victim == null ? null : of(victim, kill.getLineage()))
        .setProcesses(in(kill.getProcesses()))
        .build();
  }

  List<ProcessFacts> in(List<ProcessFacts> processes) {
    return processes.stream()
        .map(one -> ProcessFacts.newBuilder(one).setName(of(one.getName(), List.of(one))).build())
        .toList();
  }

  /** Takes what the host knew of the process and then of its ancestors, which may be nothing. */
  String of(String name, List<ProcessFacts> lineage) {
    if (!CUT_AT.contains(name.getBytes(UTF_8).length)) {
      return name;
    }
    Stream<@Nullable String> reported =
        log.causes().stream().map(Cause::death).filter(Objects::nonNull).map(Death::process);
    return completions(name, lineage.stream().limit(1).map(ProcessFacts::getCommandLine))
        .findFirst()
        .or(() -> only(completions(name, reported)))
        .or(() -> only(completions(name, Evidence.shownText(log))))
        .orElse(name);
  }

  private static Stream<String> completions(String name, Stream<? extends @Nullable String> texts) {
    Pattern word =
        Pattern.compile("(?<![\\w.+-])" + Pattern.quote(name) + "([\\w.+-]{0,100}[\\w+])?");
    return texts
        .filter(Objects::nonNull)
        .flatMap(text -> word.matcher(text).results())
        .map(MatchResult::group)
        .filter(found -> !OTHER_FILE.matcher(found).find());
  }

  /** A cross compiler's tools all begin alike, and a wrong name is worse than a short one. */
  private static Optional<String> only(Stream<String> names) {
    List<String> distinct = names.distinct().limit(2).toList();
    return distinct.size() == 1 ? Optional.of(distinct.get(0)) : Optional.empty();
  }
}
