package dev.faultline.diagnosis.kernel;

import dev.faultline.common.Text;
import dev.faultline.schemas.KernelFault;
import dev.faultline.schemas.Killer;
import dev.faultline.schemas.OomKill;
import dev.faultline.schemas.Origin;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * One message of a system log, whatever form it came in.
 *
 * @param identifier who wrote it; null when the log does not say
 */
record Message(
    Origin origin,
    long sequence,
    @Nullable Long uptimeUs,
    @Nullable Instant time,
    @Nullable String printedTime,
    @Nullable String identifier,
    String text) {
  static final String KERNEL = "kernel";

  /** The writer of a line that has only dmesg's time. Some programs log through the kernel too. */
  static final String DMESG = "dmesg";

  static final int MAX_CHARS = 8192;
  static final int MAX_QUOTED_LINES = 16;
  private static final int MAX_QUOTED_CHARS = 500;

  Message {
    identifier = "nohang-desktop".equals(identifier) ? "nohang" : identifier;
    text = Text.clip(text, MAX_CHARS).strip();
  }

  boolean mayBeFrom(String writer) {
    return identifier == null || identifier.equals(writer) || identifier.equals(DMESG);
  }

  /** Whether this came over {@code seconds} after the other, or in another boot. */
  boolean isLongAfter(Message earlier, long seconds) {
    if (uptimeUs != null && earlier.uptimeUs != null) {
      return Math.abs(uptimeUs - earlier.uptimeUs) > seconds * 1_000_000;
    }
    return printedTime != null
        && earlier.printedTime != null
        && PrintedTimes.between(earlier.printedTime, printedTime).toSeconds() > seconds;
  }

  /** The text as an incident quotes it. */
  String quote() {
    return Text.clip(Text.printable(text), MAX_QUOTED_CHARS);
  }

  OomKill.Builder toKill(Killer killer) {
    return OomKill.newBuilder()
        .setOrigin(origin)
        .setSequence(sequence)
        .setUptimeUs(uptimeUs)
        .setTime(time)
        .setPrintedTime(printedTime)
        .setKiller(killer)
        .setLines(List.of(quote()));
  }

  KernelFault.Builder toFault() {
    return KernelFault.newBuilder()
        .setOrigin(origin)
        .setSequence(sequence)
        .setUptimeUs(uptimeUs)
        .setTime(time)
        .setPrintedTime(printedTime)
        .setLines(List.of(quote()));
  }
}
