package dev.faultline.bench.pipeline;

import dev.faultline.bench.Logs;
import dev.faultline.bench.Rig;
import dev.faultline.bench.Table;
import dev.faultline.kafka.KafkaConnection;
import dev.faultline.kafka.Topics;
import dev.faultline.schemas.Verdict;
import dev.faultline.simulation.Fate;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Runs the topology under a busy fleet, and then release 0.1.0's, and compares what they cost. */
public final class FleetBenchmark {
  /** A build takes ten minutes. */
  private static final int ROUNDS_PER_BUILD = 60;

  private static final int WARMING_ROUNDS = 6;
  private static final int LIVE_ROUNDS = 3;
  private static final double LIVE_SECONDS = (double) (LIVE_ROUNDS * Fleet.ROUND.toSeconds());

  /** Of each log that a job is taught with. */
  private static final int TAUGHT_BYTES = 20_000;

  private final Map<String, Double> figures = new LinkedHashMap<>();

  private FleetBenchmark() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    Logs logs = Logs.in(Path.of(args[0]));
    int hosts = args.length > 1 ? Integer.parseInt(args[1]) : 1000;
    FleetBenchmark today = run(Contender.today(), logs, hosts);
    FleetBenchmark peer = run(Contender.peer(), logs, hosts);
    var table = new Table(hosts + " hosts | Today | 0.1.0 | Ratio", "%s | %,.2f | %,.2f | %.2f");
    today.figures.forEach(
        (name, now) -> {
          double then = peer.figures.getOrDefault(name, Double.NaN);
          table.row(name, now, then, then > 0 ? now / then : Double.NaN);
        });
    System.out.printf("%nEvery verdict is right.%n");
  }

  private static FleetBenchmark run(Contender contender, Logs logs, int hosts)
      throws IOException, InterruptedException {
    var run = new FleetBenchmark();
    try (var rig = new Rig()) {
      KafkaConnection kafka = rig.kafka();
      try (var topology = new RunningTopology(rig, kafka, contender);
          var wire = new Wire(kafka, contender)) {
        var fleet =
            new Fleet(wire, hosts, new Plans(logs.each(), 80, 1), FleetBenchmark::chunkBytes);
        topology.awaitRunning();
        fleet.openAll();
        wire.flush();
        topology.awaitCaughtUp();
        run.note("Open builds", fleet.started().size());
        run.playLive(topology, wire, fleet);
        fleet.endAll();
        wire.flush();
        Map<String, Verdict> verdicts = Map.copyOf(topology.awaitRight(fleet.started()));
        run.note("CPU-seconds until all builds have ended", topology.process.cpuSeconds());
        run.teachJobs(topology, wire, fleet, logs, hosts * Fleet.BUILDS_PER_HOST);
        run.note("Peak resident, MB", topology.process.peakResidentMegabytes());
        topology.process.stop();
        Storage.ofState(kafka, topology.stateFolder, verdicts).forEach(run::note);
      }
    }
    return run;
  }

  private static int chunkBytes(Plan plan) {
    return plan.log().remaining() / ROUNDS_PER_BUILD + 1;
  }

  private void playLive(RunningTopology topology, Wire wire, Fleet fleet)
      throws InterruptedException {
    for (int round = 0; round < WARMING_ROUNDS; round++) {
      fleet.playLive();
    }
    wire.flush();
    topology.awaitCaughtUp();
    Traffic before = wire.traffic();
    double cpuBefore = topology.process.cpuSeconds();
    for (int round = 0; round < LIVE_ROUNDS; round++) {
      fleet.playLive();
    }
    wire.flush();
    topology.awaitCaughtUp();
    note("Live: cores", (topology.process.cpuSeconds() - cpuBefore) / LIVE_SECONDS);
    note("Live: heap in use after a collection, MB", (double) topology.liveHeapBytes() / 1e6);
    Traffic live = wire.traffic().since(before);
    noteRate("builds topic", live.in(Topics.BUILDS));
    noteRate("hosts topic", live.in(Topics.HOSTS));
    noteRate("logs topic", live.in(Topics.LOGS));
    noteRate("changelogs", live.changelogs());
    note("Live: changelogs against input", live.changelogsAgainstInput());
  }

  /** Has so many further jobs pass once each. */
  private void teachJobs(RunningTopology topology, Wire wire, Fleet fleet, Logs logs, int jobs)
      throws InterruptedException {
    List<byte[]> starts =
        logs.each().stream()
            .map(log -> Arrays.copyOf(log, Math.min(log.length, TAUGHT_BYTES)))
            .toList();
    for (int job = 0; job < jobs; job++) {
      fleet.playWhole(new Plan("taught-" + job, starts.get(job % starts.size()), Fate.PASSES));
    }
    wire.flush();
    topology.awaitRight(fleet.started());
    note(
        "Heap in use after %,d more jobs, MB".formatted(jobs),
        (double) topology.liveHeapBytes() / 1e6);
  }

  private void noteRate(String name, long bytes) {
    note("Live: " + name + ", kB/s", (double) bytes / 1000 / LIVE_SECONDS);
  }

  private void note(String name, double value) {
    figures.put(name, value);
  }
}
