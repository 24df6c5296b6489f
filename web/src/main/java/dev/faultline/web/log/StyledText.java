package dev.faultline.web.log;

import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** One row of a terminal while it is written. */
final class StyledText {
  /** Beyond so many styles and marks a line stays as it is, to keep the page light. */
  private static final int MAX_SPANS = 120;

  private final StringBuilder text = new StringBuilder();
  private final TreeMap<Integer, @Nullable String> styles = new TreeMap<>();

  StyledText(@Nullable String style) {
    styles.put(0, style);
  }

  CharSequence text() {
    return text;
  }

  boolean isBlank() {
    return text.chars().allMatch(Character::isWhitespace);
  }

  void setStyle(@Nullable String style) {
    styles.put(text.length(), style);
  }

  void write(char c) {
    if (c == '\b' && !text.isEmpty()) {
      String style = styleAt(text.length());
      text.setLength(text.offsetByCodePoints(text.length(), -1));
      styles.tailMap(text.length()).clear();
      setStyle(style);
    } else if (c == '\t' || (c >= ' ' && c != '\ufeff')) {
      text.append(c);
    }
  }

  /** Cuts a stretch of the text wherever its style changes, and around each match. */
  List<Row.Span> spans(int from, int to, @Nullable Pattern marks) {
    var marked = new BitSet();
    if (marks != null) {
      Matcher match = marks.matcher(text).region(from, to);
      for (int i = 0; i < MAX_SPANS && match.find(); i++) {
        marked.set(match.start(), match.end());
      }
    }
    List<Row.Span> spans = new ArrayList<>();
    int start = from;
    while (start < to) {
      int end = to;
      if (spans.size() < MAX_SPANS) {
        end = Math.min(end, Objects.requireNonNullElse(styles.higherKey(start), to));
      }
      int edge = marked.get(start) ? marked.nextClearBit(start) : marked.nextSetBit(start);
      end = edge < 0 ? end : Math.min(end, edge);
      spans.add(new Row.Span(text.substring(start, end), styleAt(start), marked.get(start)));
      start = end;
    }
    return spans;
  }

  private @Nullable String styleAt(int position) {
    return styles.get(styles.floorKey(position));
  }
}
