package dev.faultline.diagnosis.scan;

import dev.faultline.diagnosis.text.Line;
import dev.faultline.diagnosis.text.Words;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/**
 * Needles, filed under runs of a few of their bytes ("grams"). A filter says of most grams that no
 * needle has them: each of its words lacks all the bits that are set in the hash of a gram of its
 * own. That takes more room than a Bloom filter, but half the instructions. Immutable.
 */
final class GramTable {
  /** These bits make ASCII letters lower-case, and confuse some other bytes, which does no harm. */
  static final long FOLD = 0xa0a0a0a0a0a0a0a0L;

  private static final int MAX_BUCKET_BITS = 14;

  private record Entry(long hash, Needle needle, int offset) {}

  private final long gramMask;

  /** A word for each bucket. */
  private final long[] filter;

  /** Where each bucket's entries begin. Side by side in arrays, they cause few cache misses. */
  private final int[] starts;

  /** Each entry's head, then the head's mask, and then the offset of its gram. */
  private final long[] heads;

  private final Needle[] needles;

  static final class Builder {
    private final int gramBytes;
    private final long gramMask;
    private final List<Entry> entries = new ArrayList<>();

    Builder(int gramBytes) {
      this.gramBytes = gramBytes;
      gramMask = -1L >>> (Long.SIZE - Byte.SIZE * gramBytes);
    }

    /**
     * Files a needle under its gram at an offset. The gram may jut out by one byte, and is then
     * filed with every byte that could stand there.
     */
    void file(Needle needle, int offset) {
      byte[] text = needle.text();
      long gram = FOLD;
      for (int i = Math.min(offset + gramBytes, text.length) - 1; i >= Math.max(offset, 0); i--) {
        gram |= (text[i] & 0xffL) << (Byte.SIZE * (i - offset));
      }
      boolean juts = offset < 0 || offset + gramBytes > text.length;
      int shift = offset < 0 ? 0 : Byte.SIZE * (gramBytes - 1);
      for (long missing = 0; missing <= (juts ? Byte.MAX_VALUE : 0); missing++) {
        if ((missing & FOLD) == 0) {
          entries.add(new Entry(hash((gram | missing << shift) & gramMask), needle, offset));
        }
      }
    }

    GramTable build() {
      return new GramTable(gramMask, entries);
    }
  }

  private GramTable(long gramMask, List<Entry> entries) {
    this.gramMask = gramMask;
    int count = entries.size();
    filter = new long[Math.min(Integer.highestOneBit(2 * count + 1), 1 << MAX_BUCKET_BITS)];
    Arrays.fill(filter, -1L);
    starts = new int[filter.length + 1];
    heads = new long[3 * count];
    needles = new Needle[count];
    for (Entry entry : entries) {
      filter[bucket(filter, entry.hash)] &= ~entry.hash;
      starts[bucket(filter, entry.hash)]++;
    }
    for (int bucket = 1; bucket < starts.length; bucket++) {
      starts[bucket] += starts[bucket - 1];
    }
    for (Entry entry : entries) {
      int i = --starts[bucket(filter, entry.hash)];
      heads[3 * i] = entry.needle.head();
      heads[3 * i + 1] = entry.needle.headMask();
      heads[3 * i + 2] = entry.offset;
      needles[i] = entry.needle;
    }
  }

  /** For a caller that asks in a loop, and so keeps it in a register. */
  long[] filter() {
    return filter;
  }

  /** Whether a needle may have this folded gram. */
  static boolean mayHold(long[] filter, long gram) {
    long hash = hash(gram);
    return (filter[bucket(filter, hash)] & hash) == 0;
  }

  /** Adds the needles that stand in the line with a gram at this position of its buffer. */
  void find(Line line, int position, Hits hits) {
    long gram = (Words.get(line.bytes(), position) | FOLD) & gramMask;
    if (mayHold(filter, gram)) {
      compare(line, position, bucket(filter, hash(gram)), hits);
    }
  }

  private void compare(Line line, int position, int bucket, Hits hits) {
    byte[] bytes = line.bytes();
    for (int i = starts[bucket], end = starts[bucket + 1]; i < end; i++) {
      int from = position - (int) heads[3 * i + 2];
      if (from >= line.start() - 1
          && ((Words.get(bytes, from) ^ heads[3 * i]) & heads[3 * i + 1]) == 0
          && needles[i].tailFollows(line, from)) {
        hits.add(needles[i].key(), from - line.start());
      }
    }
  }

  private static long hash(long gram) {
    return gram * 0x9e3779b97f4a7c15L;
  }

  private static int bucket(long[] filter, long hash) {
    return (int) (hash >>> (Long.SIZE - MAX_BUCKET_BITS)) & (filter.length - 1);
  }
}
