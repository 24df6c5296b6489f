package dev.faultline.cli.host;

import dev.faultline.collector.imports.ImportPlan.Build;
import dev.faultline.collector.imports.RunFacts.Revision;
import dev.faultline.collector.imports.SavedLog;
import dev.faultline.common.Moments;
import dev.faultline.common.Numbers;
import dev.faultline.common.Text;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import java.time.InstantSource;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Tells of an import: each build on standard output, and all else on standard error. */
final class ImportReport {
  private static final Duration PROGRESS = Duration.ofSeconds(2);

  private final PrintWriter out;
  private final PrintWriter err;
  private final InstantSource clock;
  private final List<String> failures = new ArrayList<>();
  private Instant said;
  private long builds;
  private long skipped;

  ImportReport(PrintWriter out, PrintWriter err, InstantSource clock) {
    this.out = out;
    this.err = err;
    this.clock = clock;
    this.said = clock.instant();
  }

  void say(String text) {
    err.println(Text.printable("faultline: " + text));
  }

  void skipped(String message) {
    skipped++;
    say("skipped " + message);
  }

  /** It is said at the end, where thousands of other lines do not bury it. */
  void failed(String message) {
    failures.add(message);
  }

  void progress(long done, long all) {
    if (Moments.hasPassed(PROGRESS, said, clock.instant())) {
      said = clock.instant();
      say("read " + Numbers.number(done) + " of " + Numbers.count(all, "log"));
    }
  }

  void imported(SavedLog log, Build build) {
    print(log, build, "");
  }

  /** Adds what was understood of the build, for a user to check. */
  void planned(SavedLog log, Build build, boolean oneOfSeveral) {
    Revision built = log.facts().revision();
    print(
        log,
        build,
        fact("job", log.description().job())
            + fact("commit", built.commit())
            + fact("branch", built.branch())
            + fact("host", log.description().host())
            + fact("started", build.started().equals(build.ended()) ? null : build.started())
            + fact("ended", build.ended())
            + fact("status", oneOfSeveral ? null : log.exitCode()));
  }

  private static String fact(String name, @Nullable Object value) {
    return value == null ? "" : "  " + name + "=" + value;
  }

  private void print(SavedLog log, Build build, String facts) {
    builds++;
    String name = build.name() == null ? "" : ": " + build.name();
    out.println(Text.printable(build.id().buildId() + "  " + log.file() + name + facts));
  }

  void listFailures() {
    failures.forEach(this::say);
  }

  int status() {
    return failures.isEmpty() ? 0 : 1;
  }

  void sumUp(String verb) {
    say(
        verb
            + " "
            + Numbers.count(builds, "build")
            + (skipped == 0 ? "" : "; skipped " + Numbers.number(skipped))
            + (failures.isEmpty()
                ? ""
                : "; mend the "
                    + Numbers.count(failures.size(), "problem")
                    + " above and import again"));
  }
}
