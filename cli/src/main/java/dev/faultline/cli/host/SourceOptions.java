package dev.faultline.cli.host;

import dev.faultline.collector.source.Description;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What a user can say about a run, a job's status or an imported log. */
final class SourceOptions {
  @Option(
      names = "--build-id",
      paramLabel = "ID",
      description = "The build's id. Commands that give the same one are steps of one build.")
  private @Nullable String buildId;

  @Option(
      names = "--step",
      paramLabel = "NAME",
      description = "The name of this step of the build.")
  private @Nullable String step;

  @Option(
      names = "--job",
      paramLabel = "NAME",
      description = "The job that this build is a run of. Failure rates are grouped by it.")
  private @Nullable String job;

  @Option(names = "--host", paramLabel = "NAME", description = "The machine that ran the build.")
  private @Nullable String host;

  @Option(
      names = "--label",
      paramLabel = "KEY=VALUE",
      description = "A label to search by, and in Kibana to group by. Repeatable.")
  private Map<String, String> labels = new LinkedHashMap<>();

  Description description() {
    // A script's unset variable gives an empty id, which must not join unrelated builds.
    return new Description(given(buildId), given(host), given(job), given(step), labels);
  }

  static @Nullable String given(@Nullable String value) {
    return value == null || value.isEmpty() ? null : value;
  }
}
