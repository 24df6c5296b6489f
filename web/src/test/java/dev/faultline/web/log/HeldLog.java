package dev.faultline.web.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.faultline.diagnosis.baseline.Baseline;
import dev.faultline.diagnosis.baseline.Sampler;
import dev.faultline.schemas.Incident;
import dev.faultline.schemas.state.LogCover;
import dev.faultline.schemas.state.LogPage;
import dev.faultline.schemas.state.StoredLog;
import dev.faultline.testkit.StoredLogRecords;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/** A log of one part whose pages are in memory, where a test can take some away. */
final class HeldLog {
  final List<LogPage> pages = new ArrayList<>();
  Baseline baseline = Baseline.NONE;
  Incident incident;
  int pagesRead;

  private final LogCover cover;

  HeldLog(String text) {
    this(text.getBytes(UTF_8), 64 << 10);
  }

  HeldLog(byte[] bytes, int pageBytes) {
    List<StoredLog> records = StoredLogRecords.of("build", Map.of("log", bytes), pageBytes);
    cover = (LogCover) records.get(0).getBody();
    records.stream().skip(1).forEach(record -> pages.add((LogPage) record.getBody()));
  }

  HeldLog afterGreen(String text) {
    var sampler = new Sampler();
    byte[] bytes = text.getBytes(UTF_8);
    sampler.accept(bytes, 0, bytes.length);
    baseline = new Baseline(List.of(sampler.finish("green")));
    return this;
  }

  void drop(int index) {
    LogPage page = pages.get(index);
    page.setMissing(page.getData().remaining());
    page.setData(ByteBuffer.allocate(0));
  }

  BuildLog open() {
    return new BuildLog(cover, incident, baseline, (source, first, last) -> between(first, last));
  }

  Window window(long first, long last) {
    return open().window(0, first, last, Sought.NOTHING, line -> false);
  }

  List<Row.Shown> lines(Sought sought) {
    return open().window(0, 1, 1_000, sought, line -> false).rows().stream()
        .map(Row.Shown.class::cast)
        .toList();
  }

  private Iterator<LogPage> between(long first, long last) {
    return pages.stream()
        .filter(page -> page.getFirstLine() + page.getNewlines() >= first)
        .filter(page -> page.getFirstLine() <= last)
        .peek(page -> pagesRead++)
        .iterator();
  }
}
