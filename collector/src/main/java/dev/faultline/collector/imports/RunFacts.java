package dev.faultline.collector.imports;

import dev.faultline.schemas.Ci;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * What is known of a past run and is not in its log: what it built, and when.
 *
 * @param history whether it came in bulk, from a folder or a manifest, where a file's own time is
 *     often only that of a download
 */
public record RunFacts(Revision revision, Times times, boolean history) {
  public static final RunFacts NONE = new RunFacts(Revision.NONE, Times.NONE, false);

  /**
   * What a run built, and where its CI system shows it.
   *
   * @param defaultBranch the name of the repository's
   */
  public record Revision(
      @Nullable String repository,
      @Nullable String branch,
      @Nullable String commit,
      @Nullable String defaultBranch,
      boolean pullRequest,
      @Nullable String runId,
      @Nullable String url) {
    public static final Revision NONE = new Revision(null, null, null, null, false, null, null);

    /** Makes a new one each time, since masking changes it in place. */
    @Nullable Ci ci() {
      var ci = new Ci();
      ci.setRepository(repository);
      ci.setBranch(branch);
      ci.setCommit(commit);
      ci.setRunId(runId);
      ci.setUrl(url);
      if (pullRequest) {
        ci.setDefaultBranch(false);
      } else if (defaultBranch != null && branch != null) {
        ci.setDefaultBranch(branch.replaceFirst("^(refs/heads|origin)/", "").equals(defaultBranch));
      }
      return ci.equals(new Ci()) ? null : ci;
    }
  }

  /**
   * The times that the user gave.
   *
   * @param age how long ago it ended, which unlike a time does not identify a run
   */
  public record Times(@Nullable Instant started, @Nullable Instant ended, @Nullable Duration age) {
    public static final Times NONE = new Times(null, null, null);

    /** Returns the end, or failing that the start, or null if neither is given. */
    public @Nullable Instant last() {
      return ended == null ? started : ended;
    }
  }

  public static RunFacts endedAt(Instant time) {
    return new RunFacts(Revision.NONE, new Times(null, time, null), false);
  }
}
