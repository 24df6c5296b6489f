package dev.faultline.web.log;

import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * What a reader looks for in a log, in any case.
 *
 * @param text is found wherever it stands whole
 * @param words are only marked, each by itself, in the lines that are shown anyway
 * @param news whether only new lines count
 */
public record Sought(@Nullable String text, @Nullable String words, boolean news) {
  public static final Sought NOTHING = new Sought(null, null, false);

  /** A cursor's segments overlap by more than such a text can take. */
  public static final int MAX_CHARS = 500;

  private static final int ANY_CASE = Pattern.CASE_INSENSITIVE | Pattern.UNICODE_CASE;

  /** Whether the whole log has to be read for it. */
  public boolean picksLines() {
    return text != null || news;
  }

  /** Cuts plain text around what is sought in it. */
  public List<Row.Span> markedIn(String plain) {
    var styled = new StyledText(null);
    plain.chars().forEach(c -> styled.write((char) c));
    return styled.spans(0, styled.text().length(), marks());
  }

  boolean matches(Segment segment, boolean isNew) {
    return (isNew || !news) && (text == null || lower(segment.plain()).contains(lower(text)));
  }

  @Nullable Pattern marks() {
    if (text != null) {
      return Pattern.compile(text, Pattern.LITERAL | ANY_CASE);
    }
    String any =
        Arrays.stream((words == null ? "" : words).split("[\\s\"]+", -1))
            .filter(word -> !word.isEmpty())
            .sorted(Comparator.comparing(String::length).reversed())
            .map(Pattern::quote)
            .collect(Collectors.joining("|"));
    return any.isEmpty() ? null : Pattern.compile(any, ANY_CASE);
  }

  private static String lower(String text) {
    return text.toLowerCase(Locale.ROOT);
  }
}
