package dev.faultline.collector.imports;

import static java.util.Objects.requireNonNullElse;

import dev.faultline.collector.imports.LogFile.Content;
import dev.faultline.collector.imports.LogFile.Origin;
import dev.faultline.collector.imports.RunFacts.Revision;
import dev.faultline.collector.imports.RunFacts.Times;
import dev.faultline.collector.source.Description;
import dev.faultline.collector.source.SourceId;
import dev.faultline.common.Hashes;
import dev.faultline.schemas.SavedKernelLog;
import java.nio.file.Path;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Gives the builds of one import their ids and times. The same import gives the same ids again. */
public final class ImportPlan {
  /**
   * One build in a file.
   *
   * @param name tells it from others in its file, and is null if there are none
   * @param undated whether it is history of which only its file's time is known
   */
  public record Build(
      SourceId id, @Nullable String name, Instant started, Instant ended, boolean undated) {}

  private final InstantSource clock;

  /** Numbers the files that agree in their text and in all their facts. */
  private final Map<String, Map<Path, Integer>> twins = new HashMap<>();

  public ImportPlan(InstantSource clock) {
    this.clock = clock;
  }

  public List<Build> buildsIn(SavedLog log, LogFile file) {
    return IntStream.range(0, file.contents().size()).mapToObj(i -> build(log, file, i)).toList();
  }

  private Build build(SavedLog log, LogFile file, int index) {
    String sourceId = "import-" + identify(log, file, index);
    var id = new SourceId(requireNonNullElse(log.description().buildId(), sourceId), sourceId);
    Content content = file.contents().get(index);
    String name = file.holdsSeveral() ? content.name() : null;
    Times given = log.facts().times();
    Instant now = clock.instant();
    Instant end = given.age() == null ? given.last() : now.minus(given.age());
    if (end != null) {
      return new Build(id, name, requireNonNullElse(given.started(), end), end, false);
    }
    Instant printed = content.printed().ended();
    if (printed != null && printed.isBefore(now)) {
      Instant start = requireNonNullElse(content.printed().started(), printed);
      return new Build(id, name, start.isBefore(printed) ? start : printed, printed, false);
    }
    Origin origin = file.origin();
    Instant changed = origin == null ? now : origin.changed();
    return new Build(id, name, changed, changed, log.facts().history());
  }

  /**
   * Two files, or one file on two nights, are two builds even with one text. A given time tells
   * that better than the file's path and time, which a new download changes. A pipe has only its
   * text to go by, and so has a log whose build the user names.
   */
  private String identify(SavedLog log, LogFile file, int index) {
    Times times = log.facts().times();
    Origin origin = log.description().buildId() == null ? file.origin() : null;
    List<String> parts = new ArrayList<>(List.of(file.contents().get(index).hash()));
    if (origin != null && times.last() == null) {
      parts.addAll(List.of("file", origin.path().toString(), origin.changed().toString()));
    }
    if (file.holdsSeveral()) {
      parts.add("log " + index);
    }
    addFacts(log, parts);
    String id = Hashes.id(parts.toArray(String[]::new));
    if (origin == null || times.last() == null) {
      return id;
    }
    Map<Path, Integer> files = twins.computeIfAbsent(id, unused -> new HashMap<>());
    files.putIfAbsent(origin.path(), files.size());
    int twin = files.getOrDefault(origin.path(), 0);
    return twin == 0 ? id : Hashes.id(id, "twin " + twin);
  }

  /** Ids are stored, so a fact that is not given must add nothing that it did not always add. */
  private static void addFacts(SavedLog log, List<String> parts) {
    Description said = log.description();
    add(parts, said.buildId(), said.host(), said.job(), said.step(), log.exitCode());
    if (log.reports() != null) {
      parts.add("tests " + log.reports());
    }
    SavedKernelLog kernel = log.kernelLog();
    if (kernel != null) {
      parts.add("kernel " + kernel.getHasRecords());
      kernel.getKills().forEach(kill -> parts.addAll(kill.getLines()));
      kernel.getFaults().forEach(fault -> parts.addAll(fault.getLines()));
    }
    said.labels().forEach((key, value) -> parts.addAll(List.of("label", key, value)));
    Revision built = log.facts().revision();
    if (built.ci() != null) {
      parts.add("revision");
      add(parts, built.repository(), built.branch(), built.commit(), built.runId());
    }
    Times times = log.facts().times();
    if (said.buildId() == null && !times.equals(Times.NONE)) {
      parts.add("time");
      add(parts, times.last(), times.age());
    }
  }

  private static void add(List<String> parts, @Nullable Object... facts) {
    Arrays.stream(facts).forEach(fact -> parts.add(fact == null ? "" : "=" + fact));
  }
}
