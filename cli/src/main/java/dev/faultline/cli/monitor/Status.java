package dev.faultline.cli.monitor;

import dev.faultline.common.UserError;
import dev.faultline.kafka.GroupProgress;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;

/**
 * How a service is doing.
 *
 * @param problem why it cannot do its work just now
 */
public record Status(Optional<String> problem, List<Reading> readings) {
  /** Adds how far some consumer groups are behind, or else that Kafka does not answer. */
  public Status withLags(Map<Metric, GroupProgress> groups) {
    List<Reading> all = new ArrayList<>(readings);
    try {
      new TreeMap<>(groups).forEach((metric, group) -> all.add(metric.of(group.lag())));
      return new Status(problem, all);
    } catch (UserError e) {
      return new Status(problem.or(() -> Optional.ofNullable(e.getMessage())), all);
    }
  }
}
