package dev.faultline.diagnosis.log;

import dev.faultline.diagnosis.tests.TestFindings;
import dev.faultline.schemas.LogLine;
import dev.faultline.schemas.Parallelism;
import dev.faultline.schemas.Result;
import dev.faultline.schemas.SavedKernelLog;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What one log says by itself, on the assumption that its build failed.
 *
 * @param causes the lines that may explain the failure, best first
 * @param hinted what the wording suggests, when the best cause has no category
 * @param stated how the log itself says that the build ended
 * @param looksFailed whether, if this is the whole log, it shows a failure without stating one
 * @param exitCode the status that the log gives for the whole build
 * @param tail the last lines
 * @param step the step that failed, or else the one that was under way when the log ended
 * @param target likewise, the innermost thing being built
 * @param firstTime the first date and time that the CI system put on a line
 * @param lastTime the last such time
 * @param parallelism the job-count setting of the tool that ran the build
 * @param heapLimitBytes a runtime's heap limit, such as {@code -Xmx}, that the log shows
 * @param kernelLog what the kernel's lines in the log say, if it has any
 * @param tests the tests that failed, and the files that did not compile
 */
public record LogFindings(
    List<Cause> causes,
    @Nullable Cause hinted,
    Result stated,
    boolean looksFailed,
    @Nullable Integer exitCode,
    List<LogLine> tail,
    @Nullable String step,
    @Nullable String target,
    @Nullable Instant firstTime,
    @Nullable Instant lastTime,
    @Nullable Parallelism parallelism,
    @Nullable Long heapLimitBytes,
    @Nullable SavedKernelLog kernelLog,
    TestFindings tests) {
  /** Of a log with no lines. */
  public static final LogFindings NONE =
      new LogFindings(
          List.of(),
          null,
          Result.UNKNOWN,
          false,
          null,
          List.of(),
          null,
          null,
          null,
          null,
          null,
          null,
          null,
          TestFindings.NONE);
}
