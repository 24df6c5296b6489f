package dev.faultline.collector.watch.log;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.faultline.collector.watch.log.SystemLog.Entry;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.Year;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The daemons' lines in the syslog file of a host that has no journal. */
final class SyslogFile implements SystemLog.Reader {
  private static final int MAX_READ_BYTES = 2 * 1024 * 1024;
  private static final Pattern LINE =
      Pattern.compile(
          "(\\d{4}-\\S{15,30}|\\w{3} [ \\d]\\d \\d\\d:\\d\\d:\\d\\d) \\S{1,255} (?:\\w+\\.\\w+ )?"
              + "(earlyoom|systemd-oomd|nohang|nohang-desktop)(?:\\[\\d{1,9}\\])?: (.*)");

  private final Path file;

  private final Instant boot;
  private long position;

  private SyslogFile(Path file, Instant boot) {
    this.file = file;
    this.boot = boot;
  }

  static Optional<SystemLog.Reader> open(Path root, Instant boot) {
    return Stream.of("var/log/syslog", "var/log/messages")
        .map(root::resolve)
        .filter(file -> Files.isRegularFile(file) && Files.isReadable(file))
        .findFirst()
        .map(file -> new SyslogFile(file, boot));
  }

  @Override
  public List<Entry> next() {
    List<Entry> entries = new ArrayList<>();
    for (String line : newLines().split("\n", -1)) {
      Matcher parts = line.contains("oom") || line.contains(" nohang") ? LINE.matcher(line) : null;
      if (parts != null && parts.matches()) {
        timeOf(parts.group(1))
            .map(time -> new Entry(parts.group(2), parts.group(3), uptimeUs(time), time))
            .ifPresent(entries::add);
      }
    }
    return entries;
  }

  private String newLines() {
    try (var in = new RandomAccessFile(file.toFile(), "r")) {
      long length = in.length();
      // A file that has shrunk was rotated.
      position = Math.max(length < position ? 0 : position, length - MAX_READ_BYTES);
      byte[] bytes = new byte[(int) (length - position)];
      in.seek(position);
      in.readFully(bytes);
      int end = new String(bytes, ISO_8859_1).lastIndexOf('\n') + 1;
      position += end;
      return new String(bytes, 0, end, UTF_8);
    } catch (IOException beingRotated) {
      return "";
    }
  }

  private long uptimeUs(Instant time) {
    return Duration.between(boot, time).toMillis() * 1000;
  }

  /** The traditional form has no year or zone: it is local, and not in the future. */
  private Optional<Instant> timeOf(String stamp) {
    try {
      if (Character.isDigit(stamp.charAt(0))) {
        return Optional.of(OffsetDateTime.parse(stamp).toInstant());
      }
      ZoneId zone = ZoneId.systemDefault();
      var local =
          LocalDateTime.parse(
              Year.now(zone) + " " + stamp,
              DateTimeFormatter.ofPattern("yyyy MMM ppd HH:mm:ss", Locale.ROOT));
      boolean lastYear = local.isAfter(LocalDateTime.now(zone).plusDays(1));
      return Optional.of(local.minusYears(lastYear ? 1 : 0).atZone(zone).toInstant());
    } catch (DateTimeException e) {
      return Optional.empty();
    }
  }
}
