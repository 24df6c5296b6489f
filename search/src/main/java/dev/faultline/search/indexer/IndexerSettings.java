package dev.faultline.search.indexer;

import dev.faultline.common.UserError;
import dev.faultline.search.alert.Webhook;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What the indexer does beside indexing.
 *
 * @param retention how long a document is kept after its last revision
 * @param logRetention the same for a log, which is cut down to the retention of its incident
 * @param webhook where alerts go; null for nowhere
 */
public record IndexerSettings(
    Duration retention, Duration logRetention, @Nullable Webhook webhook) {
  public IndexerSettings {
    if (retention.toSeconds() < 1) {
      throw UserError.usage(
          "--retention must be longer than that; to keep everything, give a long one: 9999d");
    }
    if (logRetention.toSeconds() < 1) {
      throw UserError.usage("--log-retention must be longer than that, such as 7d");
    }
    logRetention = logRetention.compareTo(retention) < 0 ? logRetention : retention;
  }
}
