package dev.faultline.diagnosis.tests;

import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The shape of a whole line. Its pattern is compiled and tried only for text that has its hint. */
final class Form {
  private final String hint;
  private final String regex;
  private volatile @Nullable Pattern pattern;

  Form(String hint, String regex) {
    this.hint = hint;
    this.regex = regex;
  }

  @Nullable Matcher in(Row row) {
    return in(row.text());
  }

  @Nullable Matcher in(String text) {
    if (!text.contains(hint)) {
      return null;
    }
    Pattern compiled = pattern;
    if (compiled == null) {
      compiled = Pattern.compile(regex, Pattern.DOTALL);
      pattern = compiled;
    }
    Matcher matcher = compiled.matcher(text);
    return matcher.matches() ? matcher : null;
  }

  boolean fits(Row row) {
    return in(row) != null;
  }

  /** Returns the number that stands before a word, as in "3 failed", or 0. */
  static int countOf(String word, String text) {
    int end = text.indexOf(" " + word);
    int start = Math.max(0, end);
    while (start > 0 && text.charAt(start - 1) >= '0' && text.charAt(start - 1) <= '9') {
      start--;
    }
    return end < 0 ? 0 : number(text.substring(start, end));
  }

  /** Reads digits, and returns 0 if there are none or too many. */
  static int number(@Nullable String digits) {
    return digits == null || digits.isEmpty() || digits.length() > 8 ? 0 : Integer.parseInt(digits);
  }
}
