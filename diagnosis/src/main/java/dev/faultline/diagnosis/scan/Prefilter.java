package dev.faultline.diagnosis.scan;

import dev.faultline.diagnosis.text.Line;
import dev.faultline.diagnosis.text.Words;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Finds which of thousands of fixed texts a line holds, in one pass. A long text is filed under
 * four neighbouring grams of eight bytes, so it is enough to look up every fourth such gram of the
 * line; a short one under two of four bytes. Unlike the steps of an Aho-Corasick automaton these
 * look-ups are independent, so the processor overlaps them. Immutable.
 */
public final class Prefilter {
  static final int MIN_BYTES = 3;

  private static final int SHORT_GRAM = 4;
  private static final int SHORT_STRIDE = 2;
  private static final int LONG_GRAM = 8;
  private static final int LONG_STRIDE = 4;
  private static final int LONG_BYTES = LONG_GRAM + LONG_STRIDE - 1;

  private static final long SHORT_MASK = 0xffffffffL;

  /** Short texts that begin or end the line, which need one look-up each. */
  private final GramTable atEdges;

  private final GramTable shortTexts;
  private final GramTable longTexts;
  private final int[] always;

  /** A trigger's key is its index. A null trigger is reported for every line. */
  public Prefilter(List<@Nullable Needles> triggers) {
    var edges = new GramTable.Builder(MIN_BYTES);
    var shorts = new GramTable.Builder(SHORT_GRAM);
    var longs = new GramTable.Builder(LONG_GRAM);
    int[] unfiltered = new int[triggers.size()];
    int count = 0;
    for (int key = 0; key < triggers.size(); key++) {
      Needles trigger = triggers.get(key);
      if (trigger == null) {
        unfiltered[count++] = key;
        continue;
      }
      for (String text : trigger.texts()) {
        file(Needle.of(text, trigger.ignoreCase(), key), edges, shorts, longs);
      }
    }
    atEdges = edges.build();
    shortTexts = shorts.build();
    longTexts = longs.build();
    always = Arrays.copyOf(unfiltered, count);
  }

  private static void file(
      Needle needle,
      GramTable.Builder atEdges,
      GramTable.Builder shortTexts,
      GramTable.Builder longTexts) {
    byte[] text = needle.text();
    if (text.length >= LONG_BYTES) {
      int offset = Rarity.rarestGrams(text, LONG_GRAM, LONG_STRIDE);
      for (int i = 0; i < LONG_STRIDE; i++) {
        longTexts.file(needle, offset + i);
      }
    } else if (text[0] == '\n') {
      atEdges.file(needle, 0);
    } else if (text[text.length - 1] == '\n') {
      atEdges.file(needle, text.length - MIN_BYTES);
    } else {
      int offset =
          text.length > SHORT_GRAM
              ? Rarity.rarestGrams(text, SHORT_GRAM, SHORT_STRIDE)
              : text.length - SHORT_GRAM;
      shortTexts.file(needle, offset);
      shortTexts.file(needle, offset + 1);
    }
  }

  /** Replaces the hits with the keys of the triggers that the line holds. */
  public void scan(Line line, Hits hits) {
    hits.clear();
    int first = line.start() - 1;
    int last = line.end() + 1 - MIN_BYTES;
    byte[] bytes = line.bytes();
    atEdges.find(line, first, hits);
    atEdges.find(line, last, hits);
    int at = nextCandidate(bytes, first, last);
    for (; at <= last; at = nextCandidate(bytes, at + LONG_STRIDE, last)) {
      shortTexts.find(line, at, hits);
      longTexts.find(line, at, hits);
      shortTexts.find(line, at + SHORT_STRIDE, hits);
    }
    for (int key : always) {
      hits.add(key, 0);
    }
  }

  /** Every byte of a log passes through here, so each instruction counts. */
  private int nextCandidate(byte[] bytes, int from, int last) {
    long[] shortFilter = shortTexts.filter();
    long[] longFilter = longTexts.filter();
    int at = from;
    for (; at <= last; at += LONG_STRIDE) {
      long word = Words.get(bytes, at) | GramTable.FOLD;
      if (GramTable.mayHold(shortFilter, word & SHORT_MASK)
          || GramTable.mayHold(shortFilter, (word >>> (Byte.SIZE * SHORT_STRIDE)) & SHORT_MASK)
          || GramTable.mayHold(longFilter, word)) {
        break;
      }
    }
    return at;
  }
}
