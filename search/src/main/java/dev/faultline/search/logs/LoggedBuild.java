package dev.faultline.search.logs;

import dev.faultline.schemas.Verdict;
import dev.faultline.schemas.state.LogCover;
import dev.faultline.schemas.state.StoredLog;

/**
 * A build that has a stored log.
 *
 * @param verdict as the index holds it, with its version
 * @param record holds the log's cover
 */
public record LoggedBuild(Verdict verdict, StoredLog record) {
  public String id() {
    return record.getBuildId();
  }

  public LogCover cover() {
    return (LogCover) record.getBody();
  }

  /** A cover is sent with each revision of the verdict, under its version, but may come later. */
  public boolean hasLatestCover() {
    return record.getVersion() >= verdict.getVersion();
  }
}
