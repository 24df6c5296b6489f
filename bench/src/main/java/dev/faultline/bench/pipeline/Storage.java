package dev.faultline.bench.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.faultline.kafka.Backlog;
import dev.faultline.kafka.KafkaConnection;
import dev.faultline.schemas.Verdict;
import dev.faultline.schemas.codec.Codec;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Measures what an ended build leaves behind. */
final class Storage {
  private Storage() {}

  /** Returns figures by their names. The topology must have stopped. */
  static Map<String, Double> ofState(
      KafkaConnection kafka, Path stateFolder, Map<String, Verdict> verdicts) throws IOException {
    Map<String, Integer> stateBytes = new HashMap<>();
    try (var tap = new Backlog(kafka, List.of(Traffic.BUILD_STATES), Map.of())) {
      tap.records()
          .forEach(r -> stateBytes.put(new String(r.key(), UTF_8), r.serializedValueSize()));
    }
    Codec<Verdict> codec = Codec.of(Verdict.class);
    Map<String, Double> figures = new LinkedHashMap<>();
    for (boolean troubled : List.of(false, true)) {
      String kind = troubled ? " of a failed build, kB" : " of a passed build, kB";
      List<Verdict> some =
          verdicts.values().stream().filter(v -> (v.getIncident() != null) == troubled).toList();
      figures.put(
          "State" + kind,
          meanKilobytes(some.stream().map(v -> stateBytes.get(v.getOutcome().getBuildId()))));
      figures.put("Verdict" + kind, meanKilobytes(some.stream().map(v -> codec.encode(v).length)));
    }
    try (Stream<Path> files = Files.walk(stateFolder)) {
      long bytes = files.mapToLong(file -> file.toFile().length()).sum();
      figures.put("State folder at the end, MB", (double) bytes / 1e6);
    }
    return figures;
  }

  private static double meanKilobytes(Stream<Integer> sizes) {
    return sizes.mapToInt(Integer::intValue).average().orElse(Double.NaN) / 1000;
  }
}
