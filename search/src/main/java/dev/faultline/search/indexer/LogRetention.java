package dev.faultline.search.indexer;

import co.elastic.clients.elasticsearch._types.query_dsl.Query;
import dev.faultline.search.aggregation.Bucket;
import dev.faultline.search.aggregation.IndexReader;
import dev.faultline.search.aggregation.Where;
import dev.faultline.search.client.Elasticsearch;
import dev.faultline.search.index.Index;
import dev.faultline.search.logs.LogDocuments;
import java.time.Clock;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Deletes each log whole, once the newest of its documents is older than the period. */
public record LogRetention(Elasticsearch elasticsearch, Duration period, Clock clock) {
  /** A sample that is in use is sent again only once a day. The second day is to spare. */
  private static final Duration LONGER_FOR_SAMPLES = Duration.ofDays(2);

  public void sweep() {
    var logs = new IndexReader(elasticsearch, Index.LOGS);
    Query old = Retention.olderThan(period, clock);
    Query ofLogs = Where.not(LogDocuments.SAMPLES);
    logs.forEachPage(
        Where.allOf(ofLogs, old),
        LogDocuments.LOG,
        aged -> {
          Set<String> due = new HashSet<>(aged.stream().map(Bucket::key).toList());
          due.removeAll(
              logs.askEach(LogDocuments.LOG, due, Where.allOf(ofLogs, Where.not(old))).keySet());
          // Without its cover a log is gone, and nobody reads what is left of it.
          for (Query kind : List.of(LogDocuments.COVERS, LogDocuments.PAGES)) {
            Retention.remove(logs, Where.allOf(kind, old, Where.in(LogDocuments.LOG, due)));
          }
        });
    Query unused = Retention.olderThan(period.plus(LONGER_FOR_SAMPLES), clock);
    Retention.remove(logs, Where.allOf(LogDocuments.SAMPLES, unused));
  }
}
