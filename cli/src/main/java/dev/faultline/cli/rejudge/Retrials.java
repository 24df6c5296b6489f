package dev.faultline.cli.rejudge;

import dev.faultline.common.Numbers;
import dev.faultline.search.client.Elasticsearch;
import dev.faultline.search.logs.LoggedBuild;
import dev.faultline.search.logs.LoggedBuilds;
import dev.faultline.search.logs.StoredLogs;
import java.io.PrintWriter;
import java.time.Duration;
import java.time.Instant;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Goes through the stored logs, and tells of its progress and of those that it leaves alone. */
final class Retrials {
  private static final Duration PROGRESS_INTERVAL = Duration.ofSeconds(3);

  private final LoggedBuilds builds;
  private final StoredLogs logs;
  private final @Nullable Instant since;
  private final long total;
  private long seen;
  private long running;
  private long incomplete;
  private long gapped;
  private long reportedNanos = System.nanoTime();

  /** Fails at once if the logs cannot be read. */
  Retrials(Elasticsearch elasticsearch, @Nullable Instant since) {
    builds = new LoggedBuilds(elasticsearch);
    logs = new StoredLogs(elasticsearch);
    this.since = since;
    total = builds.countSince(since);
  }

  /** The judge returns what it made of each build that can be judged again. */
  void forEach(PrintWriter progress, Function<Retrial, Retrial.Ruling> judge) {
    builds
        .since(since)
        .forEach(
            build -> {
              take(build, judge);
              if (System.nanoTime() - reportedNanos > PROGRESS_INTERVAL.toNanos()) {
                reportedNanos = System.nanoTime();
                progress.println(
                    "Read " + Numbers.number(seen) + " of " + Numbers.count(total, "stored log"));
              }
            });
  }

  long judged() {
    return seen - running - incomplete;
  }

  /** Returns a line for each reason why verdicts were left alone. */
  String leftAlone() {
    return leftAlone(running, "still running")
        + leftAlone(incomplete, "whose log or green samples are not all in the index")
        + leftAlone(gapped, "whose log has a gap, and gave no better verdict");
  }

  private void take(LoggedBuild build, Function<Retrial, Retrial.Ruling> judge) {
    seen++;
    if (build.verdict().getOutcome().getRunning() != null) {
      running++;
      return;
    }
    var retrial = new Retrial(build, logs);
    if (!retrial.isPossible()) {
      incomplete++;
    } else if (judge.apply(retrial).heldBack()) {
      gapped++;
    }
  }

  private static String leftAlone(long builds, String why) {
    return builds == 0 ? "" : "Left alone: " + Numbers.count(builds, "build") + " " + why + ".\n";
  }
}
