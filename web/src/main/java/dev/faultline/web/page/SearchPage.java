package dev.faultline.web.page;

import dev.faultline.search.query.IncidentSearch;
import dev.faultline.search.query.Survey;
import dev.faultline.web.http.Filters;
import org.jspecify.annotations.Nullable;

/**
 * One page of a search. The first has the number 1.
 *
 * @param inLogs what the stored logs have, when no incident matches
 */
record SearchPage(Filters filters, int number, Survey survey, @Nullable LogSearchPage inLogs) {
  static final String SCOPE = "in";
  static final String INCIDENTS = "incidents";
  static final String LOGS = "logs";
  static final String PARAMETER = "page";
  static final int SIZE = 25;
  static final int LAST = IncidentSearch.MAX_LIMIT / SIZE;

  boolean hasOlder() {
    return (long) number * SIZE < survey.total();
  }

  String link(int page) {
    return filters.with(PARAMETER, page == 1 ? null : Integer.toString(page)).at("/search");
  }
}
