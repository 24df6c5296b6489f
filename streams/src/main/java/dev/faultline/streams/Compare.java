package dev.faultline.streams;

import static java.util.Objects.requireNonNull;

import dev.faultline.diagnosis.baseline.Baseline;
import dev.faultline.diagnosis.build.BuildFold;
import dev.faultline.diagnosis.build.Reading;
import dev.faultline.diagnosis.job.JobMemory;
import dev.faultline.diagnosis.rules.RuleSet;
import dev.faultline.schemas.JobRun;
import dev.faultline.schemas.Outcome;
import dev.faultline.schemas.SourceKind;
import dev.faultline.schemas.Verdict;
import dev.faultline.schemas.state.GreenSample;
import dev.faultline.schemas.state.HeldFailure;
import dev.faultline.schemas.state.Judged;
import dev.faultline.schemas.state.LogCover;
import dev.faultline.schemas.state.RememberedRun;
import dev.faultline.schemas.state.StoredJob;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;
import org.jspecify.annotations.Nullable;

/** Remembers each job's runs, judges its troubled builds against its green ones, and publishes. */
final class Compare implements Processor<String, Judged, String, Outgoing> {
  static final Duration CLEANING_INTERVAL = Duration.ofSeconds(10);

  /** A sample in the index expires as logs do, so one that is still in use is sent again. */
  private static final long RESEND_MS = Duration.ofDays(1).toMillis();

  private final Reading reading;
  private final CommitPace pace;
  private final List<Record<String, Outgoing>> outbox = new ArrayList<>();
  private CommitPace.Task commits;
  private ProcessorContext<String, Outgoing> context;
  private JobStore jobs;

  @SuppressWarnings("NullAway.Init") // Kafka Streams calls init before anything else.
  Compare(RuleSet rules, CommitPace pace) {
    this.reading = Reading.by(rules);
    this.pace = pace;
  }

  @Override
  public void init(ProcessorContext<String, Outgoing> context) {
    this.context = context;
    commits = pace.join(context);
    jobs = new JobStore(context.getStateStore(JobStore.NAME));
    context.schedule(CLEANING_INTERVAL, PunctuationType.WALL_CLOCK_TIME, jobs::clean);
  }

  @Override
  public void process(Record<String, Judged> record) {
    commits.read(record.timestamp());
    outbox.clear();
    Judged build = record.value();
    if (build.getJobKey() == null) {
      publish(build.getVerdict(), build.getCover(), build.getVerdict().getVersion());
    } else {
      remember(jobs.get(build.getJobKey()), build);
    }
    // Only now, since a dead letter does not take back what was forwarded.
    outbox.forEach(context::forward);
  }

  private void remember(StoredJob job, Judged build) {
    List<String> belongings = jobs.belongings(job);
    Instant now = Instant.ofEpochMilli(context.currentSystemTimeMs());
    Verdict verdict = build.getVerdict();
    Outcome outcome = verdict.getOutcome();
    job.setVersion(Math.max(job.getVersion() + 1, verdict.getVersion()));
    var memory = new JobMemory(job);
    String id = requireNonNull(outcome.getBuildId());
    boolean sampled =
        build.getSample() != null || (build.getCover() == null && memory.isSampled(id));
    List<HeldFailure> outdated = memory.note(outcome, sampled, now);
    if (verdict.getIncident() == null) {
      publish(verdict, build.getCover(), job.getVersion());
    } else {
      compare(job, memory, memory.hold(outcome, isImported(build), now), build, build);
    }
    for (HeldFailure held : outdated) {
      jobs.failure(job, held.getBuildId()).ifPresent(old -> compare(job, memory, held, old, build));
    }
    jobs.put(job, build, id, belongings, now.toEpochMilli());
  }

  /** Takes the build that has just come too, since its sample is not in the store yet. */
  private void compare(
      StoredJob job, JobMemory memory, HeldFailure held, Judged failure, Judged latest) {
    Verdict verdict = failure.getVerdict();
    LogCover cover = requireNonNull(failure.getCover());
    List<RememberedRun> greens = memory.baselineOf(held);
    List<GreenSample> samples = new ArrayList<>();
    for (RememberedRun green : greens) {
      String id = JobMemory.idOf(green);
      Optional<GreenSample> sample =
          Optional.ofNullable(latest.getSample())
              .filter(fresh -> fresh.getBuildId().equals(id))
              .or(() -> jobs.sample(job, id));
      sample.ifPresent(samples::add);
      if (sample.isPresent()
          && context.currentSystemTimeMs() - green.getSampleSentMs() > RESEND_MS) {
        green.setSampleSentMs(context.currentSystemTimeMs());
        send(id, Outgoing.log(id, verdict.getOutcome(), job.getVersion(), sample.get()));
      }
    }
    if (!samples.isEmpty()) {
      var fold = new BuildFold(reading.against(new Baseline(samples)), cover.getEvidence());
      verdict = fold.verdict().orElseThrow();
      cover = new LogCover(cover.getParts(), fold.causeSource(), cover.getEvidence());
    }
    Optional<JobRun> lastGreen = memory.lastGreenBefore(held);
    if (verdict.getIncident() != null) {
      verdict.getIncident().setLastGreen(lastGreen.orElse(null));
    }
    held.setBaseline(greens.stream().map(JobMemory::idOf).toList());
    held.setLastGreen(lastGreen.orElse(null));
    publish(verdict, cover, job.getVersion());
  }

  private void publish(Verdict verdict, @Nullable LogCover cover, long version) {
    String id = requireNonNull(verdict.getOutcome().getBuildId());
    verdict.setVersion(version);
    send(id, Outgoing.of(verdict));
    if (cover != null) {
      send(id, Outgoing.log(id, verdict.getOutcome(), version, cover));
    }
  }

  private void send(String key, Outgoing value) {
    outbox.add(new Record<>(key, value, context.currentSystemTimeMs()));
  }

  private static boolean isImported(Judged build) {
    return requireNonNull(build.getCover()).getEvidence().getSources().stream()
        .anyMatch(
            source ->
                source.getStarted() != null && source.getStarted().getKind() == SourceKind.IMPORT);
  }
}
