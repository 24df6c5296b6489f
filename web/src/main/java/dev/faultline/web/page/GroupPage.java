package dev.faultline.web.page;

import dev.faultline.common.Numbers;
import dev.faultline.schemas.FailedTest;
import dev.faultline.search.aggregation.Membership;
import dev.faultline.search.query.Facet;
import dev.faultline.search.query.Survey;
import dev.faultline.search.trends.Group;
import dev.faultline.search.trends.Window;
import dev.faultline.web.chart.BarChart;
import dev.faultline.web.http.Filters;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * The incidents that share a fingerprint.
 *
 * @param latest the newest that the index holds, whatever the window
 * @param detail null when none is in the window
 */
record GroupPage(
    String fingerprint,
    Entry latest,
    Filters range,
    Window window,
    Group.@Nullable Detail detail,
    Survey survey) {
  static final int LISTED = 10;

  /** Returns the test whose group this is, if the latest build had other failures too. */
  Optional<FailedTest> test() {
    return Membership.testOf(latest.verdict(), fingerprint);
  }

  Filters members() {
    return range.with(Facet.FINGERPRINT, fingerprint);
  }

  BarChart chart(Group.Detail detail) {
    List<BarChart.Bar> bars = new ArrayList<>();
    for (Group.Detail.Period period : detail.periods()) {
      String summary = Numbers.count(period.incidents(), "incident");
      bars.add(new BarChart.Bar(period.start(), List.of((double) period.incidents()), summary));
    }
    return BarChart.of(bars, window.step(), 1, count -> Numbers.number(Math.round(count)));
  }
}
