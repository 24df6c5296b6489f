package dev.faultline.search.logs;

import static java.util.Objects.requireNonNull;

import co.elastic.clients.elasticsearch._types.SortOrder;
import co.elastic.clients.elasticsearch._types.query_dsl.Query;
import co.elastic.clients.elasticsearch.core.search.Hit;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.faultline.common.Hashes;
import dev.faultline.schemas.Verdict;
import dev.faultline.schemas.document.Documents;
import dev.faultline.search.aggregation.IndexReader;
import dev.faultline.search.aggregation.Where;
import dev.faultline.search.client.Elasticsearch;
import dev.faultline.search.index.Index;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Joins the stored logs' covers with their builds' verdicts. */
public final class LoggedBuilds {
  private static final int COVERS_AT_ONCE = 32;

  private final Elasticsearch elasticsearch;
  private final IndexReader logs;

  public LoggedBuilds(Elasticsearch elasticsearch) {
    this.elasticsearch = elasticsearch;
    logs = new IndexReader(elasticsearch, Index.LOGS);
  }

  public Optional<LoggedBuild> find(String buildId) {
    return where(Where.is(LogDocuments.LOG, Hashes.id(buildId))).findFirst();
  }

  /** Returns, lazily, those whose verdict was last revised then or later. */
  public Stream<LoggedBuild> since(@Nullable Instant time) {
    return where(Where.between(Index.INGESTED, time, null));
  }

  public long countSince(@Nullable Instant time) {
    return logs.ask(Where.allOf(LogDocuments.COVERS, Where.between(Index.INGESTED, time, null)))
        .count();
  }

  /** Returns when the index was made. No build from before then can be expected in it. */
  public Instant keptFrom() {
    String path = "/" + Index.LOGS.alias() + "/_settings/index.creation_date";
    return Instant.ofEpochMilli(
        elasticsearch.send("GET", path, null).findPath("creation_date").asLong());
  }

  private Stream<LoggedBuild> where(Query condition) {
    return logs.batches(
            Where.allOf(LogDocuments.COVERS, condition),
            COVERS_AT_ONCE,
            request -> request.sort(IndexReader.by("event.id", SortOrder.Asc)))
        .flatMap(this::join);
  }

  private Stream<LoggedBuild> join(List<Hit<ObjectNode>> covers) {
    List<String> ids = covers.stream().map(cover -> requireNonNull(cover.id())).toList();
    Map<String, Verdict> verdicts = new HashMap<>();
    // An incident's document has all that the outcome's has.
    for (Index index : List.of(Index.BUILDS, Index.INCIDENTS)) {
      var found =
          new IndexReader(elasticsearch, index)
              .search(Where.in("_id", ids), all -> all.size(ids.size()).version(true));
      for (Hit<ObjectNode> hit : found.hits().hits()) {
        Verdict verdict = Documents.toVerdict(requireNonNull(hit.source()));
        verdict.setVersion(requireNonNull(hit.version()));
        verdicts.put(verdict.getId(), verdict);
      }
    }
    return covers.stream()
        .filter(cover -> verdicts.containsKey(cover.id()))
        .map(
            cover ->
                new LoggedBuild(
                    requireNonNull(verdicts.get(cover.id())),
                    LogDocuments.record(requireNonNull(cover.source()))));
  }
}
