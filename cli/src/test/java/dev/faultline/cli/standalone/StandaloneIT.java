package dev.faultline.cli.standalone;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.faultline.servers.Ports;
import dev.faultline.simulation.Build;
import dev.faultline.simulation.Fleet;
import dev.faultline.simulation.Host;
import dev.faultline.testkit.Faultline;
import dev.faultline.testkit.Faultline.Finished;
import dev.faultline.testkit.Standalone;
import java.io.IOException;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse.BodyHandlers;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class StandaloneIT {
  private static final Duration PATIENCE = Duration.ofMinutes(2);

  /** Only its owner may enter it, as with /root. */
  @TempDir Path closed;

  @Test
  void theDemosDataSurvivesAndNeitherSignalLeavesAProcess() throws Exception {
    try (var standalone = new Standalone(Files.createDirectory(closed.resolve("a b, c's")))) {
      Process demo = standalone.start("demo");
      assertThat(standalone.output()).contains("done with Kafka", "show example-oom");
      assertThat(standalone.output()).doesNotContain("WARN", "Exception");
      String shown = page(standalone, "/api/incidents/example-oom");
      assertThat(shown).contains("out_of_memory", "cc1plus");
      assertThePagesShowLogsAndWhatIsNew(standalone);
      assertTrendsFindWhatWasPlanted(standalone);

      List<ProcessHandle> children = demo.descendants().toList();
      assertThat(children).hasSizeGreaterThanOrEqualTo(2);
      demo.destroy();
      demo.waitFor();
      assertThat(children).noneMatch(StandaloneIT::runs);

      Process again = standalone.start("standalone");
      assertThat(page(standalone, "/api/incidents/example-oom")).isEqualTo(shown);
      standalone.run("run", "--build-id", "after-restart", "--", "sh", "-c", "echo x >/dev/full");
      await()
          .atMost(PATIENCE)
          .until(() -> page(standalone, "/search?q=after-restart").contains("1 incident"));

      List<ProcessHandle> orphans = again.descendants().toList();
      again.destroyForcibly();
      await().atMost(PATIENCE).until(() -> orphans.stream().noneMatch(StandaloneIT::runs));
    }
  }

  @Test
  void aTakenPortIsNamedWithItsFlag() throws IOException {
    try (var socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
      Finished refused = start(closed, socket.getLocalPort());

      assertThat(refused.status()).isEqualTo(1);
      assertThat(refused.err())
          .hasLineCount(1)
          .contains("port " + socket.getLocalPort() + " is taken", "--elasticsearch-port");
    }
  }

  @Test
  void aFolderInUseIsRefused() throws IOException {
    try (DataFolder taken = DataFolder.take(closed.resolve("data"))) {
      Finished refused = start(taken.root(), Ports.free());

      assertThat(refused.status()).isEqualTo(1);
      assertThat(refused.err()).hasLineCount(1).contains("another Faultline is running", "--data");
    }
  }

  private static void assertThePagesShowLogsAndWhatIsNew(Standalone demo) {
    assertThat(page(demo, "/incidents/example-api-noise"))
        .contains("Since the last green run", "5d1c0a7e93", "example-api-green");
    await()
        .atMost(PATIENCE)
        .untilAsserted(
            () ->
                assertThat(page(demo, "/logs/example-api-noise?new=true&only=true"))
                    .contains("orders.region needs a default")
                    .doesNotContain("Connection refused"));
  }

  private static String page(Standalone standalone, String path) {
    HttpRequest request = HttpRequest.newBuilder(URI.create(standalone.web() + path)).build();
    return HttpClient.newHttpClient().sendAsync(request, BodyHandlers.ofString()).join().body();
  }

  private static void assertTrendsFindWhatWasPlanted(Standalone demo) throws IOException {
    Instant end =
        Instant.parse(Files.readString(demo.data().resolve(SimulatedFleet.END_FILE)).strip());
    JsonNode report = new ObjectMapper().readTree(demo.run("trends", "--json").out());

    List<Build> builds = Fleet.simulate(SimulatedFleet.SEED, end).builds();
    assertThat(report.at("/overview/failed").asLong())
        .as("those of the fleet, and nine examples")
        .isEqualTo(builds.stream().filter(build -> build.fate().fails()).count() + 9);
    assertThat(report.at("/suspects/hosts"))
        .map(host -> host.path("name").asText())
        .containsExactly(Host.BAD.name());
    assertThat(report.at("/suspects/commits")).hasSize(1);
    assertThat(report.at("/memory/source_files/0/name").asText()).isEqualTo(Fleet.GROWING_FILE);
    assertThat(report.at("/live/stalls").findValuesAsText("host"))
        .containsExactly(Host.STALLED.name());
    assertThat(demo.run("trends").out())
        .contains("Host sim-17 failed", Fleet.GROWING_FILE, "Partly blind: sim-22");
  }

  private Finished start(Path data, int elasticsearchPort) {
    return Faultline.run(
        "standalone",
        "--data=" + data,
        "--spool=" + closed.resolve("spool"),
        "--kafka-port=" + Ports.free(),
        "--elasticsearch-port=" + elasticsearchPort,
        "--web-port=" + Ports.free());
  }

  /** A zombie, which a container's first process may never reap, has no command. */
  private static boolean runs(ProcessHandle process) {
    return process.isAlive() && process.info().command().isPresent();
  }
}
