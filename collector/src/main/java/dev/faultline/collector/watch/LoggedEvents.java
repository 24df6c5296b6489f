package dev.faultline.collector.watch;

import dev.faultline.collector.watch.daemon.DaemonUsers;
import dev.faultline.collector.watch.proc.Cgroups;
import dev.faultline.collector.watch.source.SamplingContext;
import dev.faultline.collector.watch.tree.TrackedProcess;
import dev.faultline.schemas.KernelFault;
import dev.faultline.schemas.Killer;
import dev.faultline.schemas.OomKill;
import dev.faultline.schemas.ProcessFacts;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * Adds to a logged kill or fault what only the host knows: the process's command line, ancestors,
 * cgroup and build, and what else held memory.
 */
final class LoggedEvents {
  private static final int MAX_RECENT_KILLS = 256;

  private static final int MAX_LINEAGE = 12;
  private static final int MAX_PROCESSES = 48;

  private record Kill(String cgroup, long atUs) {}

  private final SamplingContext host;
  private final DaemonUsers daemons;
  private final boolean hasKernelPids;
  private final Deque<Kill> recent = new ArrayDeque<>();

  LoggedEvents(SamplingContext host, DaemonUsers daemons) {
    this.host = host;
    this.daemons = daemons;
    this.hasKernelPids = host.proc().hasKernelPids();
  }

  boolean hasKernelPids() {
    return hasKernelPids;
  }

  /** Reads a process that a log has just named, while there is still something to read. */
  void capture(@Nullable Integer pid) {
    if (pid != null && hasKernelPids) {
      host.table().capture(pid, host.proc().uptimeUs());
    }
  }

  void complete(KernelFault fault, long atUs) {
    if (hasKernelPids && fault.getPid() != null) {
      host.table()
          .find(fault.getPid(), fault.getProcess(), atUs)
          .ifPresent(process -> fault.setLineage(lineage(process)));
    }
  }

  void complete(OomKill kill, long atUs) {
    victimOf(kill, atUs).ifPresent(victim -> describe(kill, victim, atUs));
    describeMemory(kill, atUs);
    remember(kill, atUs);
  }

  /**
   * In a PID namespace the kernel's pids mean nothing, so the victim is sought by its name where a
   * counter has risen. Returns false if none has: the kill was outside what can be seen from here.
   */
  boolean completeByName(OomKill kill, Collection<AttachedSource> sources, long atUs) {
    for (AttachedSource source : sources) {
      if (source.takeCountedKill()) {
        host.table()
            .livingAt(atUs)
            .filter(each -> each.sourceIds().contains(source.source().getSourceId()))
            .filter(each -> each.stat().name().equals(kill.getVictim()))
            .min(TrackedProcess.LARGEST_FIRST)
            .ifPresent(victim -> describe(kill, victim, atUs));
        remember(kill, atUs);
        return true;
      }
    }
    return false;
  }

  boolean anyKillIn(@Nullable String cgroup, long fromUs, long toUs) {
    return recent.stream()
        .anyMatch(kill -> kill.cgroup.equals(cgroup) && fromUs <= kill.atUs && kill.atUs <= toUs);
  }

  private void remember(OomKill kill, long atUs) {
    if (kill.getVictimCgroup() != null) {
      recent.addLast(new Kill(kill.getVictimCgroup(), atUs));
    }
    if (recent.size() > MAX_RECENT_KILLS) {
      recent.removeFirst();
    }
  }

  /** Returns the victim: the process named, or the largest of a cgroup that was killed whole. */
  private Optional<TrackedProcess> victimOf(OomKill kill, long atUs) {
    if (kill.getPid() != null) {
      return host.table().find(kill.getPid(), kill.getVictim(), atUs);
    }
    String cgroup = kill.getVictimCgroup();
    return host.table()
        .livingAt(atUs)
        .filter(each -> cgroup != null && Cgroups.contains(cgroup, each.cgroup()))
        .filter(each -> !each.isHelper())
        .min(TrackedProcess.LARGEST_FIRST);
  }

  private void describe(OomKill kill, TrackedProcess victim, long atUs) {
    List<ProcessFacts> lineage = lineage(victim);
    ProcessFacts own = lineage.get(0);
    String name = kill.getVictim();
    if (name == null) {
      kill.setVictim(own.getName());
    } else if (kill.getRssBytes() != null) {
      own.setRssBytes(kill.getRssBytes());
    }
    if (name != null && !name.equals(own.getName())) {
      // It has become another program since it was last seen.
      own.setName(name);
      own.setCommandLine(null);
    }
    kill.setLineage(lineage);
    kill.setClientSources(daemons.clientsOf(victim, atUs));
    if (kill.getVictimCgroup() == null) {
      kill.setVictimCgroup(victim.cgroup());
    }
  }

  /** Fills in the limit and the table where the report was rate-limited or never has them. */
  private void describeMemory(OomKill kill, long atUs) {
    String cgroup = kill.getVictimCgroup();
    if (kill.getKiller() == Killer.CGROUP && kill.getLimitBytes() == null && cgroup != null) {
      Cgroups.Limit limit = host.cgroups().limit(cgroup).orElse(null);
      kill.setLimitBytes(limit == null ? null : limit.bytes());
      kill.setLimitCgroup(limit == null ? null : limit.cgroup());
    }
    if (kill.getKiller() != Killer.CGROUP && kill.getMachineBytes() == null) {
      Long kib = host.proc().meminfo().get("MemTotal");
      kill.setMachineBytes(kib == null ? null : kib * 1024);
    }
    kill.setProcesses(
        kill.getProcesses().isEmpty() ? sampledTable(kill, atUs) : namedTable(kill, atUs));
  }

  private List<ProcessFacts> namedTable(OomKill kill, long atUs) {
    List<ProcessFacts> table = new ArrayList<>();
    for (ProcessFacts row : kill.getProcesses()) {
      TrackedProcess process = host.table().find(row.getPid(), row.getName(), atUs).orElse(null);
      if (process == null || !process.isHelper()) {
        ProcessFacts facts = process == null ? row : row(process, atUs);
        facts.setName(row.getName());
        facts.setRssBytes(row.getRssBytes());
        table.add(facts);
      }
    }
    return table;
  }

  private List<ProcessFacts> sampledTable(OomKill kill, long atUs) {
    String scope =
        switch (kill.getKiller()) {
          case CGROUP -> kill.getLimitCgroup();
          case SYSTEMD_OOMD -> kill.getVictimCgroup();
          case GLOBAL, EARLYOOM, NOHANG, UNKNOWN -> "/";
        };
    if (scope == null || kill.getLineage().isEmpty()) {
      return List.of();
    }
    ProcessFacts victim = kill.getLineage().get(0);
    List<ProcessFacts> table = new ArrayList<>(List.of(victim));
    host.table()
        .livingAt(atUs)
        .filter(each -> each.pid() != victim.getPid() && !each.isHelper())
        .filter(each -> each.goneUs() >= atUs && each.stat().startedUs() <= atUs)
        .filter(each -> scope.equals("/") || Cgroups.contains(scope, each.cgroup()))
        .sorted(TrackedProcess.LARGEST_FIRST)
        .limit(MAX_PROCESSES - 1)
        .forEach(process -> table.add(row(process, atUs)));
    table.sort(Comparator.comparingLong(ProcessFacts::getRssBytes).reversed());
    return table;
  }

  /** Counts a daemon as its client's, and leaves out the arguments of a process of no build. */
  private ProcessFacts row(TrackedProcess process, long atUs) {
    ProcessFacts facts = process.facts();
    daemons.clientsOf(process, atUs).stream().findFirst().ifPresent(facts::setSourceId);
    if (facts.getSourceId() == null) {
      facts.setCommandLine(null);
    }
    return facts;
  }

  private static List<ProcessFacts> lineage(TrackedProcess process) {
    List<ProcessFacts> lineage =
        process.lineage().stream().limit(MAX_LINEAGE).map(TrackedProcess::facts).toList();
    // Above a build stands its runner, whose arguments often hold a token.
    lineage.stream()
        .skip(1)
        .filter(ancestor -> ancestor.getSourceId() == null)
        .forEach(ancestor -> ancestor.setCommandLine(null));
    return lineage;
  }
}
