package dev.faultline.collector.imports.manifest;

import dev.faultline.common.Text;
import dev.faultline.common.UserError;
import java.text.Normalizer;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.regex.Pattern;

/** One run's cells that are not empty. */
final class Row {
  private static final int MAX_CHARS = 2000;

  /**
   * Spaces of any kind around a value, and the ="..." that keeps a spreadsheet from altering it.
   */
  private static final Pattern WRAPPED =
      Pattern.compile("(?s)[\\p{Z}\\p{Cc}\\p{Cf}]*+(?:=\"(.*)\"|(.*[^\\p{Z}\\p{Cc}\\p{Cf}]))?.*");

  private static final Pattern COLOUR = Pattern.compile("\\e\\[[\\d;]*m");
  private static final Pattern NOTHING = Pattern.compile("(?i)[-\u2013\u2014]|n/a|null|nan");
  private static final Pattern SHEET_ERROR = Pattern.compile("#{2,}|#N/A|#[A-Z/0]+[!?]");

  /** As a spreadsheet counts rows, or a JSON file's line. */
  final long number;

  final Map<String, String> cells = new HashMap<>();
  final Map<String, String> labels = new TreeMap<>();
  private final Map<Column, String> headings;

  Row(long number, Map<Column, String> headings) {
    this.number = number;
    this.headings = headings;
  }

  /** Returns the empty text for a cell that says nothing. */
  static String clean(String cell) {
    String text = WRAPPED.matcher(COLOUR.matcher(cell).replaceAll("")).replaceFirst("$1$2");
    return NOTHING.matcher(text).matches() ? "" : text;
  }

  String heading(Column column) {
    return headings.getOrDefault(column, "");
  }

  /** Returns the cell as it is written. */
  Optional<String> raw(Column column) {
    return Optional.ofNullable(headings.get(column)).map(cells::get);
  }

  /** Returns a name, such as a job's, spelt the same from whichever system it comes. */
  Optional<String> name(Column column) {
    return read(
        column, text -> Normalizer.normalize(text, Normalizer.Form.NFC).replaceAll("\\s+", " "));
  }

  /** The reader's {@link UserError} finishes a sentence that begins with the cell. */
  <T> Optional<T> read(Column column, Function<String, T> reader) {
    return raw(column)
        .map(
            text -> {
              try {
                return reader.apply(checked(text));
              } catch (UserError e) {
                throw new UserError(
                    "%s '%s' %s".formatted(heading(column), Text.clip(text, 100), e.getMessage()),
                    e);
              }
            });
  }

  private static String checked(String text) {
    if (text.indexOf('\uFFFD') >= 0) {
      throw new UserError("is not UTF-8; save the manifest as CSV UTF-8");
    } else if (SHEET_ERROR.matcher(text).matches()) {
      throw new UserError("is a spreadsheet's error; mend the cell, or widen its column");
    } else if (text.length() > MAX_CHARS) {
      throw new UserError("is longer than " + MAX_CHARS + " characters; shorten it");
    }
    return text;
  }
}
