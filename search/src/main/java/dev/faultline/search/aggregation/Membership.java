package dev.faultline.search.aggregation;

import co.elastic.clients.elasticsearch._types.query_dsl.Query;
import dev.faultline.common.Hashes;
import dev.faultline.schemas.Categories;
import dev.faultline.schemas.FailedTest;
import dev.faultline.schemas.Incident;
import dev.faultline.schemas.TestResults;
import dev.faultline.schemas.Verdict;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Which groups an incident is in: that of its fingerprint, and each of its failed tests'. The
 * fingerprint of several tests together finds its incidents, but is not listed beside theirs.
 */
public final class Membership {
  public static final String OTHERS = "incident.other_groups";

  /** The incidents whose own fingerprint is a group to list. */
  public static final Query LISTED =
      Where.not(Where.allOf(Where.is(Fields.CATEGORY, Categories.TEST_FAILURE), Where.has(OTHERS)));

  private Membership() {}

  public static Query in(String group) {
    return Where.anyOf(Where.is(Fields.FINGERPRINT, group), Where.is(OTHERS, group));
  }

  /** Finds the largest groups, which {@link #largest(Bucket, int)} then reads. */
  public static Agg largest(int size) {
    return Agg.filter("groups", Where.allOf())
        .with(
            Agg.filter("own", LISTED).with(Agg.terms("groups", Fields.FINGERPRINT, size)),
            Agg.terms("others", OTHERS, size));
  }

  public static List<Count> largest(Bucket incidents, int size) {
    Bucket groups = incidents.filter("groups");
    Map<String, Long> counts = new TreeMap<>();
    Stream.concat(
            groups.filter("own").buckets("groups").stream(), groups.buckets("others").stream())
        .forEach(group -> counts.merge(group.key(), group.count(), Long::sum));
    return counts.entrySet().stream()
        .sorted(Map.Entry.<String, Long>comparingByValue().reversed())
        .limit(size)
        .map(group -> new Count(group.getKey(), group.getValue()))
        .toList();
  }

  /** Aggregates each of these groups apart, for those that occur. */
  public static Map<String, Bucket> askEach(
      IndexReader incidents, Collection<String> groups, Query where, Agg... aggregations) {
    Map<String, Bucket> each = incidents.askEach(Fields.FINGERPRINT, groups, where, aggregations);
    if (groups.isEmpty()) {
      return each;
    }
    Query others = Where.allOf(where, Where.in(OTHERS, groups));
    List<String> inBoth = new ArrayList<>();
    for (Bucket group :
        incidents
            .ask(others, Agg.each("each", OTHERS, groups).with(aggregations))
            .buckets("each")) {
      if (each.put(group.key(), group) != null) {
        inBoth.add(group.key());
      }
    }
    if (!inBoth.isEmpty()) {
      // Not every text can name an aggregation.
      Agg[] filters =
          inBoth.stream()
              .map(key -> Agg.filter(Hashes.id(key), in(key)).with(aggregations))
              .toArray(Agg[]::new);
      Query members = Where.anyOf(Where.in(Fields.FINGERPRINT, inBoth), Where.in(OTHERS, inBoth));
      Bucket all = incidents.ask(Where.allOf(where, members), filters);
      for (String key : inBoth) {
        Bucket group = all.filter(Hashes.id(key));
        each.put(key, new Bucket(key, group.count(), group.results()));
      }
    }
    return each;
  }

  /** Returns the failed test whose group this is, if the build has other failures too. */
  public static Optional<FailedTest> testOf(Verdict verdict, String group) {
    TestResults tests = verdict.getOutcome().getTests();
    Incident incident = verdict.getIncident();
    return tests == null || incident == null || incident.getOtherGroups().isEmpty()
        ? Optional.empty()
        : tests.getFailures().stream()
            .filter(test -> group.equals(test.getFingerprint()))
            .findFirst();
  }
}
