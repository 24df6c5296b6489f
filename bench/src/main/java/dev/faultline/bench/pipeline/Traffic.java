package dev.faultline.bench.pipeline;

import dev.faultline.kafka.Topics;
import dev.faultline.streams.StreamsSettings;
import java.util.HashMap;
import java.util.Map;

/**
 * What has been written to Kafka, as it is on the broker's disk: compressed, and with the framing
 * of batches and transactions.
 *
 * @param stored by topic
 */
record Traffic(Map<String, Long> stored) {
  static final String BUILD_STATES = StreamsSettings.DEFAULT_APPLICATION_ID + "-builds-changelog";

  Traffic since(Traffic earlier) {
    Map<String, Long> more = new HashMap<>(stored);
    more.replaceAll((topic, bytes) -> bytes - earlier.in(topic));
    return new Traffic(more);
  }

  long in(String topic) {
    return stored.getOrDefault(topic, 0L);
  }

  long input() {
    return Topics.INPUTS.stream().mapToLong(this::in).sum();
  }

  long changelogs() {
    return stored.keySet().stream()
        .filter(name -> name.endsWith("-changelog"))
        .mapToLong(this::in)
        .sum();
  }

  double changelogsAgainstInput() {
    return (double) changelogs() / (double) input();
  }
}
