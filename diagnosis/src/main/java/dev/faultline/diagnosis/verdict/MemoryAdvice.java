package dev.faultline.diagnosis.verdict;

import static java.util.Objects.requireNonNullElse;

import com.google.re2j.Matcher;
import com.google.re2j.Pattern;
import dev.faultline.common.Units;
import dev.faultline.schemas.Advice;
import dev.faultline.schemas.Killer;
import dev.faultline.schemas.OomKill;
import dev.faultline.schemas.Parallelism;
import dev.faultline.schemas.ProcessFacts;
import dev.faultline.schemas.SourceSampled;
import dev.faultline.schemas.Stall;
import dev.faultline.schemas.TargetMemory;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Works out, from who held the memory when it ran out, what would let a build fit. */
final class MemoryAdvice {
  private static final Pattern HEAP_FLAG =
      Pattern.compile("-Xmx([0-9]{1,9})([kKmMgG])\\b|--max[-_]old[-_]space[-_]size=([0-9]{1,9})");

  /** The share of the room that jobs may plan on; the rest is for page cache and the build tool. */
  private static final double USABLE = 0.8;

  /** With nothing to compare it to, a process of this size is taken as the whole problem. */
  private static final long HUGE = 8 * Units.GIB;

  /**
   * What to do, best first.
   *
   * @param dependsOnTiming whether the same build can pass when its jobs overlap differently
   */
  record Remedy(
      List<Advice> advice,
      @Nullable Long neededBytes,
      @Nullable Integer fittingJobs,
      boolean dependsOnTiming) {}

  private final Evidence evidence;

  /** Resident bytes by process, largest first; only the victim's without a table. */
  private final List<Long> sizes = new ArrayList<>();

  /** Whether the sizes come from a table of all the large processes. */
  private final boolean complete;

  private final long largest;
  private final long held;

  /** The limit or the machine's memory, or else what the processes add up to; zero if unknown. */
  private final long room;

  private MemoryAdvice(
      Evidence evidence,
      @Nullable Long capacity,
      List<ProcessFacts> processes,
      @Nullable Long victimBytes) {
    this.evidence = evidence;
    processes.forEach(process -> sizes.add(process.getRssBytes()));
    sizes.sort(Comparator.reverseOrder());
    complete = !sizes.isEmpty();
    if (!complete) {
      sizes.add(0L);
    }
    // The victim may have grown after the sample.
    largest = Math.max(sizes.get(0), requireNonNullElse(victimBytes, 0L));
    sizes.set(0, largest);
    held = sizes.stream().mapToLong(Long::longValue).sum();
    room = requireNonNullElse(capacity, complete ? held : 0);
  }

  static Remedy forKill(OomKill kill, Evidence evidence) {
    Long limit = kill.getLimitBytes();
    Long capacity = limit == null ? kill.getMachineBytes() : limit;
    // systemd-oomd's figure is a whole cgroup's, not a process's.
    Long victimBytes = kill.getKiller() == Killer.SYSTEMD_OOMD ? null : kill.getRssBytes();
    String who =
        kill.getProcesses().isEmpty()
            ? requireNonNullElse(kill.getVictim(), "one process")
            : kill.getProcesses().get(0).getName();
    Remedy remedy =
        new MemoryAdvice(evidence, capacity, kill.getProcesses(), victimBytes)
            .remedy(
                who,
                kill.getKiller() == Killer.CGROUP,
                JobSettings.of(kill.getVictim(), kill.getLineage(), evidence));
    Long heap = heapLimit(kill, evidence);
    if (heap == null || limit == null || heap < limit) {
      return remedy;
    }
    String text =
        "Lower the heap limit from %s to about %s: it leaves no room under the cgroup's %s."
            .formatted(Units.bytes(heap), Units.bytes(limit / 4 * 3), Units.bytes(limit));
    List<Advice> advice = new ArrayList<>(remedy.advice());
    advice.add(0, new Advice("lower_heap", text));
    return new Remedy(advice, null, null, false);
  }

  static Advice forThrashing(Stall stall, Evidence evidence) {
    String who =
        stall.getProcesses().stream()
            .max(Comparator.comparing(ProcessFacts::getRssBytes))
            .map(ProcessFacts::getName)
            .orElse("one process");
    var memory = new MemoryAdvice(evidence, evidence.limitBytes(), stall.getProcesses(), null);
    return memory
        .remedy(
            who, evidence.limitBytes() != null, JobSettings.of(who, stall.getProcesses(), evidence))
        .advice()
        .get(0);
  }

  /** For a program that was refused memory and said so, of which no sizes are known. */
  static List<Advice> forFailedAllocation(Evidence evidence) {
    var memory = new MemoryAdvice(evidence, null, List.of(), null);
    return memory
        .remedy("", evidence.limitBytes() != null, JobSettings.of(null, List.of(), evidence))
        .advice();
  }

  private Remedy remedy(String who, boolean cgroup, Optional<Parallelism> seen) {
    String raise = cgroup ? "Raise the memory limit" : "Give the machine more memory";
    if (oneTooBig()) {
      long needed = Units.roundUp(Math.max(room, largest) / 4 * 5);
      String text =
          "%s%s at least %s: %s alone took %s and wanted more, so fewer jobs will not help."
              .formatted(
                  raise, cgroup ? " to" : ",", Units.bytes(needed), who, Units.bytes(largest));
      return new Remedy(List.of(new Advice("raise_memory", text)), needed, null, false);
    }
    if (seen.isEmpty() && !complete && Programs.isRuntime(ProcessNames.plain(who))) {
      String text =
          raise
              + ", or lower "
              + who
              + "'s own use of it. No tool that runs jobs side by side shows in the log.";
      return new Remedy(List.of(new Advice("raise_memory", text)), null, null, true);
    }
    Integer jobs = fittingJobs(seen.map(Parallelism::getJobs).orElse(null));
    String why =
        complete
            ? "%d processes of up to %s shared %s"
                .formatted(sizes.size(), Units.bytes(largest), Units.bytes(room))
            : "no one process is known to have filled the memory";
    String setting =
        seen.map(Parallelism::getKnob)
            .map(
                knob ->
                    jobs == null
                        ? " (halve " + JobSettings.flag(knob) + ")"
                        : " (use " + knob + jobs + ")")
            .orElse(jobs == null ? "" : " (at most " + jobs + ")");
    var fewer =
        new Advice("lower_parallelism", "Run fewer jobs at once" + setting + ": " + why + ".");
    var more = new Advice("raise_memory", raise + " if the build must keep its speed.");
    return new Remedy(List.of(fewer, more), null, jobs, true);
  }

  /** Whether one process is the problem, so that fewer jobs would not help. */
  private boolean oneTooBig() {
    if (room == 0) {
      return largest >= HUGE;
    }
    boolean rival = sizes.size() > 1 && sizes.get(1) * 3 > largest * 2;
    return (largest * 2 > room && !rival) || (complete && (held - largest) * 2 < largest);
  }

  /**
   * Jobs are killed while they still grow, so this goes by the largest size that any reached in the
   * whole build, and never allows more than half of those that ran out together.
   */
  private @Nullable Integer fittingJobs(@Nullable Integer given) {
    long each =
        evidence.sample().map(SourceSampled::getMemory).stream()
            .flatMap(use -> use.getHungriest().stream())
            .mapToLong(TargetMemory::getRssBytes)
            .reduce(largest, Math::max);
    List<Long> bounds = new ArrayList<>();
    if (room > 0 && each > 0) {
      // The room less what tmpfs, the kernel and the recorder took, but at least half of it.
      long forProcesses = complete ? Math.max(room / 2, Math.min(room, held)) : room;
      bounds.add((long) (USABLE * (double) forProcesses / (double) each));
    }
    if (complete) {
      long heavyweights = sizes.stream().filter(size -> size * 4 >= largest).count();
      bounds.add((heavyweights + 1) / 2);
    }
    if (given != null) {
      bounds.add(given / 2L);
    }
    return bounds.isEmpty() ? null : (int) Math.max(1, Math.min(1024, Collections.min(bounds)));
  }

  private static @Nullable Long heapLimit(OomKill kill, Evidence evidence) {
    String command =
        kill.getLineage().stream().findFirst().map(ProcessFacts::getCommandLine).orElse("");
    Long heap = null;
    for (Matcher flag = HEAP_FLAG.matcher(command); flag.find(); ) {
      heap =
          flag.group(3) != null
              ? Long.parseLong(flag.group(3)) * Units.MIB
              : Long.parseLong(flag.group(1))
                  << (10 * (1 + "kmg".indexOf(flag.group(2).toLowerCase(Locale.ROOT))));
    }
    String victim = ProcessNames.plain(requireNonNullElse(kill.getVictim(), ""));
    boolean runtime = Programs.hasHeapLimit(victim);
    return heap == null && runtime ? evidence.log().heapLimitBytes() : heap;
  }
}
