package dev.faultline.collector.imports.manifest;

import dev.faultline.common.UserError;
import java.math.BigDecimal;
import java.text.Normalizer;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads times as spreadsheets and CI systems spell them. An error finishes a sentence that begins
 * with the text.
 *
 * @param zone of the times that name none
 * @param order of the dates that can be read in several
 */
public record Dates(ZoneId zone, @Nullable DateOrder order, Instant now) {
  private static final Pattern CLOCK =
      Pattern.compile(
          "t?(?<!\\d)(\\d{1,2}):(\\d\\d)(?::(\\d\\d)(?:[.,](\\d{1,9}))?)?(?: ?([ap])\\.?m\\b\\.?)?");

  /** A name that follows an offset adds nothing. Without one, a name such as IST is not enough. */
  private static final Pattern ZONE =
      Pattern.compile(
          "(?:^| )(?:(?:utc|gmt)?([+-])(\\d\\d?):?(\\d\\d)?(?: ?[(\\[].*| [a-z]+$)?|utc|gmt|z)(?!\\S)");

  private static final Pattern COMPACT =
      Pattern.compile("((?:19|20)\\d\\d)(\\d\\d)(\\d\\d)(?:[t_ -]?(\\d\\d)(\\d\\d)(\\d\\d)(z?))?");

  /** Spreadsheets count days from here. */
  private static final LocalDateTime SERIAL_ZERO = LocalDate.of(1899, 12, 30).atStartOfDay();

  /** No time zone is further ahead. */
  private static final Duration LEEWAY = Duration.ofDays(1);

  /** Takes the order from the dates that have only one reading, unless those disagree. */
  Dates settledBy(Stream<String> texts) {
    if (order != null) {
      return this;
    }
    Set<DateOrder> shown =
        texts
            .map(text -> DateOrder.readings(split(normal(text)).day()))
            .filter(readings -> readings.size() == 1)
            .flatMap(readings -> readings.keySet().stream())
            .collect(Collectors.toSet());
    return new Dates(zone, shown.size() == 1 ? shown.iterator().next() : null, now);
  }

  Dates inUtc() {
    return new Dates(ZoneOffset.UTC, order, now);
  }

  static boolean isTimeOfDay(String text) {
    Parts parts = split(normal(text));
    return parts.clock() != null && parts.day().isBlank();
  }

  public Instant parse(String text) {
    Instant time;
    try {
      time = instant(normal(text));
    } catch (DateTimeException e) {
      throw new UserError("is not a time that exists; write it as 2026-03-04 08:00:00", e);
    }
    if (time.isAfter(now.plus(LEEWAY)) || time.isBefore(Instant.EPOCH)) {
      throw new UserError("is " + time + ", when no build can have run; check it");
    }
    return time;
  }

  private static String normal(String text) {
    String plain =
        Normalizer.normalize(text, Normalizer.Form.NFKC).toLowerCase(Locale.ROOT).strip();
    Matcher compact = COMPACT.matcher(plain);
    return compact.matches()
        ? compact.replaceFirst(compact.group(4) == null ? "$1-$2-$3" : "$1-$2-$3 $4:$5:$6$7")
        : plain.replaceAll("\\s+", " ");
  }

  private Instant instant(String text) {
    if (text.matches("\\d{5}([.,]\\d+)?")) {
      long seconds = Math.round(Double.parseDouble(text.replace(',', '.')) * 86_400);
      return SERIAL_ZERO.plusSeconds(seconds).atZone(zone).toInstant();
    } else if (text.matches("(\\d{10}|\\d{13})(\\.\\d+)?")) {
      int shift = text.matches("\\d{13}.*") ? 0 : 3;
      return Instant.ofEpochMilli(new BigDecimal(text).movePointRight(shift).longValue());
    }
    Cells.requireAllDigits(text);
    Parts parts = split(text);
    LocalTime clock = parts.clock() == null ? LocalTime.MIDNIGHT : clock(parts.clock());
    ZoneId at = parts.offset() == null ? zone : ZoneOffset.of(parts.offset());
    return day(parts.day()).atTime(clock).atZone(at).toInstant();
  }

  private record Parts(String day, @Nullable Matcher clock, @Nullable String offset) {}

  private static Parts split(String text) {
    Matcher clock = CLOCK.matcher(text);
    if (!clock.find()) {
      return new Parts(text, null, null);
    }
    String before = text.substring(0, clock.start()) + " ";
    String after = text.substring(clock.end());
    Matcher zone = ZONE.matcher(after);
    if (!zone.find()) {
      return new Parts(before + after, clock, null);
    }
    String offset =
        zone.group(1) == null
            ? "Z"
            : zone.group(1)
                + (zone.group(2).length() == 1 ? "0" : "")
                + zone.group(2)
                + Objects.toString(zone.group(3), "00");
    return new Parts(before + zone.replaceFirst(" "), clock, offset);
  }

  private static LocalTime clock(Matcher clock) {
    int hour = Integer.parseInt(clock.group(1));
    if (clock.group(5) != null && hour <= 12) {
      hour = hour % 12 + (clock.group(5).equals("p") ? 12 : 0);
    }
    String millis = (Objects.toString(clock.group(4), "") + "000").substring(0, 3);
    return LocalTime.of(
        hour,
        Integer.parseInt(clock.group(2)),
        Integer.parseInt(Objects.toString(clock.group(3), "0")),
        Integer.parseInt(millis) * 1_000_000);
  }

  private LocalDate day(String text) {
    LocalDate plain = DateOrder.plain(text);
    if (plain != null) {
      return plain;
    }
    Map<DateOrder, LocalDate> readings = DateOrder.readings(text);
    if (readings.isEmpty()) {
      throw new UserError(
          "is not a date that can be read; write it as 2026-03-04 08:00:00, with a zone as +01:00");
    }
    Set<LocalDate> days = Set.copyOf(readings.values());
    LocalDate day = days.size() == 1 ? days.iterator().next() : readings.get(order);
    if (day == null) {
      String choices =
          readings.entrySet().stream()
              .map(
                  one ->
                      "%s (%s)"
                          .formatted(one.getValue(), one.getKey().name().toLowerCase(Locale.ROOT)))
              .collect(Collectors.joining(" or "));
      throw new UserError("could be " + choices + "; say which with --date-order");
    }
    return day;
  }
}
