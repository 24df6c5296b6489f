package dev.faultline.cli.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.faultline.common.UserError;
import dev.faultline.schemas.state.LogCover;
import dev.faultline.schemas.state.LogPage;
import dev.faultline.schemas.state.LogPart;
import dev.faultline.search.client.Elasticsearch;
import dev.faultline.search.client.ElasticsearchConnection;
import dev.faultline.search.logs.StoredLogs;
import java.time.Duration;
import java.util.List;

/** Holds each failed build's stored log to what the build printed. */
final class LogAudit {
  private LogAudit() {}

  /** Waits until every one of these builds that failed has its log, with no gap or repeat. */
  static void check(Indices indices, List<Build> builds) {
    try (Elasticsearch elasticsearch = ElasticsearchConnection.to(indices.url()).open()) {
      var logs = new StoredLogs(elasticsearch);
      for (Build build : builds) {
        if (build.script().category != null) {
          Patience.awaiting("the log of " + build)
              .pollDelay(Duration.ZERO)
              .ignoreExceptionsInstanceOf(UserError.class)
              .untilAsserted(() -> assertWhole(logs, build));
        }
      }
    }
  }

  private static void assertWhole(StoredLogs logs, Build build) {
    List<LogPart> parts = logs.cover(build.id()).map(LogCover::getParts).orElse(List.of());
    assertThat(parts).as("the parts of " + build).hasSize(1);
    var text = new StringBuilder();
    long offset = 0;
    boolean dropped = false;
    for (LogPage page : logs.pages(build.id(), parts.get(0).getSourceId()).toList()) {
      assertThat(page.getOffset()).as("a page's start in " + build).isEqualTo(offset);
      offset += page.getData().remaining() + page.getMissing();
      dropped |= page.getMissing() > 0;
      text.append(UTF_8.decode(page.getData()));
    }
    assertThat(offset).as("the end of " + build).isEqualTo(parts.get(0).getSize());
    if (dropped) {
      assertThat(build.mayLoseOutput()).as("whether %s had reason to lose output", build).isTrue();
    } else {
      boolean same = text.toString().replace("\r", "").equals(build.script().log);
      assertThat(same).as("whether the log of %s is what it printed", build).isTrue();
    }
  }
}
