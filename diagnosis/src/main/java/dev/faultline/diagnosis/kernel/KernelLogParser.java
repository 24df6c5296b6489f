package dev.faultline.diagnosis.kernel;

import static java.util.Objects.requireNonNull;

import dev.faultline.schemas.KernelFault;
import dev.faultline.schemas.Origin;
import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Finds kills and faults in a live log, one record at a time, and returns each with the record that
 * completes it. Use one parser for each stream, from one thread.
 *
 * <p>The kernel announces a group kill only after its first victim, so {@code group_kill} is set on
 * that one after it was returned. A fault that repeats within ten seconds is reported once.
 */
public final class KernelLogParser {
  private static final long REPEAT_US = 10_000_000;
  private static final int MAX_RECENT_FAULTS = 64;

  private final List<KernelEvent> found = new ArrayList<>();
  private final MessageParser parser =
      new MessageParser(kill -> found.add(new KernelEvent.Kill(kill)), this::addFault);
  private final Map<List<?>, Long> recentFaults = new LinkedHashMap<>();
  private long nextSequence = -1;

  /**
   * Takes the next record of {@code /dev/kmsg}. Pass every record, user space's too: after a gap in
   * the sequence the report in progress is dropped, so that its rest cannot join another's.
   *
   * @param time when it happened by the wall clock, if the caller knows
   */
  public List<KernelEvent> accept(KmsgRecord record, @Nullable Instant time) {
    if (record.sequence() != nextSequence) {
      parser.interrupt();
    }
    nextSequence = record.sequence() + 1;
    return record.fromKernel()
        ? parse(record.toMessage(Origin.KMSG, record.sequence(), time))
        : List.of();
  }

  /**
   * Takes the next journal message. Anyone can claim any identifier, so pass only messages whose
   * trusted fields show that they come from that writer.
   *
   * @param identifier {@code systemd-oomd}, {@code earlyoom}, {@code nohang}, {@code systemd} or
   *     {@code kernel}
   */
  public List<KernelEvent> acceptJournal(
      String identifier, String text, long uptimeUs, @Nullable Instant time) {
    return parse(new Message(Origin.JOURNAL, uptimeUs, uptimeUs, time, null, identifier, text));
  }

  private List<KernelEvent> parse(Message message) {
    found.clear();
    parser.accept(message);
    return List.copyOf(found);
  }

  private void addFault(KernelFault fault) {
    long atUs = requireNonNull(fault.getUptimeUs());
    Long earlierUs = recentFaults.get(FaultLines.identity(fault));
    if (earlierUs == null || Math.abs(atUs - earlierUs) > REPEAT_US) {
      found.add(new KernelEvent.Fault(fault));
      recentFaults.put(FaultLines.identity(fault), atUs);
    }
    if (recentFaults.size() > MAX_RECENT_FAULTS) {
      recentFaults.remove(recentFaults.keySet().iterator().next());
    }
  }
}
