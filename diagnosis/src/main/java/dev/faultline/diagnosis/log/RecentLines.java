package dev.faultline.diagnosis.log;

import dev.faultline.diagnosis.text.Clip;
import dev.faultline.diagnosis.text.Line;
import dev.faultline.schemas.LogLine;
import dev.faultline.schemas.state.RecentLine;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/** The log's last lines, kept as bytes because few are ever shown. */
final class RecentLines {
  private static final int LINES = 20;
  private static final int SHOWN_BYTES = 160;
  private static final int MAX_INDENT = 32;

  /** A few more than are shown, so that a cut is noticed and falls between characters. */
  private static final int SLOT_BYTES = SHOWN_BYTES + 4;

  private final byte[] slots = new byte[LINES * SLOT_BYTES];
  private final int[] indents = new int[LINES];
  private final int[] lengths = new int[LINES];
  private final long[] numbers = new long[LINES];
  private final boolean[] outputs = new boolean[LINES];
  private int newest;

  /** A line that redraws the last one, as progress bars do, replaces it. */
  void add(Line line, boolean output) {
    int start = open(line.number());
    int indent = Math.min(line.indent(), MAX_INDENT);
    outputs[newest] = output;
    indents[newest] = indent;
    lengths[newest] = Math.min(line.length(), SLOT_BYTES - indent);
    // Copying a fixed length takes no branch that the processor could mispredict.
    System.arraycopy(line.bytes(), line.start(), slots, start, SLOT_BYTES);
  }

  private int open(long number) {
    if (numbers[newest] != number) {
      newest = newest == LINES - 1 ? 0 : newest + 1;
      numbers[newest] = number;
    }
    return newest * SLOT_BYTES;
  }

  long lastNumber() {
    return numbers[newest];
  }

  LogLine last() {
    return shown(newest);
  }

  List<LogLine> tail() {
    return between(0, Long.MAX_VALUE, LINES);
  }

  /** Returns at most the last {@code max} lines whose numbers lie strictly between two others. */
  List<LogLine> between(long after, long before, int max) {
    List<LogLine> lines = new ArrayList<>();
    for (int age = 0; age < LINES && lines.size() < max; age++) {
      int slot = (newest - age + LINES) % LINES;
      if (numbers[slot] > after && numbers[slot] < before) {
        lines.add(0, shown(slot));
      }
    }
    return lines;
  }

  /** Returns the lines after one that a program printed, up to and with another. */
  List<LogLine> outputBetween(long after, long last) {
    List<LogLine> lines = new ArrayList<>();
    for (int i = 1; i <= LINES; i++) {
      int slot = (newest + i) % LINES;
      if (outputs[slot] && numbers[slot] > after && numbers[slot] <= last) {
        lines.add(shown(slot));
      }
    }
    return lines;
  }

  /** Returns a list of the first lines after one, to which more can be added. */
  List<LogLine> firstAfter(long line, int max) {
    List<LogLine> lines = between(line, Long.MAX_VALUE, LINES);
    return new ArrayList<>(lines.subList(0, Math.min(lines.size(), max)));
  }

  private LogLine shown(int slot) {
    return new LogLine(numbers[slot], Clip.toBytes(indented(slot), SHOWN_BYTES));
  }

  private byte[] indented(int slot) {
    byte[] text = new byte[indents[slot] + lengths[slot]];
    Arrays.fill(text, 0, indents[slot], (byte) ' ');
    System.arraycopy(slots, slot * SLOT_BYTES, text, indents[slot], lengths[slot]);
    return text;
  }

  List<RecentLine> save() {
    List<RecentLine> saved = new ArrayList<>();
    for (int i = 1; i <= LINES; i++) {
      int slot = (newest + i) % LINES;
      if (numbers[slot] > 0) {
        saved.add(new RecentLine(numbers[slot], ByteBuffer.wrap(indented(slot)), outputs[slot]));
      }
    }
    return saved;
  }

  void restore(List<RecentLine> saved) {
    for (RecentLine line : saved) {
      ByteBuffer text = line.getText().duplicate();
      int start = open(line.getLine());
      outputs[newest] = line.getOutput();
      indents[newest] = 0;
      lengths[newest] = Math.min(text.remaining(), SLOT_BYTES);
      text.get(slots, start, lengths[newest]);
    }
  }
}
