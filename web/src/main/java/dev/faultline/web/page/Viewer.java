package dev.faultline.web.page;

import dev.faultline.schemas.state.LogPart;
import dev.faultline.web.log.BuildLog;
import dev.faultline.web.log.Matches;
import dev.faultline.web.log.Place;
import dev.faultline.web.log.Row;
import dev.faultline.web.log.Section;
import dev.faultline.web.log.Window;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * The page of a whole log: all its steps, and the lines around one place.
 *
 * @param windows of the current part, in order
 * @param matches null unless lines are sought
 */
record Viewer(
    Entry entry,
    LogAddress address,
    Place current,
    List<Window> windows,
    @Nullable Matches matches,
    List<String> notices) {

  BuildLog log() {
    return address.log();
  }

  long lines() {
    return log().parts().stream().mapToLong(LogPart::getLines).sum();
  }

  long bytes() {
    return log().parts().stream().mapToLong(LogPart::getSize).sum();
  }

  /** Returns the part's sections that have something to show. */
  List<Section> sections(int part) {
    return Section.of(log().parts().get(part)).stream()
        .filter(section -> !address.only() || !blocks(part, section).isEmpty())
        .toList();
  }

  boolean failed(int part, Section section) {
    return !entry.passed() && entry.hasIncident() && holds(part, section, log().trouble());
  }

  boolean isOpen(int part, Section section) {
    return address.only() || holds(part, section, current) || failed(part, section);
  }

  /** Returns what was read of the section. The script fetches the rest. */
  List<LogBlock> blocks(int part, Section section) {
    if (address.only() && matches != null) {
      List<Row> rows =
          matches.listed().stream()
              .filter(match -> match.part() == part && section.holds(match.line().number()))
              .<Row>map(Matches.Listed::line)
              .toList();
      var all = new Window(section.first(), section.last(), rows);
      return rows.isEmpty() ? List.of() : List.of(new LogBlock(address, part, all, null));
    }
    return windows.stream()
        .filter(window -> part == current.part())
        .map(window -> window.within(section.first(), section.last()))
        .filter(window -> window.first() <= window.last())
        .map(window -> new LogBlock(address, part, window, current))
        .toList();
  }

  /** Tells the script the matches that it can step to by itself, each as NUMBER:PART:LINE. */
  static String known(Matches matches) {
    return matches.kept().entrySet().stream()
        .map(
            match -> match.getKey() + ":" + match.getValue().part() + ":" + match.getValue().line())
        .collect(Collectors.joining(" "));
  }

  private static boolean holds(int part, Section section, Place place) {
    return place.part() == part && section.holds(place.line());
  }
}
