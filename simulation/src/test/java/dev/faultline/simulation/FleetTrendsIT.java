package dev.faultline.simulation;

import static org.assertj.core.api.Assertions.assertThat;

import dev.faultline.search.client.Elasticsearch;
import dev.faultline.search.client.ElasticsearchConnection;
import dev.faultline.search.index.BulkWriter;
import dev.faultline.search.index.Change;
import dev.faultline.search.index.Index;
import dev.faultline.search.index.IndexSetup;
import dev.faultline.search.index.Settlement;
import dev.faultline.search.trends.Report;
import dev.faultline.search.trends.Trends;
import dev.faultline.search.trends.Window;
import dev.faultline.testkit.TestServers;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicReference;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

class FleetTrendsIT {
  private record Diagnosed(Fleet fleet, List<Change> changes) {}

  @ParameterizedTest(name = "{0}")
  @MethodSource("fleets")
  void trendsFindWhatWasPlantedAndAccuseNoHealthyHost(CompletableFuture<Diagnosed> diagnosed) {
    var planted = new Planted(diagnosed.join().fleet());

    Report report = report(diagnosed.join().fleet(), diagnosed.join().changes());

    planted.assertFoundIn(report.toJson());
    assertThat(report.overview().failed()).isEqualTo(planted.count(build -> build.fate().fails()));
    assertThat(report.overview().passed()).isEqualTo(planted.count(b -> b.fate() == Fate.PASSES));
    // By raw rates the flaky job's host does stand out, so it is a real test that it is spared.
    double pinnedRate =
        (double) planted.count(build -> build.host().equals(Host.PINNED) && build.fate().fails())
            / (double) planted.count(build -> build.host().equals(Host.PINNED));
    assertThat(pinnedRate).isGreaterThan(1.5 * report.overview().failureRate());
  }

  /** Each fleet is diagnosed while Elasticsearch is busy with the one before it. */
  static Stream<Named<CompletableFuture<Diagnosed>>> fleets() {
    var next = new AtomicReference<>(CompletableFuture.supplyAsync(() -> diagnose(1)));
    return IntStream.rangeClosed(1, 20)
        .mapToObj(
            seed ->
                Named.of(
                    "seed " + seed,
                    next.getAndSet(next.get().thenApplyAsync(unused -> diagnose(seed + 1)))));
  }

  private static Diagnosed diagnose(int seed) {
    Instant end = Instant.parse("2026-03-10T00:00:00Z").plus(Duration.ofHours(seed));
    Fleet fleet = Fleet.simulate(seed, end);
    return new Diagnosed(
        fleet,
        Folded.verdicts(fleet).values().stream()
            .flatMap(verdict -> Change.of(verdict, fleet.end()).stream())
            .filter(change -> change.document() != null)
            .toList());
  }

  private static Report report(Fleet fleet, List<Change> changes) {
    try (Elasticsearch elasticsearch =
        ElasticsearchConnection.to(TestServers.elasticsearch()).open()) {
      for (Index index : List.of(Index.BUILDS, Index.INCIDENTS)) {
        elasticsearch.send("DELETE", "/" + index.firstIndex() + "?ignore_unavailable=true", null);
      }
      IndexSetup.apply(elasticsearch);
      assertThat(new BulkWriter(elasticsearch).write(changes))
          .allMatch(done -> done.kind() == Settlement.Kind.DONE);
      elasticsearch.send("POST", "/faultline-*/_refresh", null);
      return new Trends(elasticsearch)
          .report(Window.before(fleet.end(), Fleet.LENGTH), fleet.end());
    }
  }
}
