package dev.faultline.search.trends;

import static dev.faultline.search.aggregation.Fields.CATEGORY;
import static dev.faultline.search.aggregation.Fields.COMMIT;
import static dev.faultline.search.aggregation.Fields.DURATION;
import static dev.faultline.search.aggregation.Fields.ENDED;
import static dev.faultline.search.aggregation.Fields.FAILED;
import static dev.faultline.search.aggregation.Fields.FINGERPRINT;
import static dev.faultline.search.aggregation.Fields.HOST;
import static dev.faultline.search.aggregation.Fields.JOB;
import static dev.faultline.search.aggregation.Where.allOf;
import static java.util.Objects.requireNonNull;

import co.elastic.clients.elasticsearch._types.SortOrder;
import co.elastic.clients.elasticsearch._types.query_dsl.Query;
import dev.faultline.schemas.Categories;
import dev.faultline.schemas.FailedTest;
import dev.faultline.schemas.Incident;
import dev.faultline.schemas.Outcome;
import dev.faultline.schemas.Verdict;
import dev.faultline.search.aggregation.Agg;
import dev.faultline.search.aggregation.Bucket;
import dev.faultline.search.aggregation.Count;
import dev.faultline.search.aggregation.IndexReader;
import dev.faultline.search.aggregation.Membership;
import dev.faultline.search.aggregation.Where;
import dev.faultline.search.trends.Group.Detail.Period;
import dev.faultline.search.trends.Group.Sighting;
import dev.faultline.search.trends.chance.Binomial;
import dev.faultline.search.trends.chance.Excess;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** Picks the groups worth listing by their counts, and then reads only those in full. */
record GroupsQuery(IndexReader builds, IndexReader incidents, Window window, int rows) {
  /** How many of the largest recent groups are looked at for being new or rising. */
  private static final int MAX_RECENT = 2000;

  private record Movers(List<String> fresh, List<String> rising) {}

  Groups lists() {
    Bucket all =
        incidents.ask(
            window.where(),
            Membership.largest(rows),
            Agg.filter("unknown", Where.is(CATEGORY, Categories.UNKNOWN))
                .with(Membership.largest(rows)),
            Agg.filter("recent", window.recent())
                .with(Membership.largest(MAX_RECENT), Agg.distinct("tested", FINGERPRINT)));
    List<String> biggest = keys(Membership.largest(all, rows));
    List<String> unknown = keys(Membership.largest(all.filter("unknown"), rows));
    Movers movers = movers(all.filter("recent"));
    Map<String, Group> groups =
        describe(
            Stream.of(biggest, unknown, movers.fresh, movers.rising)
                .flatMap(List::stream)
                .distinct()
                .toList());
    return new Groups(
        window.recentSince(),
        pick(biggest, groups),
        pick(movers.fresh, groups),
        pick(movers.rising, groups),
        pick(unknown, groups),
        all.filter("unknown").count());
  }

  Optional<Group.Detail> detail(String fingerprint) {
    return Optional.ofNullable(describe(List.of(fingerprint)).get(fingerprint)).map(this::spread);
  }

  private Group.Detail spread(Group group) {
    Bucket all =
        incidents.ask(
            allOf(window.where(), Membership.in(group.fingerprint())),
            window.periods("periods"),
            Agg.terms("hosts", HOST, rows),
            Agg.terms("jobs", JOB, rows),
            Agg.terms("commits", COMMIT, rows));
    List<Period> periods = all.map("periods", b -> new Period(b.start(), b.count()));
    return new Group.Detail(
        group, periods, all.counts("hosts"), all.counts("jobs"), all.counts("commits"));
  }

  private Movers movers(Bucket lately) {

    List<Count> recent = Membership.largest(lately, MAX_RECENT);
    Query old = Where.before(window.recentSince());
    Agg within = Agg.filter("within", Where.from(window.since()));
    Map<String, Bucket> earlier = Membership.askEach(incidents, keys(recent), old, within);
    double share = recentShareOfBuilds();
    long tested = Math.max(lately.number("tested"), recent.size());
    var movers = new Movers(new ArrayList<>(), new ArrayList<>());
    for (Count group : recent) {
      Bucket before = earlier.get(group.name());
      if (before == null) {
        movers.fresh.add(group.name());
      } else if (rises(before.filter("within").count(), group.count(), share, tested)) {
        movers.rising.add(group.name());
      }
    }
    return new Movers(
        movers.fresh.stream().limit(rows).toList(), movers.rising.stream().limit(rows).toList());
  }

  /** At a steady rate per build, a group's incidents are recent as often as the builds are. */
  private static boolean rises(long before, long lately, double share, long tested) {
    long all = before + lately;
    double expected = (double) before * share / (1 - share);
    double tail = Binomial.logTail(all, (double) all * share, lately);
    return share > 0 && share < 1 && new Excess(all, lately, expected, tail).convinces(tested);
  }

  private double recentShareOfBuilds() {
    long all = builds.ask(allOf(window.where(), ENDED)).count();
    return all == 0 ? 0 : (double) builds.ask(allOf(window.recent(), ENDED)).count() / (double) all;
  }

  private Map<String, Group> describe(Collection<String> fingerprints) {
    Agg within =
        Agg.filter("within", window.where())
            .with(
                Agg.distinct("hosts", HOST),
                Agg.filter("recent", window.recent()),
                Agg.filter("failed", FAILED).with(Agg.sum("hours", DURATION)));
    Agg[] facts = {Agg.first("first", SortOrder.Asc), Agg.first("latest", SortOrder.Desc), within};
    Map<String, Group> groups = new HashMap<>();
    Membership.askEach(incidents, fingerprints, Where.before(window.until()), facts)
        .forEach((fingerprint, history) -> groups.put(fingerprint, group(history)));
    return groups;
  }

  private static Group group(Bucket bucket) {
    Verdict latest = bucket.verdict("latest");
    Incident incident = requireNonNull(latest.getIncident());
    Bucket within = bucket.filter("within");
    Optional<FailedTest> test = Membership.testOf(latest, bucket.key());
    return new Group(
        bucket.key(),
        test.isPresent() ? Categories.TEST_FAILURE : incident.getCategory(),
        incident.getBlame(),
        test.map(one -> "Test failed: " + one.getName()).orElse(incident.getMessage()),
        test.isPresent() ? test.get().getMessage() : incident.getErrorMessage(),
        within.count(),
        within.filter("recent").count(),
        within.number("hosts"),
        within.filter("failed").hours("hours"),
        sighting(bucket.verdict("first")),
        sighting(latest));
  }

  private static Sighting sighting(Verdict verdict) {
    Outcome outcome = verdict.getOutcome();
    Instant time = requireNonNull(outcome.getTime());
    String commit = outcome.getCi() == null ? null : outcome.getCi().getCommit();
    return new Sighting(verdict.getId(), time, outcome.getHost(), outcome.getJob(), commit);
  }

  /** A group can be withdrawn between the two queries. */
  private static List<Group> pick(List<String> fingerprints, Map<String, Group> groups) {
    return fingerprints.stream().flatMap(name -> Stream.ofNullable(groups.get(name))).toList();
  }

  private static List<String> keys(List<Count> groups) {
    return groups.stream().map(Count::name).toList();
  }
}
