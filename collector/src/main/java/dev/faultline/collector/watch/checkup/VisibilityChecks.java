package dev.faultline.collector.watch.checkup;

import static dev.faultline.collector.watch.checkup.Finding.limited;
import static dev.faultline.collector.watch.checkup.Finding.ok;

import dev.faultline.collector.watch.log.KernelLog;
import dev.faultline.collector.watch.log.SystemLog;
import dev.faultline.collector.watch.proc.Cgroups;
import dev.faultline.collector.watch.proc.ProcFs;
import dev.faultline.collector.watch.proc.SystemProgram;
import dev.faultline.common.Units;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Checks what this user can see of this host, with the very readers that the watch uses. */
public final class VisibilityChecks {
  private final Path root;
  private final ProcFs proc;
  private final Cgroups cgroups;

  public VisibilityChecks(Path root) {
    this.root = root;
    this.proc = new ProcFs(root);
    this.cgroups = new Cgroups(proc);
  }

  public List<Finding> check() {
    return List.of(kernelLog(), processes(), cgroup(), pressure(), killerDaemons(), buildDaemons());
  }

  private Finding kernelLog() {
    try (var log = new KernelLog(root, proc, -1, -1, (event, fresh) -> {})) {
      String problem = log.problem().orElse(null);
      return problem == null
          ? ok("kernel_log", "/dev/kmsg can be read.")
          : limited(
              "kernel_log",
              "Kills are known only from cgroups' counters: " + problem + ".",
              "Run the agent as root, or with CAP_SYSLOG. In a container, add:"
                  + " --device /dev/kmsg --cap-add SYSLOG");
    }
  }

  private Finding processes() {
    if (!proc.hasKernelPids()) {
      return limited(
          "processes",
          "This is a PID namespace, whose pids are not those in the kernel's log.",
          "Run the agent on the host, or with --pid=host (in Kubernetes, hostPID: true).");
    }
    if (proc.stat(1).isEmpty()) {
      return limited(
          "processes",
          "Other users' processes are hidden.",
          "Run the agent as root, or in the group named by the gid= option of /proc's mount.");
    }
    boolean othersReadable =
        proc.pids().stream()
            .anyMatch(pid -> proc.owner(pid) == 0 && proc.workingFolder(pid) != null);
    return othersReadable
        ? ok("processes", "All processes can be read.")
        : limited(
            "processes",
            "Other users' builds can be sampled, but their folders, sockets and I/O cannot.",
            "Run the agent as root, or with CAP_SYS_PTRACE and CAP_DAC_READ_SEARCH.");
  }

  private Finding cgroup() {
    String own = proc.ownCgroup();
    int version = cgroups.version();
    if (own == null || !cgroups.hasMemoryController(own)) {
      return limited(
          "cgroup",
          "There is no memory cgroup to read, so limits and kill counts are unknown.",
          version == 0
              ? "Mount /sys/fs/cgroup; read-only will do."
              : "Enable the memory controller: MemoryAccounting=yes, or boot with"
                  + " cgroup_enable=memory.");
    }
    String limit =
        cgroups
            .limit(own)
            .map(found -> "limited to " + Units.bytes(found.bytes()) + " by " + found.cgroup())
            .orElse("with no limit");
    return ok("cgroup", "cgroup v" + version + "; this command is in " + own + ", " + limit + ".");
  }

  private Finding pressure() {
    return cgroups.memoryWaitUs(proc.ownCgroup()) != null
        ? ok("pressure", "The kernel reports memory pressure.")
        : limited(
            "pressure",
            "The kernel reports no memory pressure, so thrashing is judged by page faults alone.",
            "Boot Linux 4.20 or later with psi=1.");
  }

  private Finding killerDaemons() {
    Optional<String> killer =
        proc.pids().stream()
            .flatMap(pid -> proc.stat(pid).stream())
            .flatMap(
                stat -> SystemLog.killerDaemon(stat.name(), () -> proc.cgroup(stat.pid())).stream())
            .findFirst();
    if (killer.isEmpty()) {
      return ok("oom_daemons", "None of systemd-oomd, earlyoom and nohang is running.");
    }

    return new SystemLog(root, proc.bootId(), Long.MAX_VALUE, false).poll(event -> {})
        ? ok("oom_daemons", killer.get() + " is running, and its kills can be read.")
        : limited(
            "oom_daemons",
            killer.get() + " is running, but neither the journal nor a syslog file can be read.",
            "Install journalctl, and add this user to the group systemd-journal or adm.");
  }

  private Finding buildDaemons() {
    return SystemProgram.find(root, "ss").isPresent()
        ? ok("build_daemons", "Builds' connections to daemons can be followed.")
        : limited(
            "build_daemons",
            "Builds' connections to daemons can be followed over TCP, but not over Unix sockets.",
            "Install ss, from the package iproute2.");
  }
}
