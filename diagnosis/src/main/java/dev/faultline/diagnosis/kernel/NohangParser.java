package dev.faultline.diagnosis.kernel;

import dev.faultline.common.Units;
import dev.faultline.schemas.Killer;
import dev.faultline.schemas.OomKill;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the kills of nohang, which describes its victim over several lines and then signals it. */
final class NohangParser {
  private static final Pattern VICTIM =
      Pattern.compile("PID: ++(\\d{1,9}), [Nn]ame: (.{1,64}?), (?:state|badness): ");
  private static final Pattern SIZE = Pattern.compile("Vm, MiB: ++Size: \\d++, RSS: (\\d{1,9})");
  private static final Pattern CGROUP = Pattern.compile("cgroup_v2: (/.{0,1024})");

  /** Its own log file has the heading, with a time, on the line before. */
  private static final Pattern SIGNAL =
      Pattern.compile("Send(?:ing)? SIG(?:TERM|KILL) to the victim|Run the command: kill ");

  /** A victim that outlives SIGTERM is signalled again. */
  private static final long REPEAT_SECONDS = 30;

  private final Consumer<OomKill> sink;
  private @Nullable Victim victim;
  private @Nullable Victim signalled;
  private @Nullable Long rssBytes;
  private @Nullable String cgroup;

  private record Victim(int pid, String name, Message line) {}

  NohangParser(Consumer<OomKill> sink) {
    this.sink = sink;
  }

  /** Returns whether the message is a part of a report of a kill. */
  boolean accept(Message message) {
    return message.mayBeFrom("nohang") && (describes(message) || signals(message));
  }

  private boolean describes(Message message) {
    Matcher named = VICTIM.matcher(message.text());
    Matcher size = SIZE.matcher(message.text());
    Matcher group = CGROUP.matcher(message.text());
    if (named.lookingAt()) {
      victim = new Victim(Integer.parseInt(named.group(1)), named.group(2), message);
      rssBytes = null;
      cgroup = null;
    } else if (size.lookingAt()) {
      rssBytes = Long.parseLong(size.group(1)) * Units.MIB;
    } else if (group.matches()) {
      cgroup = group.group(1);
    } else {
      return false;
    }
    return true;
  }

  private boolean signals(Message message) {
    if (!SIGNAL.matcher(message.text()).lookingAt()) {
      return false;
    }
    Victim chosen = victim;
    if (chosen == null) {
      sink.accept(message.toKill(Killer.NOHANG).build());
    } else if (signalled == null
        || signalled.pid != chosen.pid
        || message.isLongAfter(signalled.line, REPEAT_SECONDS)) {
      sink.accept(
          message
              .toKill(Killer.NOHANG)
              .setPid(chosen.pid)
              .setVictim(chosen.name)
              .setRssBytes(rssBytes)
              .setVictimCgroup(cgroup)
              .setLines(List.of(chosen.line.quote(), message.quote()))
              .build());
    }
    signalled = chosen;
    victim = null;
    return true;
  }
}
