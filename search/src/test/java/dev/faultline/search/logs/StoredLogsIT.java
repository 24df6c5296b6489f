package dev.faultline.search.logs;

import static dev.faultline.search.Examples.NOON;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.faultline.schemas.state.GreenSample;
import dev.faultline.schemas.state.LogCover;
import dev.faultline.schemas.state.LogPage;
import dev.faultline.schemas.state.StoredLog;
import dev.faultline.search.Examples;
import dev.faultline.search.client.Elasticsearch;
import dev.faultline.search.indexer.LogRetention;
import dev.faultline.testkit.StoredLogRecords;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.time.Clock;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;

class StoredLogsIT {
  private static Elasticsearch elasticsearch;
  private static StoredLogs logs;

  @BeforeAll
  static void connect() {
    elasticsearch = Examples.emptyIndices();
    logs = new StoredLogs(elasticsearch);
  }

  @Test
  void anyBytesComeBackOnceThoughTheyWereCutInTwoWays() {
    byte[] log = new byte[20_000];
    new Random(1).nextBytes(log);
    store(NOON, StoredLogRecords.of("noise", Map.of("log", log), 300));
    store(NOON, StoredLogRecords.of("noise", Map.of("log", log), 700));
    var read = new ByteArrayOutputStream();
    logs.pages("noise", "log").forEach(page -> read.writeBytes(bytes(page)));
    assertThat(read.toByteArray()).isEqualTo(log);
  }

  @Test
  void aRangeReadsOnlyItsPagesAndAMissingPageShows() {
    List<StoredLog> records =
        StoredLogRecords.of("range", Map.of("log", "123456789\n".repeat(100).getBytes(UTF_8)), 100);
    StoredLog late = records.remove(8);
    store(NOON, records);
    LogCover cover = logs.cover("range").orElseThrow();
    assertThat(logs.pages("range", "log", 25, 41))
        .extracting(LogPage::getFirstLine)
        .containsExactly(21L, 31L, 41L);
    assertThat(logs.hasArrived(cover)).isFalse();
    store(NOON, List.of(late));
    assertThat(logs.hasArrived(cover)).isTrue();
  }

  @Test
  void aLogExpiresWholeAndItsSamplesAfterIt() {
    Instant start = NOON.minus(Duration.ofDays(400));
    Map<String, byte[]> log = Map.of("log", "a\n".repeat(50).getBytes(UTF_8));
    var sample = new GreenSample("green", ByteBuffer.allocate(4));
    store(start.minus(Duration.ofDays(9)), List.of(StoredLogRecords.record("green", sample)));
    store(start.minus(Duration.ofDays(1)), List.of(StoredLogRecords.record("green", sample)));
    store(start.minusSeconds(1), StoredLogRecords.of("due", log, 10));
    List<StoredLog> revised = StoredLogRecords.of("revised", log, 10);
    store(start.minusSeconds(1), revised.subList(1, revised.size()));
    store(start, revised.subList(0, 1));

    sweepAt(start.plus(Duration.ofDays(30)));
    assertThat(logs.cover("due")).isEmpty();
    assertThat(logs.pages("due", "log")).isEmpty();
    assertThat(logs.hasArrived(logs.cover("revised").orElseThrow())).isTrue();
    assertThat(logs.samples(List.of("absent", "green"))).containsExactly(sample);

    sweepAt(start.plus(Duration.ofDays(32)));
    assertThat(logs.pages("revised", "log")).isEmpty();
    assertThat(logs.samples(List.of("green"))).isEmpty();
  }

  private static void sweepAt(Instant now) {
    new LogRetention(elasticsearch, Duration.ofDays(30), Clock.fixed(now, ZoneOffset.UTC)).sweep();
    store(now, List.of());
  }

  private static void store(Instant ingested, List<StoredLog> records) {
    Examples.store(elasticsearch, ingested, records);
  }

  private static byte[] bytes(LogPage page) {
    byte[] bytes = new byte[page.getData().remaining()];
    page.getData().get(bytes);
    return bytes;
  }
}
