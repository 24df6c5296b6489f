package dev.faultline.cli.service;

import static dev.faultline.cli.service.SecuredServers.ADMIN;
import static dev.faultline.cli.service.SecuredServers.ADMIN_PASSWORD;
import static dev.faultline.cli.service.SecuredServers.PASSWORD;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import dev.faultline.cli.InProcess;
import dev.faultline.kafka.KafkaConnection;
import dev.faultline.kafka.KafkaSecurity;
import dev.faultline.search.client.Elasticsearch;
import dev.faultline.search.client.ElasticsearchConnection;
import dev.faultline.search.client.Logins;
import dev.faultline.testkit.Faultline;
import dev.faultline.testkit.Faultline.Finished;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.admin.ScramCredentialInfo;
import org.apache.kafka.clients.admin.ScramMechanism;
import org.apache.kafka.clients.admin.UserScramCredentialUpsertion;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(600)
class SecuredClustersIT {
  private static final Duration PATIENCE = Duration.ofMinutes(3);

  @TempDir static Path folder;
  private static SecuredServers servers;

  private final List<Process> services = new ArrayList<>();

  @BeforeAll
  static void startAndSetUp() throws Exception {
    servers = new SecuredServers(folder);
    var plain =
        new KafkaSecurity(Map.of())
            .withLogin("plain", ADMIN, ADMIN_PASSWORD)
            .withTls(servers.authority);
    try (Admin admin = new KafkaConnection(servers.broker.address(), plain.properties()).admin()) {
      var scram = new ScramCredentialInfo(ScramMechanism.SCRAM_SHA_512, 4096);
      var user = new UserScramCredentialUpsertion("faultline", scram, PASSWORD);
      admin.alterUserScramCredentials(List.of(user)).all().get();
    }
    Files.writeString(folder.resolve("password"), PASSWORD + "\r\n");
    Files.writeString(folder.resolve("wrong"), "wrong-s3cret\n");
    Files.writeString(folder.resolve("build.log"), "a.c:1:1: error: unknown type name 'hush'\n");
    await()
        .atMost(PATIENCE)
        .untilAsserted(() -> assertThat(call("setup --partitions 1", "").err()).isEmpty());
  }

  @AfterEach
  void stopServices() {
    services.forEach(Process::destroyForcibly);
  }

  @AfterAll
  static void stop() {
    servers.close();
  }

  @Test
  void theWholePipelineWorksWithTheDocumentedRolesAndPrintsNoSecret() throws IOException {
    Path streams = startService("streams --state-dir @state", Map.of());
    Path indexer =
        startService(
            "indexer",
            Map.of(
                "FAULTLINE_ELASTICSEARCH_USER", "faultline_indexer",
                "FAULTLINE_ELASTICSEARCH_PASSWORD_FILE", "",
                "FAULTLINE_ELASTICSEARCH_PASSWORD", PASSWORD,
                "FAULTLINE_KAFKA_PASSWORD_FILE", "",
                "FAULTLINE_KAFKA_PASSWORD", PASSWORD));

    assertThat(call("import @build.log", "").err()).isEmpty();

    String search = "search hush --elasticsearch-user faultline_reader";
    await().atMost(PATIENCE).until(() -> call(search, "").out().contains("1 incident."));
    String inLogs = search + " --in-logs";
    await().atMost(PATIENCE).until(() -> call(inLogs, "").out().contains("1 incident."));
    assertThat(Files.readString(streams) + Files.readString(indexer))
        .doesNotContain("3cret", "WARN");
  }

  @Test
  void anApiKeyServesInPlaceOfAPassword() throws IOException {
    var admin =
        ElasticsearchConnection.to(servers.node.url())
            .trusting(servers.authority)
            .loggingIn(Logins.basic(ADMIN, ADMIN_PASSWORD));
    try (Elasticsearch elasticsearch = admin.open()) {
      var request = JsonNodeFactory.instance.objectNode().put("name", "test");
      String key =
          elasticsearch.send("POST", "/_security/api_key", request).get("encoded").asText();
      Files.writeString(folder.resolve("key"), key + "\n");
    }

    assertThat(
            call("search absent --elasticsearch-api-key-file @key", "ELASTICSEARCH_(USER|PASS).*"))
        .isEqualTo(new Finished(0, "No incidents.\n", ""));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '#',
      textBlock =
          """
          setup --kafka-password-file @wrong                      #                            # refused the login
          streams --state-dir @other --kafka-password-file @wrong #                            # refused the login
          indexer --kafka-password-file @wrong                    #                            # refused the login
          import @build.log --kafka-password-file @wrong          #                            # refused the login
          setup --kafka-sasl-mechanism SCRAM-SHA-256              #                            # --kafka-sasl-mechanism
          setup --kafka-tls                                       # KAFKA_CA                   # --kafka-ca
          setup --kafka-ca @wrong                                 #                            # --kafka-ca
          setup --elasticsearch-password-file @wrong              #                            # refused the login
          indexer --elasticsearch-password-file @wrong            #                            # refused the login
          search --elasticsearch-password-file @wrong             #                            # refused the login
          show x --elasticsearch-password-file @wrong             #                            # refused the login
          search --elasticsearch-api-key-file @wrong              # ELASTICSEARCH_(USER|PASS).* # refused the login
          search                                                  # ELASTICSEARCH_(USER|PASS).* # needs a login
          search                                                  # ELASTICSEARCH_CA           # --elasticsearch-ca
          search --elasticsearch-ca @wrong                        #                            # --elasticsearch-ca
          setup --elasticsearch-user faultline_reader             #                            # privileges
          """)
  void aWrongCredentialGetsOneClearLine(String command, String unset, String expected) {
    Finished refused = call(command, unset == null ? "" : unset);

    assertThat(refused.status()).isEqualTo(1);
    assertThat(refused.err())
        .hasLineCount(1)
        .contains(expected)
        .doesNotContain("3cret", "Exception");
  }

  @Test
  void aMalformedJaasLineIsNotQuoted() throws IOException {
    Files.write(
        folder.resolve("client.properties"),
        List.of(
            "security.protocol=SASL_SSL", "sasl.jaas.config=Module required password=a s3cret;"));

    assertThat(call("setup --kafka-properties @client.properties", "KAFKA_(USER|PASS).*").err())
        .contains("sasl.jaas.config")
        .doesNotContain("3cret");
  }

  @Test
  void anAgentWithAWrongPasswordSaysSoAndKeepsItsSpool() throws IOException {
    Path log = startService("agent --spool @spool --kafka-password-file @wrong", Map.of());

    await().atMost(PATIENCE).until(() -> Files.readString(log).contains("refused the login"));
    assertThat(Files.readString(log)).containsOnlyOnce("refused").doesNotContain("3cret", "\tat ");
    assertThat(services).allMatch(Process::isAlive);
  }

  private Path startService(String command, Map<String, String> variables) throws IOException {
    Path log = Files.createTempFile(folder, "service", ".log");
    ProcessBuilder builder = Faultline.command(arguments(command));
    builder.environment().putAll(environment());
    builder.environment().putAll(variables);
    builder.environment().put("FAULTLINE_JAVA_OPTIONS", "-XX:TieredStopAtLevel=1");
    services.add(builder.redirectErrorStream(true).redirectOutput(log.toFile()).start());
    return log;
  }

  /** Runs a command in this JVM, without the variables whose names match {@code unset}. */
  private static Finished call(String command, String unset) {
    Map<String, String> environment = environment();
    environment.keySet().removeIf(name -> name.matches("FAULTLINE_" + unset));
    return InProcess.run(environment, arguments(command));
  }

  /** A word that starts with @ is a file in the test's folder. */
  private static String[] arguments(String command) {
    return List.of(command.split(" ")).stream()
        .map(word -> word.startsWith("@") ? folder.resolve(word.substring(1)).toString() : word)
        .toArray(String[]::new);
  }

  private static Map<String, String> environment() {
    Map<String, String> environment = new HashMap<>();
    environment.put("FAULTLINE_KAFKA", servers.broker.address());
    environment.put("FAULTLINE_KAFKA_USER", "faultline");
    environment.put("FAULTLINE_ELASTICSEARCH", servers.node.url());
    environment.put("FAULTLINE_ELASTICSEARCH_USER", "faultline_setup");
    for (String server : List.of("FAULTLINE_KAFKA", "FAULTLINE_ELASTICSEARCH")) {
      environment.put(server + "_CA", servers.authority.toString());
      environment.put(server + "_PASSWORD_FILE", folder.resolve("password").toString());
    }
    return environment;
  }
}
