package dev.faultline.bench.pipeline;

import com.fasterxml.jackson.databind.JsonNode;
import dev.faultline.bench.Logs;
import dev.faultline.bench.Measured;
import dev.faultline.bench.Rig;
import dev.faultline.bench.Table;
import dev.faultline.kafka.Backlog;
import dev.faultline.kafka.KafkaConnection;
import dev.faultline.kafka.Topics;
import dev.faultline.schemas.codec.Codec;
import dev.faultline.schemas.state.LogPage;
import dev.faultline.schemas.state.StoredLog;
import dev.faultline.search.client.Elasticsearch;
import dev.faultline.search.client.ElasticsearchConnection;
import dev.faultline.search.index.Index;
import dev.faultline.search.index.IndexSetup;
import dev.faultline.simulation.Fate;
import dev.faultline.testkit.Faultline;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;

/** Has each log fail once, and measures what that leaves in Elasticsearch. */
public final class IndexBenchmark {
  private IndexBenchmark() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    List<byte[]> logs = Logs.in(Path.of(args[0])).each();
    try (var rig = new Rig()) {
      KafkaConnection kafka = rig.kafka();
      String url = rig.elasticsearch();
      try (Elasticsearch elasticsearch = ElasticsearchConnection.to(url).open();
          var topology = new RunningTopology(rig, kafka, Contender.today());
          var wire = new Wire(kafka, Contender.today())) {
        IndexSetup.apply(elasticsearch);
        var fleet = new Fleet(wire, 1, new Plans(logs, 0, 0), plan -> 0);
        for (int i = 0; i < logs.size(); i++) {
          fleet.playWhole(new Plan("job-" + i, logs.get(i), Fate.COMPILE_ERROR));
        }
        wire.flush();
        topology.awaitRight(fleet.started());
        Measured indexer =
            rig.start(
                "indexer",
                Faultline.command("indexer", "--kafka=" + kafka, "--elasticsearch=" + url));
        long pages = pagesIn(kafka);
        while (count(elasticsearch, Index.LOGS) < pages + logs.size()
            || count(elasticsearch, Index.INCIDENTS) < logs.size()) {
          indexer.requireAlive();
          Thread.sleep(500);
        }
        report(elasticsearch, logs);
      }
    }
  }

  private static long pagesIn(KafkaConnection kafka) {
    Codec<StoredLog> codec = Codec.of(StoredLog.class);
    try (var all = new Backlog(kafka, List.of(Topics.LOGS), Map.of())) {
      return all.records()
          .map(record -> codec.decode(record.value()))
          .filter(log -> log.getBody() instanceof LogPage)
          .map(log -> log.getBuildId() + " " + ((LogPage) log.getBody()).getOffset())
          .distinct()
          .count();
    }
  }

  private static long count(Elasticsearch elasticsearch, Index index) {
    return elasticsearch.send("GET", "/" + index.alias() + "/_count", null).path("count").asLong();
  }

  private static void report(Elasticsearch elasticsearch, List<byte[]> logs) {
    long raw = logs.stream().mapToLong(log -> log.length).sum();
    var table =
        new Table(
            "Index | Bytes for each failed build | Against the logs' raw size",
            "`%s` | %,d | %.3f");
    for (Index index : List.of(Index.BUILDS, Index.INCIDENTS, Index.LOGS)) {
      String path = "/" + index.alias();
      for (String step : List.of("_refresh", "_forcemerge?max_num_segments=1", "_refresh")) {
        elasticsearch.send("POST", path + "/" + step, null);
      }
      JsonNode stats = elasticsearch.send("GET", path + "/_stats", null);
      long bytes = stats.at("/_all/primaries/docs/total_size_in_bytes").asLong();
      table.row(index.alias(), bytes / logs.size(), (double) bytes / (double) raw);
    }
  }
}
