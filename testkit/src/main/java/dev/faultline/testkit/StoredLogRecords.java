package dev.faultline.testkit;

import dev.faultline.schemas.state.BuildState;
import dev.faultline.schemas.state.LogCover;
import dev.faultline.schemas.state.LogPage;
import dev.faultline.schemas.state.LogPart;
import dev.faultline.schemas.state.StoredLog;
import java.nio.ByteBuffer;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** The records that the topology would write for a log: its cover, and then its pages. */
public final class StoredLogRecords {
  private StoredLogRecords() {}

  /** Makes a log of one part, whose source is "log". */
  public static List<StoredLog> of(String buildId, byte[] log) {
    return of(buildId, Map.of("log", log), 64 << 10);
  }

  /** Each part is named after its source. A page ends with the line that fills it. */
  public static List<StoredLog> of(String buildId, Map<String, byte[]> sources, int pageBytes) {
    List<LogPart> parts = new ArrayList<>();
    BuildState evidence = BuildState.newBuilder().setBuildId(buildId).build();
    var cover = new LogCover(parts, sources.keySet().iterator().next(), evidence);
    List<StoredLog> records = new ArrayList<>(List.of(record(buildId, cover)));
    sources.forEach(
        (source, log) -> {
          long line = 1;
          long newlines = 0;
          int start = 0;
          for (int end = 1; end <= log.length; end++) {
            boolean ended = log[end - 1] == '\n';
            newlines += ended ? 1 : 0;
            if (end == log.length || end - start >= (ended ? pageBytes : 2 * pageBytes)) {
              var data = ByteBuffer.wrap(Arrays.copyOfRange(log, start, end));
              records.add(
                  record(buildId, new LogPage(source, (long) start, line, newlines, data, 0L)));
              line += newlines;
              newlines = 0;
              start = end;
            }
          }
          long lines = log.length == 0 || log[log.length - 1] == '\n' ? line - 1 : line;
          parts.add(new LogPart(source, source, (long) log.length, lines, List.of()));
        });
    return records;
  }

  /** Wraps a cover, a page or a green sample. */
  public static StoredLog record(String buildId, Object body) {
    return new StoredLog(buildId, 1L, Instant.EPOCH, null, null, body);
  }
}
