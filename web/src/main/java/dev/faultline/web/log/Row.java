package dev.faultline.web.log;

import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** What stands for one or more of a log's lines. */
public sealed interface Row {
  long first();

  long last();

  /**
   * A line as it is shown.
   *
   * @param time what a CI system put before it
   * @param cut whether its text goes on
   * @param isNew whether none of the job's remembered green runs printed it
   */
  record Shown(
      long number, @Nullable String time, Tone tone, List<Span> spans, boolean cut, boolean isNew)
      implements Row {
    @Override
    public long first() {
      return number;
    }

    @Override
    public long last() {
      return number;
    }

    public String text() {
      return spans.stream().map(Span::text).collect(Collectors.joining());
    }
  }

  /**
   * Text in one style.
   *
   * @param style the style sheet's classes
   * @param marked whether it is what was looked for
   */
  record Span(String text, @Nullable String style, boolean marked) {}

  /** Lines that were dropped from an overlong log. A gap within one line has none. */
  record Gap(long first, long last, long bytes) implements Row, Stretch {}

  /** Lines whose pages are not in the index. */
  record Awaited(long first, long last) implements Row, Stretch {}
}
