package dev.faultline.diagnosis.kernel;

import dev.faultline.diagnosis.text.Clip;
import dev.faultline.diagnosis.text.Line;
import dev.faultline.schemas.Origin;
import dev.faultline.schemas.SavedKernelLog;
import dev.faultline.schemas.state.KernelLine;
import dev.faultline.schemas.state.KernelLineKind;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Sets aside the kernel's lines in a build's own log, where someone pasted them or a step ran
 * dmesg. It keeps a bounded number of the telling ones, and parses them only when asked.
 */
public final class PrintedKernelLog {
  private static final int MAX_TEXT_BYTES = 400;
  private static final int MAX_FAULT_LINES = 24;
  private static final int MAX_LINES_OF_A_KIND = 96;
  private static final long SLACK_SECONDS = 60;

  private final List<KernelLine> kept = new ArrayList<>();

  /**
   * Returns whether the line is the system's, and so no part of the build's output.
   *
   * @param cued whether it has words of the kernel's or of its daemons'
   * @param named whether a rule knows it
   * @param after the number of the build's own last line
   */
  public boolean take(Line line, boolean cued, boolean named, long after) {
    boolean follows = !kept.isEmpty() && kept.get(kept.size() - 1).getAfter() == after;
    if (!cued && !SystemLines.mayBeStamped(line)) {
      return follows && line.indent() > 0 && !named; // the rest of a message of several lines
    }
    Message stamped = SavedLines.stamped(line.prefix() + line.text(), line.number());
    Message message = stamped == null ? SavedLines.bare(line.text(), line.number()) : stamped;
    boolean understood = MessageParser.understands(message);
    if (!understood && (stamped == null || !SystemLines.isSystems(line, message, follows))) {
      return false;
    }
    keep(message, understood, after);
    // In a unit's own journal, systemd says how the build ended.
    boolean unitsEnd = !understood && !follows && "systemd".equals(message.identifier());
    // A kernel that panics runs no dmesg, so that is a virtual machine of the build's.
    return !unitsEnd && !message.text().startsWith("Kernel panic");
  }

  /**
   * Returns what the lines say of the time when the build failed, or null if there are none. What
   * was printed earlier cannot be about the failure, unless it was pasted above the whole log.
   *
   * @param failure the number of the line that tells of the failure, or else of the last
   * @param near the number of the first of the lines that lead up to it
   * @param last the number of the build's last line
   * @param start the time on its first line
   * @param end the time on its last
   */
  public @Nullable SavedKernelLog read(
      long failure, long near, long last, @Nullable Instant start, @Nullable Instant end) {
    if (kept.isEmpty()) {
      return null;
    }
    KernelLine latest = kept.get(kept.size() - 1);
    Message now = message(latest);
    // If a step of the build printed them, any that is much older than the latest came before it.
    boolean byStep = latest.getAfter() > 0 && latest.getAfter() < last;
    Duration oldest =
        byStep && start != null && end != null ? Duration.between(start, end).abs() : null;
    var reader = new SavedKernelLogs();
    kept.stream()
        .filter(line -> line.getAfter() == 0 || line.getAfter() >= near)
        .map(PrintedKernelLog::message)
        .filter(m -> oldest == null || !now.isLongAfter(m, oldest.toSeconds() + SLACK_SECONDS))
        .forEach(reader::accept);
    SavedKernelLog log = reader.finish();
    log.setHasRecords(
        log.getHasRecords() && (latest.getAfter() == 0 || latest.getAfter() >= failure));
    return log;
  }

  public List<KernelLine> save() {
    return List.copyOf(kept);
  }

  public void restore(List<KernelLine> saved) {
    kept.addAll(saved);
  }

  private void keep(Message message, boolean understood, long after) {
    String text = Clip.toBytes(message.text(), MAX_TEXT_BYTES);
    long pages = TaskTable.pagesOf(text);
    // A second dmesg prints again what the first did, which shows that it is old.
    boolean again =
        kept.stream()
            .anyMatch(
                old ->
                    old.getAfter() != after
                        && old.getText().equals(text)
                        && Objects.equals(old.getUptimeUs(), message.uptimeUs())
                        && Objects.equals(old.getPrintedTime(), message.printedTime()));
    KernelLineKind kind = again ? KernelLineKind.OTHER : kindOf(message, understood, pages);
    if (kind == KernelLineKind.OTHER && !message.mayBeFrom(Message.KERNEL)) {
      return;
    }
    kept.add(
        new KernelLine(
            kind,
            message.sequence(),
            after,
            message.uptimeUs(),
            message.printedTime(),
            message.identifier(),
            kind == KernelLineKind.OTHER ? "(not kept)" : text,
            pages));
    List<KernelLine> alike = kept.stream().filter(line -> line.getKind() == kind).toList();
    int room =
        switch (kind) {
          case KILL, TASK -> MAX_LINES_OF_A_KIND;
          case FAULT -> MAX_FAULT_LINES;
          case OTHER -> 1;
        };
    if (alike.size() > room) {
      // The smallest task goes, or the oldest of the other lines.
      kept.remove(Collections.min(alike, Comparator.comparingLong(KernelLine::getPages)));
    }
  }

  private static KernelLineKind kindOf(Message message, boolean understood, long pages) {
    if (pages >= 0) {
      return KernelLineKind.TASK;
    }
    // A shutdown that has only a console's time is a virtual machine's.
    boolean shutdown = message.printedTime() != null && Shutdowns.matters(message);
    if (shutdown || (understood && FaultLines.read(message) != null)) {
      return KernelLineKind.FAULT;
    }
    return understood || UnreadKills.tells(message) ? KernelLineKind.KILL : KernelLineKind.OTHER;
  }

  private static Message message(KernelLine line) {
    return new Message(
        Origin.SAVED_LOG,
        line.getLine(),
        line.getUptimeUs(),
        null,
        line.getPrintedTime(),
        line.getWriter(),
        line.getText());
  }
}
