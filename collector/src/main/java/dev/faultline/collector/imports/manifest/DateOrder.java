package dev.faultline.collector.imports.manifest;

import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.Month;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** The orders in which a date's day, month and year are written. It reads lower-case text. */
public enum DateOrder {
  DMY,
  MDY,
  YMD;

  /** Separators, Chinese and Japanese ones too, weekdays, and the endings of ordinals. */
  private static final Pattern BETWEEN =
      Pattern.compile(
          "(?:[ ,./\u5e74\u6708\u65e5-]|\\b(?:mon|tue|wed|thu|fri|sat|sun)[a-z]*|\\bat\\b|(?<=\\d)(?:st|nd|rd|th))++");

  /** Returns the date if a month's name or a leading year leaves no doubt of its order. */
  static @Nullable LocalDate plain(String text) {
    List<String> parts = partsOf(text);
    if (parts.size() != 3) {
      return null;
    }
    boolean yearFirst = parts.get(0).matches("\\d{4}");
    for (Month month : Month.values()) {
      for (int i = 0; i < 2; i++) {
        if (parts.get(i).length() >= 3
            && month.name().toLowerCase(Locale.ROOT).startsWith(parts.get(i))) {
          parts.set(i, Integer.toString(month.getValue()));
          return (yearFirst ? YMD : i == 0 ? MDY : DMY).read(parts);
        }
      }
    }
    return yearFirst ? YMD.read(parts) : null;
  }

  /** Returns what a date of three numbers with no leading year, such as 03/04/26, may mean. */
  static Map<DateOrder, LocalDate> readings(String text) {
    List<String> parts = partsOf(text);
    Map<DateOrder, LocalDate> readings = new EnumMap<>(DateOrder.class);
    if (parts.size() == 3 && parts.get(0).length() <= 2) {
      // Those who write dots put the day first, and those who put a short year first write dashes.
      List<DateOrder> orders =
          text.contains(".")
              ? List.of(DMY)
              : text.contains("-") ? List.of(values()) : List.of(DMY, MDY);
      for (DateOrder order : orders) {
        LocalDate date = order.read(parts);
        if (date != null) {
          readings.put(order, date);
        }
      }
    }
    return readings;
  }

  private static List<String> partsOf(String text) {
    return new ArrayList<>(BETWEEN.splitAsStream(text).filter(part -> !part.isEmpty()).toList());
  }

  private @Nullable LocalDate read(List<String> parts) {
    String year = parts.get(name().indexOf('Y'));
    try {
      return year.length() != 2 && year.length() != 4
          ? null
          : LocalDate.of(
              Integer.parseInt(year) + (year.length() == 2 ? 2000 : 0),
              Integer.parseInt(parts.get(name().indexOf('M'))),
              Integer.parseInt(parts.get(name().indexOf('D'))));
    } catch (NumberFormatException | DateTimeException none) {
      return null;
    }
  }
}
