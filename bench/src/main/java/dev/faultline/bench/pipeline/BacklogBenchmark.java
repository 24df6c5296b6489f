package dev.faultline.bench.pipeline;

import static java.lang.ProcessBuilder.Redirect.DISCARD;

import dev.faultline.bench.Logs;
import dev.faultline.bench.Measured;
import dev.faultline.bench.Rig;
import dev.faultline.bench.Table;
import dev.faultline.collector.source.SourceEvents;
import dev.faultline.kafka.KafkaConnection;
import dev.faultline.kafka.Topics;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collections;
import java.util.function.ObjDoubleConsumer;
import java.util.zip.GZIPOutputStream;

/** Starts the topology on a backlog of failed builds, and compares its CPU time with peers'. */
public final class BacklogBenchmark {
  private static final int HOSTS = 100;

  private BacklogBenchmark() {}

  public static void main(String[] args) throws IOException, InterruptedException {
    Logs logs = Logs.in(Path.of(args[0]));
    long bytes = 1_000_000 * (args.length > 1 ? Long.parseLong(args[1]) : 1000);
    int chunkBytes = args.length > 2 ? Integer.parseInt(args[2]) : SourceEvents.CHUNK_BYTES;
    try (var rig = new Rig()) {
      KafkaConnection kafka = rig.kafka();
      try (var wire = new Wire(kafka, Contender.today())) {
        var fleet = new Fleet(wire, HOSTS, new Plans(logs.each(), 0, 1), plan -> chunkBytes);
        fleet.playUntil(bytes);
        wire.flush();
        measure(rig, kafka, logs, wire, fleet);
      }
    }
  }

  private static void measure(Rig rig, KafkaConnection kafka, Logs logs, Wire wire, Fleet fleet)
      throws IOException, InterruptedException {
    long bytes = fleet.logBytes();
    System.out.printf("%d MB of log in %d builds%n%n", bytes / 1_000_000, fleet.started().size());
    var table =
        new Table("Program | MB per CPU-second | CPU time against `gzip -d`", "%s | %.0f | %.1f");
    double gzip = gzipSpeed(rig, logs, bytes);
    ObjDoubleConsumer<String> row = (name, speed) -> table.row(name, speed, gzip / speed);
    row.accept("`gzip -d`", gzip);
    var kcat = new ProcessBuilder("kcat", "-Ceq", "-b", kafka.servers(), "-t", Topics.BUILDS);
    row.accept("`kcat -C`", speed(bytes, Measured.cpuSecondsOf(kcat.redirectOutput(DISCARD), 0)));
    try (var topology = new RunningTopology(rig, kafka, Contender.today())) {
      topology.awaitRight(fleet.started());
      row.accept(
          "`faultline streams`, from its start", speed(bytes, topology.process.cpuSeconds()));
      Traffic traffic = wire.traffic();

      double cpuBefore = topology.process.cpuSeconds();
      fleet.playUntil(2 * bytes);
      wire.flush();
      topology.awaitRight(fleet.started());
      double cpu = topology.process.cpuSeconds() - cpuBefore;
      row.accept("The same process, on as much again", speed(fleet.logBytes() - bytes, cpu));
      System.out.printf(
          "%nEvery verdict is right. Peak resident: %.0f MB%n%n",
          topology.process.peakResidentMegabytes());
      System.out.printf(
          "Changelogs against input, compressed: %.2f%n", traffic.changelogsAgainstInput());
    }
  }

  private static double speed(long bytes, double cpuSeconds) {
    return (double) bytes / 1e6 / cpuSeconds;
  }

  private static double gzipSpeed(Rig rig, Logs logs, long bytes) throws IOException {
    byte[] text = logs.joined();
    Path packed = rig.folder("gzip").resolve("logs.gz");
    try (var out = new GZIPOutputStream(Files.newOutputStream(packed))) {
      out.write(text);
    }
    int times = (int) (bytes / text.length + 1);
    var gzip = new ProcessBuilder("gzip", "-dc").redirectOutput(DISCARD);
    gzip.command().addAll(Collections.nCopies(times, packed.toString()));
    return speed((long) text.length * times, Measured.cpuSecondsOf(gzip, 0));
  }
}
