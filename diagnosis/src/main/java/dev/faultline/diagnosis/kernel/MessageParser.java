package dev.faultline.diagnosis.kernel;

import dev.faultline.schemas.KernelFault;
import dev.faultline.schemas.OomKill;
import java.util.function.Consumer;

/** Hands each message to the parser for its writer. */
final class MessageParser {
  private final Consumer<OomKill> kills;
  private final Consumer<KernelFault> faults;
  private final KernelOomParser kernel;
  private final OomDaemonParser daemons;
  private final NohangParser nohang;

  MessageParser(Consumer<OomKill> kills, Consumer<KernelFault> faults) {
    this.kills = kills;
    this.faults = faults;
    nohang = new NohangParser(kills);
    kernel = new KernelOomParser(kills);
    daemons = new OomDaemonParser(kills);
  }

  /** Returns whether the message meant anything to a parser. */
  boolean accept(Message message) {
    if (message.mayBeFrom(Message.KERNEL)) {
      if (kernel.accept(message)) {
        return true;
      }
      OomKill bsd = BsdKills.read(message);
      if (bsd != null) {
        kills.accept(bsd);
        return true;
      }
      KernelFault fault = FaultLines.read(message);
      if (fault != null) {
        faults.accept(fault);
        return true;
      }
    }
    return daemons.accept(message) || nohang.accept(message);
  }

  /** Returns whether the message means anything by itself. */
  static boolean understands(Message message) {
    return new MessageParser(kill -> {}, fault -> {}).accept(message);
  }

  /** Says that what comes next, if anything, does not follow on from what came before. */
  void interrupt() {
    kernel.endReport();
  }
}
