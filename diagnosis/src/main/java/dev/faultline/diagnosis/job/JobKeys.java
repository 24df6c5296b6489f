package dev.faultline.diagnosis.job;

import static java.util.Objects.requireNonNullElse;

import dev.faultline.common.Hashes;
import dev.faultline.schemas.Ci;
import dev.faultline.schemas.Outcome;
import org.jspecify.annotations.Nullable;

/** Says which builds are runs of one job. */
public final class JobKeys {
  private JobKeys() {}

  /** Many repositories have a job called "build". Returns null for a build of no known job. */
  public static @Nullable String of(Outcome outcome) {
    Ci ci = outcome.getCi();
    String repository = ci == null ? "" : requireNonNullElse(ci.getRepository(), "");
    return outcome.getJob() == null ? null : Hashes.id(repository, outcome.getJob());
  }
}
