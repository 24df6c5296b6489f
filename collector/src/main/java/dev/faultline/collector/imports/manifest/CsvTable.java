package dev.faultline.collector.imports.manifest;

import dev.faultline.common.UserError;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVParser;
import org.apache.commons.csv.CSVRecord;

/**
 * Reads CSV as spreadsheets save it. The header decides the separator, and may stand below a title.
 */
final class CsvTable {
  private static final Pattern NAMED_SEPARATOR = Pattern.compile("(?i)\"?sep=([^\"\\r\\n])");
  private static final List<String> SEPARATORS = List.of(",", ";", "\t", "|");
  private static final int MAX_TITLE_ROWS = 50;

  private record Header(String separator, long row, List<String> headings, int known) {}

  private CsvTable() {}

  static Table read(String text, String name) throws IOException {
    Header header = findHeader(text, name);
    requireNoRepeat(header, name);
    var table = new Table();
    long unclosed =
        parse(
            text,
            header.separator(),
            row -> {
              // Files that were joined repeat their header.
              if (row.getRecordNumber() > header.row() && !row.toList().equals(header.headings())) {
                add(row, header, table);
              }
              return true;
            });
    if (unclosed > 0) {
      table.faults.put(
          unclosed, "a quote is never closed, so no row from here on is read; close it");
    }
    return table;
  }

  private static void add(CSVRecord row, Header header, Table table) {
    Map<String, String> cells = new LinkedHashMap<>();
    List<String> headings = header.headings();
    for (int i = 0; i < row.size(); i++) {
      if (i < headings.size() && !headings.get(i).isEmpty()) {
        cells.put(headings.get(i), row.get(i));
      } else if (!row.get(i).isBlank() && headings.stream().skip(i).allMatch(String::isEmpty)) {
        table.faults.put(
            row.getRecordNumber(),
            "it has more cells than the header; put quotes around a value that holds the separator");
        return;
      }
    }
    // A short row's missing cells are empty, and must not let a lesser heading stand in.
    headings.forEach(heading -> cells.putIfAbsent(heading, ""));
    table.add(row.getRecordNumber(), cells);
  }

  /** Of the first rows that name a log column, the one with the most known headings. */
  private static Header findHeader(String text, String name) throws IOException {
    Matcher named = NAMED_SEPARATOR.matcher(text);
    List<Header> found = new ArrayList<>();
    for (String separator : named.lookingAt() ? List.of(named.group(1)) : SEPARATORS) {
      parse(
          text,
          separator,
          row -> {
            Map<Column, String> known = Column.among(row.toList());
            if (known.containsKey(Column.LOG)) {
              found.add(new Header(separator, row.getRecordNumber(), row.toList(), known.size()));
            }
            return row.getRecordNumber() < MAX_TITLE_ROWS;
          });
    }
    return found.stream()
        .max(Comparator.comparing(Header::known).thenComparing(header -> -header.row()))
        .orElseThrow(
            () ->
                new UserError(
                    name
                        + " has no header with a 'log' column; begin it with a row such as"
                        + " log,job,commit,branch,host,started,ended,status"));
  }

  private static void requireNoRepeat(Header header, String name) {
    List<String> names = header.headings().stream().map(Column::nameOf).toList();
    for (String heading : Column.among(header.headings()).values()) {
      if (names.indexOf(Column.nameOf(heading)) != names.lastIndexOf(Column.nameOf(heading))) {
        throw new UserError(name + " has two columns named '" + heading + "'; rename one");
      }
    }
  }

  /** Passes on rows while they are wanted. Returns the row whose quote never closes, or 0. */
  private static long parse(String text, String separator, Predicate<CSVRecord> wanted)
      throws IOException {
    CSVFormat format =
        CSVFormat.RFC4180
            .builder()
            .setDelimiter(separator)
            .setIgnoreSurroundingSpaces(true)
            .setTrailingData(true)
            .get();
    try (CSVParser parser = CSVParser.parse(text, format)) {
      try {
        for (CSVRecord row : parser) {
          if (!wanted.test(row)) {
            break;
          }
        }
        return 0;
      } catch (UncheckedIOException unclosedQuote) {
        return parser.getRecordNumber() + 1;
      }
    }
  }
}
