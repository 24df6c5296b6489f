package dev.faultline.collector.imports.manifest;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** A manifest's rows, whichever form they were saved in. */
final class Table {
  private static final Pattern LABEL = Pattern.compile("(?i)labels?[.:] *(.+)");

  /** Rows that can be read. */
  final List<Row> rows = new ArrayList<>();

  /** What is wrong with each other row, by its number. */
  final Map<Long, String> faults = new TreeMap<>();

  /** The headings that have values and mean nothing here. */
  final Set<String> unused = new LinkedHashSet<>();

  private final Map<Set<String>, Map<Column, String>> columnsByHeadings = new HashMap<>();

  /** Takes a row's cells by their headings. An empty row is no row. */
  void add(long number, Map<String, String> cells) {
    Map<Column, String> columns = columnsByHeadings.computeIfAbsent(cells.keySet(), Column::among);
    var row = new Row(number, columns);
    boolean empty = true;
    for (Map.Entry<String, String> cell : cells.entrySet()) {
      String heading = cell.getKey();
      String text = Row.clean(cell.getValue());
      if (text.isEmpty()) {
        continue;
      }
      empty = false;
      Matcher label = LABEL.matcher(heading);
      if (label.matches()) {
        row.labels.put(label.group(1), text);
      } else if (columns.containsValue(heading)) {
        row.cells.put(heading, text);
      } else {
        unused.add(heading);
      }
    }
    if (!empty) {
      rows.add(row);
    }
  }
}
