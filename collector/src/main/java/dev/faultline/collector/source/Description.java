package dev.faultline.collector.source;

import dev.faultline.common.UserError;
import dev.faultline.schemas.SourceKind;
import dev.faultline.schemas.SourceStarted;
import java.util.Collections;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/**
 * What the user said about a source, on the command line or in variables.
 *
 * @param host null leaves it to whoever ships the source
 */
public record Description(
    @Nullable String buildId,
    @Nullable String host,
    @Nullable String job,
    @Nullable String step,
    Map<String, String> labels) {
  public static final Description NONE = new Description(null, null, null, null, Map.of());

  private static final int MAX_LABELS = 32;
  private static final int MAX_CHARS = 256;

  public Description {
    labels = Collections.unmodifiableMap(new TreeMap<>(labels));
    if (labels.size() > MAX_LABELS) {
      throw UserError.usage("--label can be given " + MAX_LABELS + " times at most");
    }
    labels.forEach(
        (key, value) -> {
          if (key.isBlank() || key.length() > MAX_CHARS || value.length() > MAX_CHARS) {
            throw UserError.usage("--label needs KEY=VALUE, each of 256 characters at most");
          }
        });
    if (host != null && (host.isBlank() || host.length() > MAX_CHARS)) {
      throw UserError.usage("--host needs 1 to " + MAX_CHARS + " characters");
    }
  }

  /** Adds a label, unless the user has given it or has left no room. */
  public Description withLabel(String key, String value) {
    Map<String, String> all = new TreeMap<>(labels);
    all.putIfAbsent(key, value);
    return all.size() > MAX_LABELS ? this : new Description(buildId, host, job, step, all);
  }

  /** Returns the start of such a source, for the caller to add what it knows. */
  public SourceStarted started(SourceKind kind) {
    var started = new SourceStarted();
    started.setKind(kind);
    started.setHost(host);
    started.setJob(job);
    started.setStep(step);
    started.setLabels(labels);
    return started;
  }
}
