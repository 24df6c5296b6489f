package dev.faultline.collector.imports.manifest;

import dev.faultline.common.Units;
import dev.faultline.common.UserError;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the values of single cells. An error finishes a sentence that begins with the cell. */
public final class Cells {
  /** 1234e56 may be a commit, but not with a point or a plus. Only 15 digits are kept. */
  private static final Pattern ROUNDED =
      Pattern.compile("(?i)\\d+(?:[.,]\\d+e[+-]?|e[+-])\\d+|\\d{15}0{5,}");

  private static final Pattern DURATION_PART =
      Pattern.compile(
          "\\G(\\d{1,9}(?:\\.\\d+)?) ?(ms|d|h|m|s)(?:ays?|ours?|rs?|in(?:ute)?s?|ec(?:ond)?s?)?[ ,]*");

  private Cells() {}

  static void requireAllDigits(String text) {
    if (ROUNDED.matcher(text).matches()) {
      throw new UserError(
          "has lost digits, since a spreadsheet took it for a number; format the column as text and"
              + " enter its values again");
    }
  }

  /** Reads a value that may look like a number. A leading apostrophe marks it as text. */
  static String identifier(String text) {
    requireAllDigits(text);
    return text.replaceFirst("^'", "").replaceFirst("^(\\d+)\\.0$", "$1");
  }

  /** Git's hashes are lower-case. Other systems' revisions stay as they are. */
  public static String commit(String text) {
    String commit = identifier(text);
    return commit.matches("\\p{XDigit}{7,64}") ? commit.toLowerCase(Locale.ROOT) : commit;
  }

  /** Returns null for a text that is no whole number. */
  static @Nullable Integer wholeNumber(String text) {
    String plain = plain(text);
    try {
      boolean number = plain.matches("[+-]?\\d{1,10}(\\.\\d{1,20})?(e[+-]?\\d\\d?)?");
      // Windows' statuses are unsigned.
      return number ? (int) new BigDecimal(plain).longValueExact() : null;
    } catch (ArithmeticException fraction) {
      return null;
    }
  }

  static boolean yesOrNo(String text) {
    return switch (Column.nameOf(text)) {
      case "true", "yes", "y", "1" -> true;
      case "false", "no", "n", "0" -> false;
      default -> throw new UserError("is neither true nor false");
    };
  }

  /** Reads a number of the unit, 1:02:03 or 1h 2m 3s. */
  static Duration duration(String text, Duration unit) {
    String plain =
        plain(text).replaceFirst("^(\\d{1,6}):(\\d\\d):(\\d\\d(\\.\\d+)?)$", "$1h$2m$3s");
    if (text.matches("\\d+,\\d{3}")) {
      throw new UserError("may have a decimal comma or one for thousands; write it without");
    } else if (plain.matches("\\d{1,9}(\\.\\d+)?")) {
      return times(plain, unit);
    }
    Duration sum = Duration.ZERO;
    int end = 0;
    for (Matcher part = DURATION_PART.matcher(plain); part.find(); end = part.end()) {
      sum = sum.plus(times(part.group(1), Units.parseDuration("1" + part.group(2))));
    }
    if (end < plain.length()) {
      throw new UserError(
          "is not a duration that can be read; write it as 750, 0:12:30 or 12m 30s");
    }
    return sum;
  }

  private static Duration times(String number, Duration unit) {
    return Duration.ofMillis(Math.round(Double.parseDouble(number) * (double) unit.toMillis()));
  }

  private static String plain(String text) {
    return Normalizer.normalize(text, Normalizer.Form.NFKC)
        .toLowerCase(Locale.ROOT)
        .replace('\u2212', '-')
        .replaceFirst("(?<=\\d),(?=\\d)", ".");
  }
}
