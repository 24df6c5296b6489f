package dev.faultline.cli.service;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.faultline.cli.InProcess;
import dev.faultline.kafka.KafkaConnection;
import dev.faultline.kafka.Topics;
import dev.faultline.servers.KafkaBroker;
import dev.faultline.servers.Ports;
import dev.faultline.servers.Server;
import dev.faultline.testkit.Faultline;
import dev.faultline.testkit.Scratch;
import dev.faultline.testkit.Standalone;
import dev.faultline.testkit.TestServers;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.common.serialization.ByteArraySerializer;
import org.apache.kafka.common.serialization.StringSerializer;
import org.awaitility.core.ThrowingRunnable;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

/** Runs each service as its own process, set up by one config file, on a broker of their own. */
class OperationsIT {
  private static final HttpClient HTTP = HttpClient.newHttpClient();
  private static final List<String> SERVICES = List.of("agent", "streams", "indexer", "web");
  private static final Map<String, Integer> PORTS = new HashMap<>();
  private static final List<Process> PROCESSES = new ArrayList<>();
  private static Path folder;
  private static Path config;
  private static KafkaConnection kafka;
  private static Server broker;

  @BeforeAll
  static void start() throws IOException {
    folder = Scratch.folder("operations");
    int port = Ports.free();
    kafka = new KafkaConnection(Ports.LOOPBACK + ":" + port);
    broker = new KafkaBroker(TestServers.files(), folder.resolve("kafka"), port).start();
    var text = new StringBuilder();
    text.append(
        "kafka = %s%nelasticsearch = %s%n".formatted(kafka, Standalone.shared().elasticsearch()));
    text.append(
        "spool = %s%nstate-dir = %s%n".formatted(folder.resolve("spool"), folder.resolve("state")));
    text.append("partitions = 2\nweb-port = 0\nhost = operations\n");
    for (String service : SERVICES) {
      PORTS.put(service, Ports.free());
      text.append("[%s]%nmetrics = 127.0.0.1:%d%n".formatted(service, PORTS.get(service)));
    }
    config = Files.writeString(folder.resolve("faultline.conf"), text);
    broker.awaitReady();
    assertThat(run("setup").status()).isZero();
    for (String service : SERVICES) {
      PROCESSES.add(
          command(service)
              .redirectErrorStream(true)
              .redirectOutput(folder.resolve(service + ".log").toFile())
              .start());
    }
    eventually(
        () -> {
          for (String service : SERVICES) {
            assertThat(get(service, "/health").body()).as(service).isEqualTo("ok\n");
          }
        });
  }

  @AfterAll
  static void stop() {
    PROCESSES.forEach(process -> process.destroyForcibly().onExit().join());
    if (broker != null) {
      broker.close();
    }
  }

  @Test
  void countersAddUpDeadLettersAreReplayedAndAnOutageShows() throws Exception {
    String spool = "--spool=" + folder.resolve("spool");
    Faultline.finish(command("run", spool, "--", "sh", "-c", "echo 123456789; false"));
    eventually(
        () -> {
          assertThat(metrics("agent"))
              .containsEntry("agent_read_bytes_total", 10L)
              .containsEntry("agent_shipped_bytes_total", 10L)
              .containsEntry("agent_waiting_bytes", 0L);
          assertThat(metrics("streams").get("streams_verdicts_total")).isPositive();
          Map<String, Long> indexer = metrics("indexer");
          assertThat(indexer.get("indexer_indexed_records_total"))
              .isPositive()
              .isEqualTo(indexer.get("indexer_read_records_total"));
          assertThat(indexer).containsEntry("indexer_lag_records", 0L);
          assertThat(indexer.get("indexer_log_indexed_records_total"))
              .isPositive()
              .isEqualTo(indexer.get("indexer_log_read_records_total"));
          assertThat(indexer).containsEntry("indexer_log_lag_records", 0L);
        });

    sendGarbage(Topics.BUILDS, Topics.HOSTS, Topics.VERDICTS);
    eventually(() -> assertDeadLetters(2, 1));
    eventually(
        () ->
            assertThat(run("dead-letters", "list").out())
                .hasLineCount(3)
                .contains("not a BuildEvent", "not a HostEvent", "not a Verdict"));
    assertThat(run("dead-letters", "replay").out()).isEqualTo("Replayed 3.\n");
    eventually(() -> assertDeadLetters(4, 2));
    eventually(() -> assertThat(run("dead-letters", "list", "--json").out()).hasLineCount(3));
    assertThat(run("dead-letters", "discard").out()).isEqualTo("Discarded 3.\n");
    assertThat(run("dead-letters", "list").out()).startsWith("No dead letters");

    broker.close();
    // Each answer waits for Kafka, so both are asked at once.
    eventually(
        () ->
            assertThat(Stream.of("streams", "indexer").map(s -> ask(s, "/health")).toList())
                .allSatisfy(reply -> assertThat(reply.join().statusCode()).isEqualTo(503)));
    assertThat(metrics("web")).containsEntry("healthy", 1L);
  }

  @Test
  void theWebServersReadyLineNamesThePortThatItTook() {
    eventually(
        () ->
            assertThat(Files.readAllLines(folder.resolve("web.log")))
                .anyMatch(line -> line.matches("ready http://127\\.0\\.0\\.1:[1-9][0-9]*")));
  }

  private static void assertDeadLetters(long ofStreams, long ofIndexer) throws Exception {
    assertThat(metrics("streams")).containsEntry("streams_dead_letters_total", ofStreams);
    assertThat(metrics("indexer")).containsEntry("indexer_dead_letters_total", ofIndexer);
  }

  private static void sendGarbage(String... topics) throws Exception {
    try (var producer =
        new KafkaProducer<>(
            kafka.producerConfig(), new StringSerializer(), new ByteArraySerializer())) {
      for (String topic : topics) {
        producer.send(new ProducerRecord<>(topic, "key", "garbage".getBytes(UTF_8))).get();
      }
    }
  }

  private static Map<String, Long> metrics(String service) throws Exception {
    return get(service, "/metrics")
        .body()
        .lines()
        .filter(line -> line.startsWith("faultline_"))
        .map(line -> line.substring("faultline_".length()).split(" ", 2))
        .collect(Collectors.toMap(pair -> pair[0], pair -> (long) Double.parseDouble(pair[1])));
  }

  private static HttpResponse<String> get(String service, String path) throws Exception {
    return ask(service, path).get();
  }

  private static CompletableFuture<HttpResponse<String>> ask(String service, String path) {
    URI uri = URI.create("http://127.0.0.1:" + PORTS.get(service) + path);
    return HTTP.sendAsync(
        HttpRequest.newBuilder(uri).build(), HttpResponse.BodyHandlers.ofString());
  }

  private static void eventually(ThrowingRunnable check) {
    await()
        .atMost(Duration.ofMinutes(4))
        .pollInterval(Duration.ofMillis(500))
        .ignoreExceptions()
        .untilAsserted(check);
  }

  private static ProcessBuilder command(String... args) {
    ProcessBuilder builder = Faultline.command(args);
    builder.environment().put("FAULTLINE_CONFIG", config.toString());
    builder.environment().put("FAULTLINE_JAVA_OPTIONS", "-XX:TieredStopAtLevel=1");
    return builder;
  }

  private static Faultline.Finished run(String... args) {
    return InProcess.run(Map.of("FAULTLINE_CONFIG", config.toString()), args);
  }
}
