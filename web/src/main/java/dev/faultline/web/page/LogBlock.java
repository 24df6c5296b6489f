package dev.faultline.web.page;

import dev.faultline.web.log.Place;
import dev.faultline.web.log.Row;
import dev.faultline.web.log.Tone;
import dev.faultline.web.log.Window;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * Lines of one part that were read together, for a page or for its script.
 *
 * @param current the line that the address names
 */
record LogBlock(LogAddress address, int part, Window window, @Nullable Place current) {
  String link(Row.Shown line) {
    return address.plain().at(place(line));
  }

  boolean isCurrent(Row row) {
    return current != null && row.first() <= current.line() && current.line() <= row.last();
  }

  boolean isCause(Row.Shown line) {
    return address.log().cause().filter(place(line)::equals).isPresent();
  }

  String classes(Row.Shown line) {
    var classes = new StringJoiner(" ").add("line");
    if (line.tone() != Tone.PLAIN) {
      classes.add("is-" + Words.name(line.tone()));
    }
    if (line.isNew()) {
      classes.add("new");
    }
    if (isCause(line)) {
      classes.add("marked");
    }
    if (isCurrent(line)) {
      classes.add("current");
    }
    return classes.toString();
  }

  private Place place(Row.Shown line) {
    return new Place(part, line.number());
  }
}
