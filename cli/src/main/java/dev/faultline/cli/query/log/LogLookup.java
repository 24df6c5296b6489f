package dev.faultline.cli.query.log;

import dev.faultline.common.UserError;
import dev.faultline.schemas.Result;
import dev.faultline.schemas.Verdict;
import dev.faultline.search.client.Elasticsearch;
import dev.faultline.search.logs.LoggedBuild;
import dev.faultline.search.logs.LoggedBuilds;
import dev.faultline.search.logs.StoredLogs;
import dev.faultline.search.query.Found;
import dev.faultline.search.query.IncidentSearch;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;

/** Finds a build's log, or says why there is none. */
record LogLookup(Elasticsearch elasticsearch) {
  /** An incident does not wait for its log, so it may be in the index a moment sooner. */
  private static final Duration PATIENCE = Duration.ofSeconds(10);

  private static final Duration PAUSE = Duration.ofMillis(250);

  /** An older incident's log is not waited for. */
  private static final Duration FRESH = Duration.ofMinutes(10);

  /** Waits briefly for a log that is on its way, and then returns as much as there is. */
  LoggedBuild await(String id) throws InterruptedException {
    Found found = new IncidentSearch(elasticsearch).require(id);
    Verdict verdict = found.verdict();
    String buildId = verdict.getOutcome().getBuildId();
    if (buildId == null) {
      throw new UserError("this is a host's incident, with no build and so no log; try 'show'");
    }
    Instant ingested = Instant.parse(found.document().at("/event/ingested").asText());
    boolean fresh = ingested.plus(FRESH).isAfter(Instant.now());
    var builds = new LoggedBuilds(elasticsearch);
    long deadline = System.nanoTime() + (fresh ? PATIENCE.toNanos() : 0);
    while (true) {
      Optional<LoggedBuild> build = builds.find(buildId);
      boolean settled = build.map(this::hasArrived).orElse(verdict.getIncident() == null);
      if (settled || System.nanoTime() - deadline >= 0) {
        return build.orElseThrow(
            () -> new UserError(whyNone(verdict, ingested.isBefore(builds.keptFrom()), fresh)));
      }
      Thread.sleep(PAUSE.toMillis());
    }
  }

  private boolean hasArrived(LoggedBuild build) {
    return build.hasLatestCover() && new StoredLogs(elasticsearch).hasArrived(build.cover());
  }

  private static String whyNone(Verdict verdict, boolean early, boolean fresh) {
    if (verdict.getIncident() == null) {
      boolean passed = verdict.getOutcome().getResult() == Result.SUCCESS;
      return (passed ? "this build passed" : "this build has no incident")
          + ", and only troubled builds' logs are kept";
    } else if (early) {
      return "this build is from before the upgrade that began to keep logs; 'show' has an excerpt";
    }
    return fresh
        ? "this build's log has not been stored yet, or --log-retention is very short; try again"
            + " shortly, or check the indexer's health"
        : "this build's log has expired (see the indexer's --log-retention), unless the indexer is"
            + " far behind; 'show' has an excerpt";
  }
}
