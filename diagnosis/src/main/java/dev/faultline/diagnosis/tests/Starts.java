package dev.faultline.diagnosis.tests;

import dev.faultline.diagnosis.text.Line;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells from a line's first bytes which runners want it. Most lines cost one look in a table. */
final class Starts {
  private static final int SLOTS = 1024;

  private record Start(String text, int runnerBit, @Nullable Start next) {}

  private final @Nullable Start[] slots = new Start[SLOTS];

  Starts(List<Runner> runners) {
    for (int i = 0; i < runners.size(); i++) {
      for (String text : runners.get(i).starts()) {
        // A "9" at the front stands for any number.
        int slot = slot(text.charAt(0), text.charAt(1));
        slots[slot] = new Start(text, 1 << i, slots[slot]);
      }
    }
  }

  /** Returns the runners' places in their list, as bits. */
  int of(Line line) {
    int digits = line.skipDigits(0);
    int from = Math.max(0, digits - 1);
    int first = digits > 0 ? '9' : line.at(0);
    int wanted = 0;
    for (Start s = slots[slot(first, line.at(from + 1))]; s != null; s = s.next()) {
      wanted |= begins(line, from, first, s.text()) ? s.runnerBit() : 0;
    }
    return wanted;
  }

  private static boolean begins(Line line, int from, int first, String text) {
    int same = first == text.charAt(0) ? 1 : 0;
    while (same > 0 && same < text.length() && line.at(from + same) == text.charAt(same)) {
      same++;
    }
    return same == text.length();
  }

  private static int slot(int first, int second) {
    return (first * 37 + second) & (SLOTS - 1);
  }
}
