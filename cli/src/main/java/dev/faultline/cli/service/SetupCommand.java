package dev.faultline.cli.service;

import dev.faultline.cli.options.ElasticsearchOptions;
import dev.faultline.cli.options.KafkaOptions;
import dev.faultline.cli.options.KibanaOptions;
import dev.faultline.common.Numbers;
import dev.faultline.kafka.KafkaConnection;
import dev.faultline.kafka.TopicSetup;
import dev.faultline.kibana.KibanaSetup;
import dev.faultline.kibana.SavedObjects;
import dev.faultline.search.client.Elasticsearch;
import dev.faultline.search.index.IndexSetup;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "setup",
    description = {
      "Create the topics, indices and dashboards that are missing.",
      "Run it before the first start and after each upgrade."
    })
final class SetupCommand implements Callable<Integer> {
  private static final Duration KIBANA_PATIENCE = Duration.ofMinutes(2);
  private static final int MAX_SHARDS = 200;

  @Spec private CommandSpec spec;

  @Option(
      names = "--partitions",
      paramLabel = "N",
      defaultValue = "6",
      description = "Partitions of each new topic (default: ${DEFAULT-VALUE}).")
  private int partitions;

  @Option(
      names = "--replicas",
      paramLabel = "N",
      description = "Copies of each new topic (default: the brokers' own).")
  private @Nullable Integer replicas;

  @Option(
      names = "--shards",
      paramLabel = "N",
      defaultValue = "1",
      description =
          "Shards of a new index of outcomes, incidents or logs (default: ${DEFAULT-VALUE}).")
  private int shards;

  @Mixin private KafkaOptions kafka;
  @Mixin private ElasticsearchOptions elasticsearch;
  @Mixin private KibanaOptions kibana;

  @Override
  public Integer call() throws InterruptedException {
    var topics = new TopicSetup(partitions, replicas);
    Numbers.requireWithin("--shards", shards, 1, MAX_SHARDS);
    KafkaConnection brokers = kafka.connection();
    Optional<KibanaSetup> dashboards =
        kibana.connection().map(to -> new KibanaSetup(to, KIBANA_PATIENCE));
    URI pages = kibana.pages();
    try (Elasticsearch client = elasticsearch.connection().open()) {
      report("Topics", topics.apply(brokers));
      report("Indices", IndexSetup.apply(client, shards));
    }
    if (dashboards.isPresent()) {
      report(dashboards.get().apply(new SavedObjects(pages)));
    }
    return 0;
  }

  private void report(KibanaSetup.Imported imported) {
    spec.commandLine().getOut().println("Dashboards: imported; open " + imported.home());
    if (imported.renamed()) {
      spec.commandLine()
          .getErr()
          .println(
              "Another space has these ids, so the dashboards' links to each other do not work here.");
    }
  }

  private void report(String what, List<String> created) {
    String done = created.isEmpty() ? "up to date" : "created " + String.join(", ", created);
    spec.commandLine().getOut().println(what + ": " + done);
  }
}
