package dev.faultline.collector.imports.manifest;

import dev.faultline.collector.imports.RunFacts.Times;
import dev.faultline.common.UserError;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Puts a run's start and end together from the times, days and duration in its row. */
final class RowTimes {
  private static final List<Column> DATED =
      List.of(Column.STARTED, Column.START_DAY, Column.ENDED, Column.END_DAY, Column.DAY);
  private static final Duration LONGEST = Duration.ofDays(365);

  private final Dates dates;

  RowTimes(Dates given, List<Row> rows) {
    dates =
        given.settledBy(
            rows.stream()
                .flatMap(row -> DATED.stream().flatMap(column -> row.raw(column).stream())));
  }

  Optional<Times> of(Row row) {
    Instant start = moment(row, Column.STARTED, Column.START_DAY, Column.DAY).orElse(null);
    Instant end =
        moment(row, Column.ENDED, Column.END_DAY, Column.DAY, Column.START_DAY).orElse(null);
    if (start == null && end == null) {
      end = row.read(Column.DAY, dates::parse).orElse(null);
    }
    if (start != null && end != null) {
      return Optional.of(new Times(start, endAfter(start, end, row), null));
    }
    Duration length = duration(row);
    if (start != null) {
      return Optional.of(new Times(start, length == null ? null : start.plus(length), null));
    }
    return Optional.ofNullable(end)
        .map(last -> new Times(length == null ? null : last.minus(length), last, null));
  }

  /** A time of day belongs to the first of the days that the row gives. */
  private Optional<Instant> moment(Row row, Column time, Column... days) {
    Optional<String> day = Stream.of(days).flatMap(column -> row.raw(column).stream()).findFirst();
    Dates zoned = Column.isInUtc(row.heading(time)) ? dates.inUtc() : dates;
    return row.read(
            time,
            text ->
                zoned.parse(
                    day.isPresent() && Dates.isTimeOfDay(text) ? day.get() + " " + text : text))
        .or(() -> row.read(days[0], dates::parse));
  }

  private static Instant endAfter(Instant start, Instant end, Row row) {
    if (!end.isBefore(start)) {
      return end;
    }
    if (row.raw(Column.END_DAY).isEmpty()
        && row.raw(Column.ENDED).filter(Dates::isTimeOfDay).isPresent()) {
      return end.plus(Duration.ofDays(1)); // It ran past midnight.
    }
    throw new UserError("it ends at " + end + ", before it starts at " + start + "; check both");
  }

  private static @Nullable Duration duration(Row row) {
    Duration length =
        row.read(Column.SECONDS, text -> Cells.duration(text, Duration.ofSeconds(1)))
            .or(() -> row.read(Column.MILLISECONDS, t -> Cells.duration(t, Duration.ofMillis(1))))
            .or(() -> row.read(Column.MINUTES, text -> Cells.duration(text, Duration.ofMinutes(1))))
            .orElse(null);
    if (length != null && length.compareTo(LONGEST) > 0) {
      throw new UserError(
          "it lasts over a year; if that is milliseconds, name the column duration_ms");
    }
    return length;
  }
}
