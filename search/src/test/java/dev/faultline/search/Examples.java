package dev.faultline.search;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.faultline.common.Hashes;
import dev.faultline.schemas.Confidence;
import dev.faultline.schemas.FailedTest;
import dev.faultline.schemas.Incident;
import dev.faultline.schemas.Outcome;
import dev.faultline.schemas.Result;
import dev.faultline.schemas.TestResults;
import dev.faultline.schemas.Verdict;
import dev.faultline.schemas.state.StoredLog;
import dev.faultline.search.client.Elasticsearch;
import dev.faultline.search.client.ElasticsearchConnection;
import dev.faultline.search.index.BulkWriter;
import dev.faultline.search.index.Change;
import dev.faultline.search.index.Index;
import dev.faultline.search.index.IndexSetup;
import dev.faultline.search.index.Settlement;
import dev.faultline.search.logs.LogDocuments;
import dev.faultline.testkit.Scratch;
import dev.faultline.testkit.TestServers;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;

/** Verdicts to test with, and a real Elasticsearch to put them in. */
public final class Examples {
  public static final Instant NOON = Instant.parse("2026-03-10T12:00:00Z");

  private static Elasticsearch shared;

  private Examples() {}

  public static Verdict passed(String buildId) {
    Outcome outcome =
        Outcome.newBuilder()
            .setBuildId(buildId)
            .setResult(Result.SUCCESS)
            .setTime(NOON)
            .setHost("ci-1")
            .build();
    return new Verdict(Hashes.id(buildId), 1L, outcome, null);
  }

  public static Verdict failed(String buildId, String category, String line) {
    Verdict verdict = passed(buildId);
    verdict.getOutcome().setResult(Result.FAILURE);
    verdict.setIncident(
        Incident.newBuilder()
            .setTime(NOON)
            .setMessage("It failed.")
            .setCategory(category)
            .setErrorMessage(line)
            .setConfidence(Confidence.LIKELY)
            .setFingerprint(Hashes.id(category, line))
            .build());
    return verdict;
  }

  /** A build in which these tests failed. Each one's group is its name. */
  public static Verdict failedTests(String buildId, String... names) {
    Verdict verdict = failed(buildId, "test_failure", names[0]);
    List<FailedTest> tests =
        Stream.of(names)
            .map(name -> FailedTest.newBuilder().setName(name).setFingerprint(name).build())
            .toList();
    verdict
        .getOutcome()
        .setTests(TestResults.newBuilder().setFailed(names.length).setFailures(tests).build());
    verdict.getIncident().setFingerprint(String.join("+", names));
    verdict.getIncident().setOtherGroups(names.length > 1 ? List.of(names) : List.of());
    return verdict;
  }

  /** Returns the shared node with Faultline's indices, all empty. Don't close it. */
  public static synchronized Elasticsearch emptyIndices() {
    if (shared == null) {
      shared = ElasticsearchConnection.to(TestServers.elasticsearch()).open();
      Scratch.atExit(shared);
    }
    dropIndices(shared);
    IndexSetup.apply(shared);
    return shared;
  }

  public static void dropIndices(Elasticsearch elasticsearch) {
    for (Index index : Index.values()) {
      elasticsearch.send("DELETE", "/" + index.firstIndex() + "?ignore_unavailable=true", null);
    }
  }

  /** Writes the verdicts as the indexer would, and makes them searchable. */
  public static void index(Elasticsearch elasticsearch, Instant ingested, List<Verdict> verdicts) {
    List<Change> changes =
        verdicts.stream().flatMap(verdict -> Change.of(verdict, ingested).stream()).toList();
    assertThat(new BulkWriter(elasticsearch).write(changes))
        .allMatch(settled -> settled.kind() == Settlement.Kind.DONE);
    elasticsearch.send("POST", "/faultline-*/_refresh", null);
  }

  public static void store(Elasticsearch elasticsearch, Instant ingested, List<StoredLog> records) {
    new BulkWriter(elasticsearch)
        .writeAll(records.stream().map(record -> LogDocuments.change(record, ingested)).toList());
    elasticsearch.send("POST", "/faultline-logs/_refresh", null);
  }

  /** Returns the build ids of an index's documents, as they are now. */
  public static List<String> buildIds(Elasticsearch elasticsearch, Index index) {
    elasticsearch.send("POST", "/" + index.alias() + "/_refresh", null);
    JsonNode reply = elasticsearch.send("GET", "/" + index.alias() + "/_search?size=10000", null);
    List<String> ids = new ArrayList<>();
    reply.at("/hits/hits").forEach(hit -> ids.add(hit.at("/_source/build/id").asText("none")));
    return ids;
  }
}
