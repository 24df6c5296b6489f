package dev.faultline.search.indexer;

import dev.faultline.kafka.Topics;
import java.util.List;

/** What one consumer of the indexer reads. Each has a group and a thread of its own. */
public enum Feed {
  VERDICTS("Indexing", "faultline-indexer", 500, List.of(Topics.VERDICTS, Topics.AGENTS)),
  /** Its records are large, and a long bulk would keep Elasticsearch from the verdicts. */
  LOGS("Indexing of logs", "faultline-indexer-logs", 64, List.of(Topics.LOGS));

  final String job;
  final int bulkRecords;
  private final String group;

  @SuppressWarnings("ImmutableEnumChecker") // List.of is immutable.
  private final List<String> topics;

  Feed(String job, String group, int bulkRecords, List<String> topics) {
    this.job = job;
    this.group = group;
    this.bulkRecords = bulkRecords;
    this.topics = topics;
  }

  public String group() {
    return group;
  }

  public List<String> topics() {
    return topics;
  }
}
