package dev.faultline.web;

import dev.faultline.web.http.Filters;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Every address that the server answers. Bookmarks and scripts rely on them. */
public enum Route {
  OVERVIEW("/", List.of(Filters.SINCE, Filters.UNTIL)),
  SEARCH("/search", filtersAnd("in", "page")),
  GROUP("/groups/*", List.of(Filters.SINCE, Filters.UNTIL)),
  INCIDENT("/incidents/*", List.of()),
  LOG("/logs/*", List.of("part", "line", "find", "words", "new", "only")),
  LOG_LINES("/log-lines/*", List.of("part", "from", "limit", "find", "words")),
  DOWNLOAD("/downloads/*", List.of("part")),
  API_RETRY("/api/retry", List.of("build", "expect", "wait")),
  API_SEARCH("/api/search", filtersAnd("limit")),
  API_INCIDENT("/api/incidents/*", List.of()),
  API_LOG("/api/logs/*", List.of("part", "from", "limit")),
  API_LOG_SEARCH("/api/log-search", filtersAnd("limit")),
  SCRIPT("/viewer.js", List.of()),
  STYLE("/style.css", List.of()),
  ICON("/icon.svg", List.of());

  private final String pattern;

  @SuppressWarnings("ImmutableEnumChecker") // The lists are unmodifiable.
  private final List<String> parameters;

  Route(String pattern, List<String> parameters) {
    this.pattern = pattern;
    this.parameters = parameters;
  }

  /** Returns the path, in which a final star stands for an id. */
  public String pattern() {
    return pattern;
  }

  public List<String> parameters() {
    return parameters;
  }

  static Optional<Route> of(String path) {
    return Stream.of(values()).filter(route -> route.matches(path)).findFirst();
  }

  /** Returns what the star stands for, slashes included, since build ids may hold them. */
  String idIn(String path) {
    return path.substring(prefix().length());
  }

  private boolean matches(String path) {
    return pattern.endsWith("*")
        ? path.startsWith(prefix()) && !idIn(path).isEmpty()
        : path.equals(pattern);
  }

  private String prefix() {
    return pattern.replace("*", "");
  }

  private static List<String> filtersAnd(String... others) {
    return Stream.concat(Filters.NAMES.stream(), Stream.of(others)).toList();
  }
}
