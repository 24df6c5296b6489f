package dev.faultline.diagnosis.scan;

import dev.faultline.diagnosis.text.Line;
import dev.faultline.diagnosis.text.Words;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * Needles, filed under runs of a few of their bytes ("grams"). A filter says of most grams that no
 * needle has them: each of its words lacks all the bits that are set in the hash of a gram of its
 * own. That takes more room than a Bloom filter, but half the instructions.
 */
final class GramTable {
  /** These bits make ASCII letters lower-case, and confuse some other bytes, which does no harm. */
  static final long FOLD = 0xa0a0a0a0a0a0a0a0L;

  private static final int MAX_FILTER_BITS = 14;
  private static final int BUCKET_BITS = 14;

  /** It repeats the needle's head, which settles most comparisons, to spare a cache miss. */
  private record Entry(long head, long headMask, Needle needle, int offset, @Nullable Entry next) {}

  private final int gramBytes;
  private final long gramMask;
  private final long[] filter;
  private final @Nullable Entry[] buckets = new Entry[1 << BUCKET_BITS];

  /** Takes roughly how many grams it will hold, since a smaller filter stays in the cache. */
  GramTable(int gramBytes, int grams) {
    this.gramBytes = gramBytes;
    gramMask = -1L >>> (Long.SIZE - Byte.SIZE * gramBytes);
    filter = new long[Math.min(Integer.highestOneBit(2 * grams + 1), 1 << MAX_FILTER_BITS)];
    Arrays.fill(filter, -1L);
  }

  /**
   * Files a needle under its gram at an offset. The gram may jut out by one byte, and is then filed
   * with every byte that could stand there.
   */
  void file(Needle needle, int offset) {
    byte[] text = needle.text();
    long gram = FOLD;
    for (int i = Math.min(offset + gramBytes, text.length) - 1; i >= Math.max(offset, 0); i--) {
      gram |= (text[i] & 0xffL) << (Byte.SIZE * (i - offset));
    }
    if (offset >= 0 && offset + gramBytes <= text.length) {
      add(gram & gramMask, needle, offset);
      return;
    }
    int shift = offset < 0 ? 0 : Byte.SIZE * (gramBytes - 1);
    for (long missing = 0; missing <= Byte.MAX_VALUE; missing++) {
      if ((missing & FOLD) == 0) {
        add((gram | missing << shift) & gramMask, needle, offset);
      }
    }
  }

  private void add(long gram, Needle needle, int offset) {
    long hash = hash(gram);
    filter[word(filter, hash)] &= ~hash;
    int bucket = top(hash, BUCKET_BITS);
    buckets[bucket] = new Entry(needle.head(), needle.headMask(), needle, offset, buckets[bucket]);
  }

  /** For a caller that asks in a loop, and so keeps it in a register. */
  long[] filter() {
    return filter;
  }

  /** Whether a needle may have this folded gram. */
  static boolean mayHold(long[] filter, long gram) {
    long hash = hash(gram);
    return (filter[word(filter, hash)] & hash) == 0;
  }

  private static int word(long[] filter, long hash) {
    return top(hash, MAX_FILTER_BITS) & (filter.length - 1);
  }

  /** Adds the needles that stand in the line with a gram at this position of its buffer. */
  void find(Line line, int position, Hits hits) {
    long gram = (Words.get(line.bytes(), position) | FOLD) & gramMask;
    if (mayHold(filter, gram)) {
      compare(line, position, top(hash(gram), BUCKET_BITS), hits);
    }
  }

  private void compare(Line line, int position, int bucket, Hits hits) {
    byte[] bytes = line.bytes();
    for (Entry entry = buckets[bucket]; entry != null; entry = entry.next) {
      int from = position - entry.offset;
      if (from >= line.start() - 1
          && ((Words.get(bytes, from) ^ entry.head) & entry.headMask) == 0
          && entry.needle.tailFollows(line, from)) {
        hits.add(entry.needle.key(), from - line.start());
      }
    }
  }

  private static long hash(long gram) {
    return gram * 0x9e3779b97f4a7c15L;
  }

  private static int top(long hash, int bits) {
    return (int) (hash >>> (Long.SIZE - bits));
  }
}
