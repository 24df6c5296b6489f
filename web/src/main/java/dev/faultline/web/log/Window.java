package dev.faultline.web.log;

import java.util.List;

/** The rows for every line from {@code first} to {@code last} of one part. */
public record Window(long first, long last, List<Row> rows) {
  /** Returns what it has of these lines, which must overlap its own. */
  public Window within(long from, long to) {
    List<Row> kept =
        rows.stream()
            .filter(row -> row.last() >= from && Math.min(row.first(), row.last()) <= to)
            .toList();
    return new Window(Math.max(first, from), Math.min(last, to), kept);
  }
}
