package dev.faultline.diagnosis.text;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What journalctl and syslog write: "Jul 04 14:32:10 HOST WRITER[PID]: ". */
final class JournalPrefix {
  /** The time may have been taken off, or be seconds since boot or since 1970. */
  private static final String TIME =
      "(?:(?<time>" + LoggerPrefix.TIME + "|\\[[ \\d.]+]|\\d+\\.\\d+) )?";

  /** A logger's level is no host, and "make[1]: " is no writer. */
  private static final String HOST = "(?!" + LoggerPrefix.LEVEL + " )[\\w.-]++ ";

  private static final String WRITER = "(?![\\w-]*make\\[\\d\\d?])[\\w.@()/-]++\\[\\d++]";
  private static final Pattern PREFIX =
      Pattern.compile(TIME + "(?:" + HOST + ")?" + WRITER + ":(?: |$)");

  /** The host speaks here, and not the build. Who said it is part of the evidence. */
  private static final Pattern HOSTS_OWN =
      Pattern.compile(
          TIME
              + "(?:"
              + HOST
              + ")?(?:kernel|(?:systemd[\\w-]*+|earlyoom|nohang[\\w-]*+)\\[\\d++]):");

  private JournalPrefix() {}

  /** Returns how much to take off, or -1 if it is no such line. */
  static int length(String line, boolean timed) {
    if (HOSTS_OWN.matcher(line).lookingAt()) {
      return 0;
    }
    Matcher prefix = PREFIX.matcher(line);
    return prefix.lookingAt() && (timed || prefix.start("time") >= 0) ? prefix.end() : -1;
  }
}
