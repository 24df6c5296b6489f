package dev.faultline.web.page;

import dev.faultline.schemas.LogLine;
import dev.faultline.search.query.Found;
import dev.faultline.web.http.Problem;
import dev.faultline.web.log.BuildLog;
import dev.faultline.web.log.Logs;
import dev.faultline.web.log.Place;
import dev.faultline.web.log.Row;
import dev.faultline.web.log.Sought;
import java.util.HashSet;
import java.util.List;
import java.util.LongSummaryStatistics;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * What an incident's page says of its stored log.
 *
 * @param address null if there is no log to open
 * @param notice why there is none, or that it is not whole yet
 * @param newLines of those that the incident quotes
 */
record LogSummary(@Nullable LogAddress address, @Nullable String notice, Set<Long> newLines) {
  /** An excerpt may join lines from far apart, of which only the first stretch is looked up. */
  private static final int MAX_QUOTED_LINES = 200;

  /** The incident's page stands without its log, whatever keeps that from being read. */
  static LogSummary of(Logs logs, Found found, List<List<LogLine>> quoted) {
    try {
      BuildLog log = logs.open(found);
      Set<Long> newLines = new HashSet<>();
      quoted.forEach(lines -> addNew(log, lines, newLines));
      var address = new LogAddress(found.verdict().getId(), log, Sought.NOTHING, false);
      String notice = logs.hasArrived(log) ? null : "Some of the log is still on its way.";
      return new LogSummary(address, notice, newLines);
    } catch (Problem problem) {
      return new LogSummary(null, problem.title() + ". " + problem.detail(), Set.of());
    }
  }

  private static void addNew(BuildLog log, List<LogLine> lines, Set<Long> newLines) {
    if (lines.isEmpty() || log.comparedWith().isEmpty()) {
      return;
    }
    LongSummaryStatistics numbers =
        lines.stream().mapToLong(LogLine::getNumber).summaryStatistics();
    long last = Math.min(numbers.getMax(), numbers.getMin() + MAX_QUOTED_LINES);
    for (Row row :
        log.window(log.part(null), numbers.getMin(), last, Sought.NOTHING, any -> false).rows()) {
      if (row instanceof Row.Shown line && line.isNew()) {
        newLines.add(line.number());
      }
    }
  }

  /** Returns the address of a line as the incident counts it, if there is one to go to. */
  @Nullable String link(@Nullable Long line) {
    return address == null || line == null
        ? null
        : address.at(new Place(address.log().part(null), line));
  }

  boolean marksNews() {
    return address != null && !address.log().comparedWith().isEmpty();
  }
}
