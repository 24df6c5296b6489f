package dev.faultline.diagnosis.baseline;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/** The last run of letters and digits that was read from a line, and what kind of word it is. */
final class Token {
  enum Sense {
    PLAIN,
    /** Starts with a digit. */
    NUMBER,
    /** A hash, a version or a generated name. */
    RANDOM,
    /** Four of the letters a to f, which may be a part of a UUID. */
    HEX,
    /** A temporary file's or folder's name, after which a generated one may come. */
    TEMPORARY,
    DATE,
    UNIT,
    /** A number after it is a status. */
    STATUS,
    /** A number beside it counts failures. */
    FAILURES,
    /** A number before it is a count, and one after it a status. */
    ERROR,
    /** An HTTP status may follow. */
    REQUEST,
    GO_TEST
  }

  private static final int DIGIT = 1;
  private static final int LOWER = 2;
  private static final int UPPER = 4;
  private static final int NOT_HEX = 8;
  private static final int JOINER = 16;
  private static final byte[] CLASSES = new byte[256];

  private static final int SLOTS = 1024;
  private static final int[] KNOWN_HASHES = new int[SLOTS];
  private static final Sense[] KNOWN_SENSES = new Sense[SLOTS];

  static {
    Arrays.fill(CLASSES, 0x80, 0x100, (byte) (LOWER | NOT_HEX));
    Arrays.fill(CLASSES, '0', '9' + 1, (byte) DIGIT);
    for (int i = 0; i < 26; i++) {
      CLASSES['a' + i] = (byte) (LOWER | (i < 6 ? 0 : NOT_HEX));
      CLASSES['A' + i] = (byte) (UPPER | (i < 6 ? 0 : NOT_HEX));
    }
    CLASSES['_'] = JOINER | NOT_HEX;
    Arrays.fill(KNOWN_SENSES, Sense.PLAIN);
    know(Sense.DATE, "mon tue wed thu fri sat sun am pm");
    know(Sense.DATE, "jan feb mar apr may jun jul aug sep oct nov dec");
    know(Sense.UNIT, "ns us µs ms s sec secs second seconds m min mins minute minutes h");
    know(Sense.UNIT, "b bytes k kb kib mb mib gb gib");
    know(Sense.STATUS, "code status statuscode errno signal exit exitcode returned response with");
    know(Sense.FAILURES, "failed failing failure failures errors problem problems");
    know(Sense.ERROR, "error");
    know(Sense.REQUEST, "http get put post head patch delete");
    know(Sense.TEMPORARY, "tmp temp _temp");
  }

  private int hash;
  private int value;
  private Sense sense = Sense.PLAIN;

  private static void know(Sense sense, String words) {
    for (String word : words.split(" ", -1)) {
      int hash = 0;
      for (byte b : word.getBytes(UTF_8)) {
        hash = mix(hash, b);
      }
      KNOWN_HASHES[slotOf(hash)] = hash;
      KNOWN_SENSES[slotOf(hash)] = sense;
    }
  }

  private static int mix(int hash, byte b) {
    return (hash ^ (b < 0 ? b : b | 0x20)) * 0x01000193;
  }

  private static int slotOf(int hash) {
    int slot = hash >>> 22;
    while (KNOWN_HASHES[slot] != 0 && KNOWN_HASHES[slot] != hash) {
      slot = (slot + 1) % SLOTS;
    }
    return slot;
  }

  static boolean isPart(byte b) {
    return CLASSES[b & 0xff] != 0;
  }

  /** Reads the word that starts here, and returns where it ends. */
  int read(byte[] bytes, int from, int limit) {
    int to = from;
    int classes = 0;
    int mixed = 0;
    for (; to < limit && isPart(bytes[to]); to++) {
      classes |= CLASSES[bytes[to] & 0xff];
      mixed = mix(mixed, bytes[to]);
    }
    hash = mixed;
    if (CLASSES[bytes[from] & 0xff] == DIGIT) {
      sense = Sense.NUMBER;
      value = classes == DIGIT && to - from <= 9 ? parse(bytes, from, to) : -1;
    } else if (to - from >= 8 && starts(bytes, from, "tmp")) {
      sense = Sense.RANDOM;
    } else if (to - from > 4 && starts(bytes, from, "Test")) {
      sense = Sense.GO_TEST;
    } else if ((classes & DIGIT) != 0) {
      sense = isGenerated(bytes, from, to, classes) ? Sense.RANDOM : Sense.PLAIN;
    } else {
      sense = to - from == 4 && classes == LOWER ? Sense.HEX : KNOWN_SENSES[slotOf(mixed)];
    }
    return to;
  }

  private static int parse(byte[] bytes, int from, int to) {
    int number = 0;
    for (int i = from; i < to; i++) {
      number = number * 10 + bytes[i] - '0';
    }
    return number;
  }

  private static boolean starts(byte[] bytes, int from, String ascii) {
    for (int i = 0; i < ascii.length(); i++) {
      if (bytes[from + i] != ascii.charAt(i)) {
        return false;
      }
    }
    return true;
  }

  /** People write names such as test_utf8, E0282 and TS2345, whose digits are few and together. */
  private static boolean isGenerated(byte[] bytes, int from, int to, int classes) {
    int length = to - from;
    if ((classes & NOT_HEX) == 0) {
      return length >= ((classes & UPPER) == 0 ? 4 : 7);
    }
    int runs = 0;
    int run = 0;
    int longest = 0;
    for (int i = from; i < to; i++) {
      run = CLASSES[bytes[i] & 0xff] == DIGIT ? run + 1 : 0;
      runs += run == 1 ? 1 : 0;
      longest = Math.max(longest, run);
    }
    boolean version = bytes[from] == 'v' && longest == length - 1;
    boolean jumbled = (classes & JOINER) == 0 && runs >= 2 && runs * 8 >= length;
    return version || longest > 5 || jumbled || runs > 4;
  }

  /** Is the same in either case. */
  int hash() {
    return hash;
  }

  /** Of a {@code NUMBER}: its value, or -1 if it is long or has letters. */
  int value() {
    return value;
  }

  Sense sense() {
    return sense;
  }
}
