package dev.faultline.diagnosis.kernel;

import dev.faultline.schemas.Killer;
import dev.faultline.schemas.OomKill;
import dev.faultline.schemas.Origin;
import java.util.List;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * Notices a saved log's lines about a kill that no parser could read. Each becomes a kill with no
 * victim, so that the log is not taken to show that there was none. Its killer is known only if the
 * line surely reports a kill. systemd's word that a unit lost a process stands in likewise for the
 * kernel's own record, and gives the unit as the cgroup.
 */
public final class UnreadKills {
  /** As much of a writer's kill line as tells it from its other messages. */
  private record Opening(String writer, String text, Killer killer) {}

  private static final List<Opening> OPENINGS =
      List.of(
          new Opening(Message.KERNEL, "Memory cgroup o", Killer.CGROUP),
          new Opening(Message.KERNEL, "Out of memory: K", Killer.GLOBAL),
          new Opening(Message.KERNEL, "Killed proc", Killer.UNKNOWN),
          new Opening("earlyoom", "sending SIG", Killer.EARLYOOM),
          new Opening("nohang", "Sending SIGTERM to the v", Killer.NOHANG),
          new Opening("nohang", "Sending SIGKILL to the v", Killer.NOHANG),
          new Opening("systemd-oomd", "Killed /", Killer.SYSTEMD_OOMD));

  /** Words of the kernel, systemd, Android and nohang. */
  private static final List<String> TELLING =
      List.of(
          "oom-kill",
          "oom_kill",
          "oom_reaper",
          "Killed process",
          "ut of memory: ",
          "by the OOM killer",
          "OOM killer killed",
          "oomd killed",
          "lowmemorykiller: Kill",
          "corrective action");

  private static final Pattern REAPED =
      Pattern.compile("oom_reaper: reaped process (\\d{1,9}) \\((.{1,15})\\)");
  private static final Pattern CUT_NAME =
      Pattern.compile("Killed process (\\d{1,9}) \\((.{2,15})$");

  /** systemd says the same of the slices that hold the unit. */
  private static final Pattern UNIT =
      Pattern.compile(
          "(?:systemd\\[\\d{1,9}]: )?(\\S{1,256}\\.(?:service|scope)): (?:A process of this"
              + "|The kernel OOM|Failed with result 'oom)");

  private static final List<String> WRITERS =
      List.of(Message.KERNEL, "systemd", "systemd-oomd", "earlyoom", "nohang");

  /** Lines this close to a kill are its report or its aftermath. */
  private static final long SAME_KILL_SECONDS = 120;

  private final Consumer<OomKill> sink;
  private @Nullable Message unexplained;
  private @Nullable Message lastKillLine;
  private @Nullable OomKill nameless;
  private String invoker = "";

  UnreadKills(Consumer<OomKill> sink) {
    this.sink = sink;
  }

  public static boolean isUnread(OomKill kill) {
    return kill.getOrigin() == Origin.SAVED_LOG
        && kill.getVictim() == null
        && kill.getVictimCgroup() == null;
  }

  /** Whether all that is known of the kill is the unit that systemd says it was in. */
  public static boolean isOfUnit(OomKill kill) {
    return kill.getKiller() == Killer.UNKNOWN
        && kill.getVictim() == null
        && kill.getVictimCgroup() != null;
  }

  /** Whether the message is about a kill, or was cut where it could not yet be told from one. */
  static boolean tells(Message message) {
    String text = message.text();
    boolean telling =
        TELLING.stream().anyMatch(text::contains)
            || BsdKills.isCutShort(text)
            || unitOf(message) != null
            || OPENINGS.stream().anyMatch(o -> o.text.startsWith(text) || text.startsWith(o.text));
    return telling && !text.isEmpty() && WRITERS.stream().anyMatch(message::mayBeFrom);
  }

  /** Notes that a kill was read by this message, which accounts for the lines just before it. */
  void explain(Message message) {
    if (unexplained != null && message.isLongAfter(unexplained, SAME_KILL_SECONDS)) {
      flush();
    }
    unexplained = null;
    lastKillLine = message;
    nameless = null;
  }

  /** Takes a message that no parser understood, or that begins a report. */
  void accept(Message message) {
    if (!tells(message)) {
      return;
    }
    String text = message.text();
    boolean opens = OomReport.opensReport(message);
    invoker = opens ? text.substring(0, text.indexOf("invoked oom-")).strip() : invoker;
    Killer killer = killerOf(message);
    Matcher reaped = REAPED.matcher(text);
    if (killer != null) {
      explain(message);
      nameless = message.toKill(killer).build();
      sink.accept(nameless);
      // The process that asked for memory often has the name of which only a part is left.
      Matcher cut = CUT_NAME.matcher(text);
      if (cut.find() && invoker.startsWith(cut.group(2))) {
        name(nameless, cut.group(1), invoker);
      }
    } else if (nameless != null && reaped.lookingAt()) {
      name(nameless, reaped.group(1), reaped.group(2));
    } else if (isNews(message, unexplained) && (opens || isNews(message, lastKillLine))) {
      flush();
      unexplained = message;
    } else if (unexplained != null && unitOf(unexplained) == null && unitOf(message) != null) {
      unexplained = message;
    }
  }

  void flush() {
    if (unexplained != null) {
      sink.accept(unexplained.toKill(Killer.UNKNOWN).setVictimCgroup(unitOf(unexplained)).build());
    }
    unexplained = null;
  }

  private static @Nullable String unitOf(Message message) {
    Matcher unit = UNIT.matcher(message.text());
    return message.mayBeFrom("systemd") && unit.lookingAt() ? unit.group(1) : null;
  }

  private void name(OomKill kill, String pid, String victim) {
    kill.setPid(Integer.valueOf(pid));
    kill.setVictim(victim);
    nameless = null;
  }

  private static boolean isNews(Message message, @Nullable Message earlier) {
    return earlier == null || message.isLongAfter(earlier, SAME_KILL_SECONDS);
  }

  private static @Nullable Killer killerOf(Message message) {
    String text = message.text();
    for (Opening opening : OPENINGS) {
      if (message.mayBeFrom(opening.writer) && text.startsWith(opening.text)) {
        return text.contains(": OOM v") ? null : opening.killer; // "OOM victim is already exiting"
      }
    }
    return null;
  }
}
