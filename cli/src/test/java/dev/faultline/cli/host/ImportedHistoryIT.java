package dev.faultline.cli.host;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.faultline.search.client.Elasticsearch;
import dev.faultline.search.client.ElasticsearchConnection;
import dev.faultline.search.query.IncidentSearch;
import dev.faultline.testkit.Faultline.Finished;
import dev.faultline.testkit.Standalone;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** History that is imported with its facts, as searches and trends then show it. */
final class ImportedHistoryIT {
  private final Standalone servers = Standalone.shared();

  @AutoClose
  private final Elasticsearch elasticsearch =
      ElasticsearchConnection.to(servers.elasticsearch()).open();

  @Test
  void whatIsImportedLastIsStillShownAsFirstSeen(@TempDir Path folder) throws IOException {
    Path log = Files.writeString(folder.resolve("log"), "a.c:1:1: error: unknown type 'of_old'\n");
    Path manifest =
        Files.writeString(
            folder.resolve("runs.csv"),
            """
            Log;Commit;Branch;Host;Started;Ended;Status
            log;bbbbbbb;main;ci-2;14.02.2019 08:00;14.02.2019 08:10;failed
            gone;ddddddd;main;ci-2;;;failed
            log;aaaaaaa;main;ci-1;03.02.2019 08:00;03.02.2019 08:10;2
            """);

    awaitAll(
        servers.run(
            "import",
            "--job=old",
            "--commit=ccccccc",
            "--time=2019-02-20",
            "--exit-code=1",
            log.toString()));
    Finished older = servers.run("import", "--job=old", "--manifest", manifest.toString());
    awaitAll(older);

    assertThat(older.status()).isOne();
    assertThat(older.out()).hasLineCount(2);
    assertThat(older.err())
        .containsSubsequence("reading 2 logs", "runs.csv, row 3: Log 'gone'", "imported 2 builds");
    JsonNode group =
        await()
            .atMost(Sandbox.PATIENCE)
            .until(this::biggestGroup, found -> found.path("incidents").asInt() == 3);
    assertThat(group.at("/first/time").asText()).startsWith("2019-02-03T08:10");
    assertThat(group.at("/first/commit").asText()).isEqualTo("aaaaaaa");
    assertThat(group.at("/first/host").asText()).isEqualTo("ci-1");
    assertThat(group.at("/latest/commit").asText()).isEqualTo("ccccccc");
  }

  private JsonNode biggestGroup() throws IOException {
    Finished trends = servers.run("trends", "--json", "--since=2019-02-01", "--until=2019-03-01");
    return new ObjectMapper().readTree(trends.out()).at("/groups/biggest/0");
  }

  private void awaitAll(Finished imported) {
    var search = new IncidentSearch(elasticsearch);
    for (String line : imported.out().lines().toList()) {
      await()
          .atMost(Sandbox.PATIENCE)
          .until(() -> search.find(line.substring(0, line.indexOf(' '))).isPresent());
    }
  }
}
