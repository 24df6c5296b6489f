package dev.faultline.collector.watch.log;

import dev.faultline.collector.watch.log.SystemLog.Entry;
import dev.faultline.collector.watch.proc.SystemProgram;
import dev.faultline.diagnosis.kernel.JournalJson;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongSupplier;
import org.jspecify.annotations.Nullable;

/** One boot's part of systemd's journal, read through journalctl. */
final class Journal implements SystemLog.Reader {
  /** Any user can claim a name, but not a field that starts with an underscore. */
  private static final String DAEMONS =
      "_SYSTEMD_UNIT=systemd-oomd.service + _SYSTEMD_UNIT=earlyoom.service"
          + " + _UID=0 SYSLOG_IDENTIFIER=systemd-oomd + _UID=0 SYSLOG_IDENTIFIER=earlyoom"
          + " + _UID=0 SYSLOG_IDENTIFIER=nohang + _UID=0 SYSLOG_IDENTIFIER=nohang-desktop";

  private static final String KERNEL = "_TRANSPORT=kernel";

  private static final Duration TIMEOUT = Duration.ofSeconds(20);
  private static final int BACKLOG_LINES = 5000;

  private final SystemProgram journalctl;
  private final String boot;
  private final List<String> matches;
  private final LongSupplier suspendedUs;
  private @Nullable String cursor;
  private long lastMonotonicUs = -1;

  private Journal(
      SystemProgram journalctl, String boot, List<String> matches, LongSupplier suspendedUs) {
    this.journalctl = journalctl;
    this.boot = boot;
    this.matches = matches;
    this.suspendedUs = suspendedUs;
  }

  /** Returns the matching entries of a boot, if this user may read the system's journal. */
  static Optional<SystemLog.Reader> open(
      Path root, String bootId, boolean kernelToo, LongSupplier suspendedUs) {
    String boot = "--boot=" + bootId.replace("-", "");
    var matches = List.of((kernelToo ? DAEMONS + " + " + KERNEL : DAEMONS).split(" "));
    // Without access, journalctl shows the user's own entries and may still succeed.
    List<String> probe =
        List.of(boot, "--quiet", "--lines=1", "--output=cat", "_UID=0", "+", KERNEL);
    return SystemProgram.find(root, "journalctl")
        .filter(program -> !program.run(TIMEOUT, probe).orElse("").isBlank())
        .map(program -> new Journal(program, boot, matches, suspendedUs));
  }

  @Override
  public List<Entry> next() {
    List<String> arguments = new ArrayList<>(List.of(boot, "--quiet", "--output=json"));
    arguments.add("--output-fields=MESSAGE,SYSLOG_IDENTIFIER");
    arguments.add(cursor == null ? "--lines=" + BACKLOG_LINES : "--after-cursor=" + cursor);
    arguments.addAll(matches);
    Optional<String> output = journalctl.run(TIMEOUT, arguments);
    if (output.isEmpty()) {
      cursor = null; // It may have been rotated away; repeats are dropped by their time.
    }
    return output.filter(json -> !json.isBlank()).map(this::parse).orElse(List.of());
  }

  private List<Entry> parse(String output) {
    List<Entry> entries = new ArrayList<>();
    long offsetUs = suspendedUs.getAsLong();
    long repeatedUpToUs = cursor == null ? lastMonotonicUs : -1;
    for (String line : output.lines().toList()) {
      Map<String, String> fields = JournalJson.fields(line);
      Long realUs = JournalJson.micros(fields, "__REALTIME_TIMESTAMP");
      Long monotonicUs = JournalJson.micros(fields, "__MONOTONIC_TIMESTAMP");
      if (realUs == null || monotonicUs == null) {
        break; // It is cut short. What came before it is good, and the cursor stands there.
      }
      cursor = fields.get("__CURSOR");
      lastMonotonicUs = monotonicUs;
      if (monotonicUs > repeatedUpToUs) {
        String writer = fields.getOrDefault("SYSLOG_IDENTIFIER", "");
        String text = fields.getOrDefault("MESSAGE", "");
        Instant time = Instant.EPOCH.plus(realUs, ChronoUnit.MICROS);
        entries.add(new Entry(writer, text, monotonicUs + offsetUs, time));
      }
    }
    return entries;
  }
}
