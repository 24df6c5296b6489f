package dev.faultline.search.logs;

import java.util.HashSet;
import java.util.HexFormat;
import java.util.Set;

/**
 * Where words begin and end in a log's plain text, and the terms under which a page is indexed.
 * Terms only narrow a search down to some pages; {@link LineQuery} then reads their lines. Stored
 * pages keep their terms, so a change here must still find those.
 */
final class Terms {
  /** More would swell the index with hashes, and spare few pages from being read. */
  static final int MAX_CHARS = 12;

  private static final int SHORT_COMMIT = 7;

  private Terms() {}

  /** Returns each term once, between spaces: a word, and its rest from each inner start. */
  static String of(String text) {
    String folded = fold(text);
    Set<String> terms = new HashSet<>();
    for (int i = 0; i < text.length(); i++) {
      if (isIndexed(text.charAt(i)) && startsAt(text, i)) {
        terms.add(folded.substring(i, endOfRun(text, i, MAX_CHARS)));
      }
    }
    terms.removeIf(Terms::endsTime);
    return String.join(" ", terms);
  }

  /** Such as "1234567z". Some CI systems put another on every line, so these are not indexed. */
  static boolean endsTime(String term) {
    int last = term.length() - 1;
    return last > 2
        && term.charAt(last) == 'z'
        && term.chars().limit(last).allMatch(Character::isDigit);
  }

  /** Drops case, and the curl of quotes, which nobody types. Each character keeps its place. */
  static String fold(String text) {
    char[] chars = text.toCharArray();
    for (int i = 0; i < chars.length; i++) {
      chars[i] =
          switch (chars[i]) {
            case '‘', '’' -> '\'';
            case '“', '”' -> '"';
            default -> Character.toLowerCase(Character.toUpperCase(chars[i]));
          };
    }
    return new String(chars);
  }

  static boolean isIndexed(char c) {
    if (c < 0x300) {
      return Character.isLetterOrDigit(c);
    }
    int type = Character.getType(c);
    boolean mark = type == Character.NON_SPACING_MARK || type == Character.COMBINING_SPACING_MARK;
    // Variation selectors belong to the emoji before them.
    return Character.isLetterOrDigit(c) || (mark && (c < 0xfe00 || c > 0xfe0f));
  }

  /** Returns where the letters and digits from here end, or where there are enough of them. */
  static int endOfRun(String text, int start, int most) {
    int end = start + 1;
    while (end - start < most && joins(text, end)) {
      end++;
    }
    return end;
  }

  /** Inside a run, a word starts at "Error" in "TypeError", and at the hour in "03-01T08:00". */
  static boolean startsAt(String text, int i) {
    if (!joins(text, i)) {
      return true;
    }
    if (Character.isUpperCase(text.charAt(i))) {
      return i + 2 < text.length()
          && Character.isLowerCase(text.charAt(i + 1))
          && Character.isLowerCase(text.charAt(i + 2));
    }
    return i > 1 && text.charAt(i - 1) == 'T' && Character.isDigit(text.charAt(i - 2));
  }

  /** Inside a run, a word ends before a capital, between letters and digits, or in a long hash. */
  static boolean endsAt(String text, int i) {
    if (!joins(text, i)) {
      return true;
    }
    int start = i - 1;
    while (i - start <= SHORT_COMMIT && joins(text, start)) {
      start--;
    }
    String run = text.substring(start, endOfRun(text, start, 64));
    if (run.length() >= SHORT_COMMIT && run.chars().allMatch(HexFormat::isHexDigit)) {
      return i - start >= SHORT_COMMIT && !run.chars().allMatch(Character::isDigit);
    }
    char last = text.charAt(i - 1);
    char next = text.charAt(i);
    return Character.isDigit(last) != Character.isDigit(next)
        || (Character.isLowerCase(last) && Character.isUpperCase(next))
        || startsAt(text, i);
  }

  /** Whether the characters on both sides of this place are in one run. */
  private static boolean joins(String text, int i) {
    return i > 0 && i < text.length() && isSpaced(text.charAt(i)) && isSpaced(text.charAt(i - 1));
  }

  /** In Thai, Lao, Burmese, Khmer, Chinese, Japanese and Korean, any character may start a word. */
  static boolean isSpaced(char c) {
    boolean unspaced =
        c >= 0x0e00
            && (c <= 0x109f
                || (c >= 0x1780 && c <= 0x17ff)
                || (c >= 0x2e80 && c <= 0xfaff)
                || (c >= 0xff66 && c <= 0xffdc));
    return !unspaced && isIndexed(c);
  }
}
