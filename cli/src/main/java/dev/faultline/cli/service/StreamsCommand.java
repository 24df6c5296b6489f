package dev.faultline.cli.service;

import dev.faultline.cli.monitor.Metric;
import dev.faultline.cli.monitor.MetricsOptions;
import dev.faultline.cli.monitor.Status;
import dev.faultline.cli.options.KafkaOptions;
import dev.faultline.cli.options.RulesOptions;
import dev.faultline.cli.options.StateFolders;
import dev.faultline.common.UserError;
import dev.faultline.diagnosis.rules.RuleSet;
import dev.faultline.kafka.GroupProgress;
import dev.faultline.kafka.Topics;
import dev.faultline.streams.Retirement;
import dev.faultline.streams.StreamsService;
import dev.faultline.streams.StreamsSettings;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "streams", description = "Turn builds' and hosts' events into verdicts.")
final class StreamsCommand implements Callable<Integer> {
  private static final Logger LOG = LoggerFactory.getLogger(StreamsCommand.class);

  @Mixin private KafkaOptions kafka;
  @Mixin private RulesOptions rules;
  @Mixin private MetricsOptions metrics;

  @Option(
      names = "--state-dir",
      paramLabel = "DIR",
      description =
          "Where this instance keeps its stores (default: ~/.local/state/faultline/streams).")
  private @Nullable Path stateFolder;

  @Option(
      names = "--threads",
      paramLabel = "N",
      defaultValue = "1",
      description = "How many partitions to work on at once (default: ${DEFAULT-VALUE}).")
  private int threads;

  @Option(
      names = "--host-timeout",
      paramLabel = "DURATION",
      defaultValue = StreamsSettings.DEFAULT_HOST_TIMEOUT_MINUTES + "m",
      description = "The silence after which a host's builds are lost (default: ${DEFAULT-VALUE}).")
  private Duration hostTimeout;

  @Option(
      names = "--application-id",
      paramLabel = "ID",
      defaultValue = StreamsSettings.DEFAULT_APPLICATION_ID,
      description =
          "Instances with the same id share the work. A new id reads all that Kafka holds again"
              + " (default: ${DEFAULT-VALUE}).")
  private String applicationId;

  @Option(
      names = "--replaces",
      paramLabel = "ID",
      description = "The stopped application whose group, internal topics and stores to delete.")
  private @Nullable String replaced;

  @Override
  public Integer call() throws InterruptedException {
    Path state = stateFolder == null ? StateFolders.of("streams") : stateFolder;
    var settings = new StreamsSettings(applicationId, state, threads, hostTimeout);
    RuleSet loaded = rules.load();
    if (replaced != null) {
      retire(replaced, settings);
    }
    try (StreamsService service = new StreamsService(kafka.connection(), loaded, settings);
        var progress = new GroupProgress(kafka.connection(), applicationId, Topics.INPUTS)) {
      metrics.serve(() -> status(service).withLags(Map.of(Metric.STREAMS_LAG_RECORDS, progress)));
      Runtime.getRuntime().addShutdownHook(new Thread(service::close));
      service.awaitRunning();
      LOG.info("The topology is running");
      service.awaitStop();
    }
    return 0;
  }

  private void retire(String id, StreamsSettings next) throws InterruptedException {
    if (id.equals(next.applicationId())) {
      // Other machines would go on with their stale stores.
      throw UserError.usage("--replaces needs a new --application-id, such as " + id + "-2");
    }
    if (new Retirement(kafka.connection()).retire(id, next)) {
      LOG.info("Deleted the group, internal topics and stores of {}", id);
    } else {
      LOG.info("Kafka holds nothing of {}", id);
    }
  }

  private static Status status(StreamsService service) {
    long dead = service.counters().deadLettered();
    long read = service.counters().read();
    return new Status(
        service.problem(),
        List.of(
            Metric.STREAMS_READ_RECORDS.of(read),
            Metric.STREAMS_USED_RECORDS.of(Math.max(0, read - dead)),
            Metric.STREAMS_DEAD_LETTERS.of(dead),
            Metric.STREAMS_VERDICTS.of(service.counters().verdicts())));
  }
}
