package dev.faultline.web.page;

import dev.faultline.web.http.Filters;
import dev.faultline.web.http.Links;
import dev.faultline.web.http.Problem;
import dev.faultline.web.http.Request;
import dev.faultline.web.log.BuildLog;
import dev.faultline.web.log.Place;
import dev.faultline.web.log.Sought;
import org.jspecify.annotations.Nullable;

/**
 * One way of looking at a log, and the addresses of its places.
 *
 * @param only whether the lines that are not sought are left out
 */
record LogAddress(String id, BuildLog log, Sought sought, boolean only) {
  static LogAddress of(String id, BuildLog log, Request request) {
    var sought = new Sought(text(request, "find"), text(request, "words"), request.flag("new"));
    return new LogAddress(id, log, sought, request.flag("only") && sought.picksLines());
  }

  private static @Nullable String text(Request request, String name) {
    String text = request.get(name);
    if (text != null && text.length() > Sought.MAX_CHARS) {
      throw Problem.badRequest(name + " takes at most " + Sought.MAX_CHARS + " characters");
    }
    return text == null || text.isBlank() ? null : text.strip();
  }

  /** Returns the log with nothing sought. */
  LogAddress plain() {
    return new LogAddress(id, log, Sought.NOTHING, false);
  }

  LogAddress news() {
    return new LogAddress(id, log, new Sought(null, null, true), false);
  }

  LogAddress showingOnly(boolean matches) {
    return new LogAddress(id, log, sought, matches);
  }

  /** Leads to the first match, or with nothing sought to the cause. */
  String start() {
    return parameters().at(Links.log(id));
  }

  String at(Place place) {
    return in(place.part()).with("line", Long.toString(place.line())).at(Links.log(id));
  }

  /** Leaves the script to add which lines it wants. */
  String lines(int part) {
    return in(part).with("new", null).at(Links.logLines(id));
  }

  /** Parts are named by their ids, since a late one may change their order. */
  private Filters in(int part) {
    return parameters()
        .with("part", log.parts().size() == 1 ? null : log.parts().get(part).getSourceId());
  }

  private Filters parameters() {
    return Filters.NONE
        .with("find", sought.text())
        .with("words", sought.words())
        .with("new", sought.news() ? "true" : null)
        .with("only", only ? "true" : null);
  }
}
