package dev.faultline.bench.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.faultline.bench.Measured;
import dev.faultline.bench.Rig;
import dev.faultline.kafka.Backlog;
import dev.faultline.kafka.GroupProgress;
import dev.faultline.kafka.KafkaConnection;
import dev.faultline.kafka.Topics;
import dev.faultline.schemas.Verdict;
import dev.faultline.schemas.codec.Codec;
import dev.faultline.streams.StreamsSettings;
import dev.faultline.testkit.Faultline;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Supplier;

/** A {@code faultline streams} process with its defaults, and the verdicts that it has given. */
final class RunningTopology implements AutoCloseable {
  private static final Duration PATIENCE = Duration.ofMinutes(10);
  private static final Duration LAST_COMMITS = Duration.ofSeconds(30);
  private static final Codec<Verdict> VERDICTS = Codec.of(Verdict.class);

  final Path stateFolder;
  final Measured process;

  private final Contender contender;
  private final GroupProgress progress;
  private final Backlog tap;
  private final Map<String, Verdict> verdicts = new HashMap<>();

  RunningTopology(Rig rig, KafkaConnection kafka, Contender contender) throws IOException {
    this.contender = contender;
    stateFolder = rig.folder("state");
    ProcessBuilder command =
        contender.command("streams", "--kafka=" + kafka, "--state-dir=" + stateFolder);
    // For a profiler's flags, say.
    Optional.ofNullable(System.getenv("STREAMS_JAVA_OPTIONS"))
        .ifPresent(flags -> command.environment().put("FAULTLINE_JAVA_OPTIONS", flags));
    process = rig.start("streams", command);
    progress = new GroupProgress(kafka, StreamsSettings.DEFAULT_APPLICATION_ID, Topics.INPUTS);
    tap = new Backlog(kafka, List.of(Topics.VERDICTS), Map.of());
  }

  void awaitRunning() throws InterruptedException {
    await(PATIENCE, () -> unless(process.output().contains("is running"), "it has not started"));
  }

  void awaitCaughtUp() throws InterruptedException {
    await(PATIENCE, () -> unless(progress.lag() == 0, "it has not caught up"));
  }

  /** Waits until each of these builds has the right verdict and there is no other, or fails. */
  Map<String, Verdict> awaitRight(Map<String, Plan> builds) throws InterruptedException {
    awaitCaughtUp();
    await(LAST_COMMITS, () -> firstMistake(builds));
    return verdicts;
  }

  /** Forces a full collection, and returns what survives it. */
  long liveHeapBytes() {
    String jcmd = Path.of(System.getProperty("java.home"), "bin", "jcmd").toString();
    String pid = Long.toString(process.handle().pid());
    String classes = Faultline.finish(new ProcessBuilder(jcmd, pid, "GC.class_histogram")).out();
    // The last line is "Total", the objects and their bytes.
    return Long.parseLong(classes.substring(classes.stripTrailing().lastIndexOf(' ')).strip());
  }

  private Optional<String> firstMistake(Map<String, Plan> builds) {
    tap.advance();
    tap.records()
        .forEach(r -> verdicts.put(new String(r.key(), UTF_8), VERDICTS.decode(r.value())));
    for (Map.Entry<String, Plan> build : builds.entrySet()) {
      Verdict verdict = verdicts.get(build.getKey());
      if (verdict == null || !isRight(Gist.of(verdict), build.getValue())) {
        return Optional.of(build.getKey() + " has the wrong verdict " + verdict);
      }
    }
    return unless(verdicts.size() == builds.size(), "there are verdicts of no build");
  }

  /** The peer has rules of its own, so only its outcomes are checked. */
  private boolean isRight(Gist given, Plan plan) {
    return contender.isPeer()
        ? Objects.equals(given.exitCode(), plan.exitCode())
        : plan.isRight(given, true);
  }

  private static Optional<String> unless(boolean done, String problem) {
    return done ? Optional.empty() : Optional.of(problem);
  }

  private void await(Duration patience, Supplier<Optional<String>> problem)
      throws InterruptedException {
    Instant deadline = Instant.now().plus(patience);
    for (Optional<String> left = problem.get(); left.isPresent(); left = problem.get()) {
      process.requireAlive();
      if (Instant.now().isAfter(deadline)) {
        throw new IllegalStateException(left.get() + "; the topology said:\n" + process.output());
      }
      Thread.sleep(250);
    }
  }

  @Override
  public void close() {
    tap.close();
    progress.close();
    process.stop();
  }
}
