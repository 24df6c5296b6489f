package dev.faultline.search.alert;

import static dev.faultline.search.aggregation.Fields.BLAME;
import static dev.faultline.search.aggregation.Fields.BUILD;
import static dev.faultline.search.aggregation.Fields.CATEGORY;
import static dev.faultline.search.aggregation.Fields.FINGERPRINT;
import static dev.faultline.search.aggregation.Fields.HOST;
import static dev.faultline.search.aggregation.Fields.JOB;
import static dev.faultline.search.aggregation.Fields.SIMULATED;
import static dev.faultline.search.aggregation.Fields.TIME;
import static dev.faultline.search.aggregation.Where.allOf;
import static dev.faultline.search.aggregation.Where.not;

import co.elastic.clients.elasticsearch._types.SortOrder;
import co.elastic.clients.elasticsearch._types.query_dsl.Query;
import co.elastic.clients.elasticsearch.core.MgetRequest;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.faultline.common.Hashes;
import dev.faultline.common.UserError;
import dev.faultline.schemas.Categories;
import dev.faultline.schemas.document.Documents;
import dev.faultline.search.aggregation.Agg;
import dev.faultline.search.aggregation.Bucket;
import dev.faultline.search.aggregation.IndexReader;
import dev.faultline.search.aggregation.Membership;
import dev.faultline.search.aggregation.Where;
import dev.faultline.search.alert.Alert.Reason;
import dev.faultline.search.client.Elasticsearch;
import dev.faultline.search.index.Index;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Tells the webhook of each group once. What is due is worked out from the indices each time, so an
 * alert that could not be delivered is simply still due, and a replay makes nothing due again.
 */
public final class Alerts {
  /** An older incident is history, such as a backfill, and no news. */
  private static final Duration NEWS = Duration.ofDays(1);

  private static final int REPEATED_BUILDS = 3;
  private static final String MARKS = Index.ALERTS.alias();
  private static final Query REAL = not(SIMULATED);

  /** An import gives this label to logs whose age it cannot tell. */
  private static final Query HISTORY = Where.is("labels.history", "true");

  private final IndexReader incidents;
  private final Elasticsearch elasticsearch;
  private final Webhook webhook;
  private final Clock clock;
  private @Nullable Alert unmarked;

  /** The incidents that this round's alerts have named. */
  private final Set<String> told = new HashSet<>();

  public Alerts(Elasticsearch elasticsearch, Webhook webhook, Clock clock) {
    this.incidents = new IndexReader(elasticsearch, Index.INCIDENTS);
    this.elasticsearch = elasticsearch;
    this.webhook = webhook;
    this.clock = clock;
  }

  /** Sends what is due, the most urgent kinds first, and stops at the first failure. */
  public void sendDue() {
    markDelivered();
    told.clear();
    Instant now = clock.instant();
    daily(now, Reason.HOST_LOST, Categories.HOST_LOST, HOST);
    daily(now, Reason.STALL, Categories.STALLED, JOB);
    newFingerprints(recent(now));
  }

  private static Query recent(Instant now) {
    Instant since = now.minus(NEWS);
    return allOf(Where.from(since), Where.between(Index.INGESTED, since, null), not(HISTORY));
  }

  /** These need a person each time that they come back, so their groups last one day, in UTC. */
  private void daily(Instant now, Reason reason, String category, String field) {
    Instant today = now.truncatedTo(ChronoUnit.DAYS);
    for (Instant day : List.of(today.minus(NEWS), today)) {
      Query onThatDay = day.equals(today) ? Where.from(today) : Where.before(today);
      Query where = allOf(REAL, recent(now), onThatDay, Where.is(CATEGORY, category));
      Function<Bucket, String> id = group -> idOf(category + " " + day, group);
      incidents.forEachPage(
          where,
          field,
          page ->
              unsent(page, id)
                  .forEach(group -> raise(id.apply(group), reason, where, field, group)));
    }
  }

  private void newFingerprints(Query recent) {
    Query daily = Where.in(CATEGORY, List.of(Categories.STALLED, Categories.HOST_LOST));
    Query news = allOf(REAL, recent, not(daily));
    incidents.forEachPage(
        allOf(news, Membership.LISTED),
        FINGERPRINT,
        page -> judge(unsent(page, Alerts::fingerprintId), recent));
    incidents.forEachPage(
        allOf(news, Where.has(Membership.OTHERS)),
        Membership.OTHERS,
        page -> judge(unsent(page, Alerts::fingerprintId), recent));
  }

  /** Looks at the whole history of these fingerprints. */
  private void judge(List<Bucket> groups, Query recent) {
    List<String> fingerprints = groups.stream().map(Bucket::key).toList();
    Agg blamed = Agg.filter("infrastructure", Where.is(BLAME, "infrastructure"));
    Agg builds = Agg.filter("builds", Where.has(BUILD));
    Agg earlier = Agg.filter("earlier", not(recent)).with(blamed, builds);
    for (Bucket group :
        Membership.askEach(incidents, fingerprints, REAL, blamed, builds, earlier).values()) {
      // One that called for an alert before the last day is not new, alerted or not.
      if (reason(group.filter("earlier")).isEmpty()) {
        reason(group).ifPresent(why -> raise(fingerprintId(group), why, REAL, FINGERPRINT, group));
      }
    }
  }

  private static Optional<Reason> reason(Bucket group) {
    if (group.filter("infrastructure").count() > 0) {
      return Optional.of(Reason.INFRASTRUCTURE);
    }
    boolean repeated = group.filter("builds").count() >= REPEATED_BUILDS;
    return repeated ? Optional.of(Reason.REPEATED) : Optional.empty();
  }

  /** Returns the groups that have no mark. It reads by id, so it needs no refresh. */
  private List<Bucket> unsent(List<Bucket> groups, Function<Bucket, String> id) {
    if (groups.isEmpty()) {
      return groups;
    }
    List<String> ids = groups.stream().map(id).toList();
    var request = MgetRequest.of(get -> get.index(MARKS).ids(ids).source(it -> it.fetch(false)));
    Set<String> done = new HashSet<>();
    for (var mark : elasticsearch.call(client -> client.mget(request, ObjectNode.class)).docs()) {
      if (mark.isFailure()) {
        throw new UserError(
            "cannot tell which alerts were sent: " + mark.failure().error().reason());
      } else if (mark.result().found()) {
        done.add(mark.result().id());
      }
    }
    return groups.stream().filter(group -> !done.contains(id.apply(group))).toList();
  }

  /** Does nothing if all the group's incidents have been withdrawn meanwhile. */
  private void raise(String id, Reason reason, Query where, String field, Bucket group) {
    String value = group.keyIfAny();
    boolean grouped = field.equals(FINGERPRINT);
    Query members =
        value == null
            ? not(Where.has(field))
            : grouped ? Membership.in(value) : Where.is(field, value);
    for (JsonNode latest :
        incidents.list(allOf(where, members), TIME, SortOrder.Desc, 1).documents()) {
      var alert =
          new Alert(id, reason, group.count(), Documents.toVerdict(latest), grouped ? value : null);
      // Thirty tests that break together are thirty groups, but one piece of news.
      if (!grouped || !told.contains(alert.latest().getId())) {
        webhook.post(alert.toJson(), clock);
        told.add(alert.latest().getId());
      }
      // Kept until it is stored, or an index that can be read but not written, as on a full disk,
      // would repeat the alert at every attempt.
      unmarked = alert;
      markDelivered();
    }
  }

  /** A mark remembers a delivery across restarts, replays and indexers. */
  private void markDelivered() {
    if (unmarked != null) {
      String id = unmarked.id();
      ObjectNode mark = JsonNodeFactory.instance.objectNode();
      mark.put("message", unmarked.reason() + " " + unmarked.latest().getId());
      mark.putObject("event").put("id", id).put("ingested", clock.instant().toString());
      elasticsearch.call(
          client -> client.index(put -> put.index(MARKS).id(id).requireAlias(true).document(mark)));
      unmarked = null;
    }
  }

  private static String fingerprintId(Bucket group) {
    return idOf("fingerprint", group);
  }

  /** The index of sent alerts has these ids, so a change here would repeat a day's alerts. */
  private static String idOf(String kind, Bucket group) {
    return Hashes.id(kind, group.key());
  }
}
