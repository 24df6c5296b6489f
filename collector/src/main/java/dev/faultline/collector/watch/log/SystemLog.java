package dev.faultline.collector.watch.log;

import dev.faultline.collector.watch.proc.ProcFs;
import dev.faultline.diagnosis.kernel.KernelEvent;
import dev.faultline.diagnosis.kernel.KernelLogParser;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** The kills in the journal or, on a host without one, in the syslog file. */
public final class SystemLog {
  /** The programs that kill for memory before the kernel would. */
  private static final Set<String> KILLERS = Set.of("earlyoom", "systemd-oomd", "nohang");

  /** One message, and the name of the program that wrote it. */
  record Entry(String identifier, String text, long uptimeUs, Instant time) {}

  /** A place where such messages can be read. */
  interface Reader {
    /** Returns the entries that have come since the last call, oldest first. */
    List<Entry> next();
  }

  private final Path root;
  private final String bootId;
  private final boolean kernelToo;
  private Optional<Reader> entries = Optional.empty();
  private @Nullable KernelLogParser parser;
  private volatile long reportedUs;

  /**
   * Prepares to report the kills of the OOM daemons after that time in that boot.
   *
   * @param kernelToo adds the journal's copy of the kernel log, which outlives a reboot
   */
  public SystemLog(Path root, String bootId, long afterUs, boolean kernelToo) {
    this.root = root;
    this.bootId = bootId;
    this.reportedUs = afterUs;
    this.kernelToo = kernelToo;
  }

  /** Returns the OOM daemon that a process is, if any. nohang may go by its interpreter's name. */
  public static Optional<String> killerDaemon(String name, Supplier<@Nullable String> cgroup) {
    if (KILLERS.contains(name)) {
      return Optional.of(name);
    }
    String unit = name.startsWith("python") ? cgroup.get() : null;
    return unit != null && unit.matches(".*/nohang(-desktop)?\\.service")
        ? Optional.of("nohang")
        : Optional.empty();
  }

  /** Reports what has come since the last call. Returns false if there is no log to read. */
  public synchronized boolean poll(Consumer<KernelEvent> sink) {
    entries = entries.or(this::open);
    long floorUs = reportedUs;
    for (Entry entry : entries.map(Reader::next).orElse(List.of())) {
      // A syslog's times are whole seconds, so one equal to the last may yet be new.
      if (entry.uptimeUs() > floorUs || (parser != null && entry.uptimeUs() > floorUs - 1000)) {
        long sequence = Math.max(entry.uptimeUs(), reportedUs + 1);
        parser = parser == null ? new KernelLogParser() : parser;
        parser
            .acceptJournal(entry.identifier(), entry.text(), sequence, entry.time())
            .forEach(sink);
        reportedUs = sequence;
      }
    }
    return entries.isPresent();
  }

  public long reportedUs() {
    return reportedUs;
  }

  private Optional<Reader> open() {
    var proc = new ProcFs(root);
    boolean thisBoot = bootId.equals(proc.bootId());
    var journal = Journal.open(root, bootId, kernelToo, thisBoot ? proc::suspendedUs : () -> 0);
    return kernelToo || !thisBoot
        ? journal
        : journal.or(() -> SyslogFile.open(root, Instant.ofEpochSecond(proc.bootSecond())));
  }
}
