package dev.faultline.diagnosis.steps;

import dev.faultline.diagnosis.scan.LinePattern;

/** Knows the commands that a script runs on its way out, as from a trap. */
final class Tidying {
  private static final LinePattern BEGINS =
      new LinePattern(
          "^(sudo )?((\\S*[/_-])?(clean_?up|tear_?down|on_?exit)(\\.sh)?( |$)|(p?kill|killall|umount) "
              + "|(docker|podman)([ -]compose( -\\S+ \\S+)*)? (down|rm|stop|kill|logs)\\b)",
          null);

  private static final LinePattern GOES_ON =
      new LinePattern(
          "^(sudo )?((rm|rmdir|echo|cat|tail|exit|true|wait|sleep|cd|popd|set|local)\\b|'?\\[|\\w+=)",
          null);

  private Tidying() {}

  static boolean begins(String command) {
    return BEGINS.foundIn(command);
  }

  static boolean mayGoOnWith(String command) {
    return GOES_ON.foundIn(command);
  }
}
