package dev.faultline.diagnosis.kernel;

import dev.faultline.schemas.Origin;
import java.time.Instant;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Takes off what dmesg, syslog and journalctl put before a message. */
final class SavedLines {
  /** From {@code dmesg -r} and {@code dmesg -x}. */
  private static final Pattern PRIORITY =
      Pattern.compile(
          "<(?<number>\\d{1,3})>|(?<facility>[a-z\\d]{3,8}) {0,4}:"
              + "(?:emerg|alert|crit|err|warn|notice|info|debug) {0,4}: ");

  /** The optional parts are the delta of {@code dmesg -d} and the caller of newer kernels. */
  private static final Pattern UPTIME =
      Pattern.compile(
          "\\[ *+(\\d{1,10})\\.(\\d{1,9})(?: <[ \\d.]{1,20}>)?](?: ?\\[ *+[TC]\\d{1,9}])? ?");

  /** From {@code dmesg -H}, whose dates have no seconds and are mostly deltas. */
  private static final Pattern HUMAN_TIME =
      Pattern.compile("\\[(?:\\p{L}{3} ?\\d\\d? \\d\\d:\\d\\d| *+\\+[\\d.]{1,20})] ");

  /** A host, BusyBox's facility and level, then the writer with its pid. */
  private static final Pattern WRITER =
      Pattern.compile(
          "(?:[\\w.()-]{1,255}+ )?(?:[a-z\\d]{3,8}\\.[a-z]{3,7} )?"
              + "(?<name>[\\w./@()-]{1,64}+)(?<pid>\\[\\d{1,9}])?:(?: |$)");

  /** After a time since boot, only these tell journalctl's lines from the kernel's own words. */
  private static final Pattern KNOWN_WRITER =
      Pattern.compile(
          "[\\w.-]{1,255}+ (?<name>kernel|systemd[\\w-]{0,20}|earlyoom|nohang[\\w-]{0,8})(?:\\[\\d{1,9}])?: ");

  /** What grep puts first when it searches several files or numbers the lines. */
  private static final Pattern GREP =
      Pattern.compile("(?:/var/log/[\\w./-]{1,100}:)?(?:\\d{1,9}:(?=[\\[A-Z]|\\d{4}-))?");

  /** With no host before it; the second form is metalog's. */
  private static final Pattern KERNEL_TAG = Pattern.compile("kernel: |\\[kernel] ");

  /** The date of {@code dmesg -T} or {@code --time-format iso}. */
  private static final Pattern DMESG_DATE = Pattern.compile("\\[\\D|[\\d-]{10}T[\\d:]{8},\\d{6}");

  /**
   * CI systems write their times in brackets or with a Z, as neither syslog nor journalctl does.
   */
  private static final Pattern CI_DATE = Pattern.compile("\\[|\\S++(?<=Z)");

  /** How many words a CI system, a container runtime or a remote shell may put before a stamp. */
  private static final int MAX_PREFIX_WORDS = 16;

  private static final Pattern WORD = Pattern.compile("\\S++");

  private String rest;
  private @Nullable String identifier;
  private @Nullable Long uptimeUs;

  private SavedLines(String line) {
    rest = line;
  }

  /** Returns the message after the line's first stamp, or null if the line has none. */
  static @Nullable Message stamped(String line, long number) {
    Matcher word = WORD.matcher(line);
    for (int words = 0; words <= MAX_PREFIX_WORDS && word.find(); words++) {
      Message message = at(line.substring(word.start()), number);
      if (message != null) {
        // A service's output is in the journal under its own name, and may be that of dmesg.
        Message relayed = message.mayBeFrom(Message.KERNEL) ? null : at(message.text(), number);
        return relayed == null ? message : relayed;
      }
    }
    return null;
  }

  /** Takes a line with no stamp, as from {@code dmesg -t}, for a message of an unknown writer. */
  static Message bare(String line, long number) {
    return new Message(Origin.SAVED_LOG, number, null, null, null, null, KmsgRecord.unescape(line));
  }

  private static @Nullable Message at(String line, long number) {
    if (line.startsWith("{\"") || line.startsWith("{ \"")) {
      return JournalJson.parse(line, number);
    }
    var record = KmsgRecord.parse(line).orElse(null);
    return record == null
        ? new SavedLines(line).read(number)
        : record.toMessage(Origin.SAVED_LOG, number, null);
  }

  private @Nullable Message read(long number) {
    take(GREP);
    takePriority();
    LineDate date = LineDate.at(rest);
    boolean fromDmesg =
        date == null ? take(HUMAN_TIME) != null : DMESG_DATE.matcher(rest).lookingAt();
    if (date == null) {
      takeUptime();
      takeWriter(KNOWN_WRITER);
    } else {
      boolean fromSyslog = !fromDmesg && !CI_DATE.matcher(rest).lookingAt();
      rest = rest.substring(date.end());
      takeWriter(fromSyslog ? WRITER : KNOWN_WRITER);
    }
    if (take(KERNEL_TAG) != null && identifier == null) {
      identifier = Message.KERNEL;
    }
    if (identifier == null && (fromDmesg || uptimeUs != null)) {
      identifier = Message.DMESG;
    }
    if (identifier == null) {
      return null; // A date alone says only when dmesg was run.
    }
    if (identifier.equals(Message.KERNEL) || identifier.equals(Message.DMESG)) {
      takeUptime();
    }
    Instant time = date == null ? null : date.time();
    String printed = date == null ? null : date.printed();
    String text = KmsgRecord.unescape(rest);
    return new Message(Origin.SAVED_LOG, number, uptimeUs, time, printed, identifier, text);
  }

  private void takePriority() {
    Matcher priority = take(PRIORITY);
    if (priority != null) {
      String number = priority.group("number");
      boolean kernel =
          number == null ? priority.group("facility").equals("kern") : Integer.parseInt(number) < 8;
      identifier = kernel ? Message.KERNEL : "user";
    }
  }

  private void takeUptime() {
    Matcher uptime = take(UPTIME);
    if (uptime != null) {
      String micros = (uptime.group(2) + "00000").substring(0, 6);
      uptimeUs = Long.parseLong(uptime.group(1) + micros);
    }
  }

  private void takeWriter(Pattern form) {
    Matcher writer = take(form);
    if (writer != null) {
      identifier = writer.group("name");
    }
  }

  private @Nullable Matcher take(Pattern prefix) {
    Matcher match = prefix.matcher(rest);
    if (!match.lookingAt()) {
      return null;
    }
    rest = rest.substring(match.end());
    return match;
  }
}
