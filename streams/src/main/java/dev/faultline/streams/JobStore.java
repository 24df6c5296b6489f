package dev.faultline.streams;

import dev.faultline.diagnosis.job.JobMemory;
import dev.faultline.schemas.codec.Codec;
import dev.faultline.schemas.state.GreenSample;
import dev.faultline.schemas.state.Judged;
import dev.faultline.schemas.state.RememberedRun;
import dev.faultline.schemas.state.StoredJob;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.apache.kafka.streams.state.KeyValueStore;

/**
 * One task's jobs. A job's samples and held failures are values of their own, so that a run
 * rewrites only the job's short list.
 */
final class JobStore {
  static final String NAME = "jobs";

  static final Duration KEEP = Duration.ofDays(60);

  /** Some fleets give every build a job name of its own. This still spans a weekly job's runs. */
  static final Duration KEEP_AFTER_ONE_RUN = Duration.ofDays(10);

  private static final long DAY_MS = Duration.ofDays(1).toMillis();
  private static final int DELETIONS = 5000;
  private static final String JOB = "job-";
  private static final String SAMPLE = "sample-";
  private static final String FAILURE = "failure-";
  private static final Codec<StoredJob> JOBS = Codec.of(StoredJob.class);
  private static final Codec<GreenSample> SAMPLES = Codec.of(GreenSample.class);
  private static final Codec<Judged> FAILURES = Codec.of(Judged.class);

  private final KeyValueStore<String, byte[]> store;
  private final RecordStore<StoredJob> jobs;
  private final Agenda expiries;

  JobStore(KeyValueStore<String, byte[]> store) {
    this.store = store;
    jobs = new RecordStore<>(store, JOBS::decode, job -> JOB + job.getKey());
    expiries = new Agenda(store, "expiry-");
  }

  StoredJob get(String key) {
    return jobs.get(JOB + key).orElseGet(() -> StoredJob.newBuilder().setKey(key).build());
  }

  Optional<GreenSample> sample(StoredJob job, String buildId) {
    return RecordStore.decode(store.get(key(SAMPLE, job, buildId)), SAMPLES::decode);
  }

  Optional<Judged> failure(StoredJob job, String buildId) {
    return RecordStore.decode(store.get(key(FAILURE, job, buildId)), FAILURES::decode);
  }

  /** Returns the keys of the values that the job needs beside its own. */
  List<String> belongings(StoredJob job) {
    return Stream.concat(
            job.getRuns().stream()
                .filter(RememberedRun::getSampled)
                .map(run -> key(SAMPLE, job, JobMemory.idOf(run))),
            job.getFailures().stream().map(held -> key(FAILURE, job, held.getBuildId())))
        .toList();
  }

  /** Writes a job that has heard of the build, and removes those belongings that it has let go. */
  void put(StoredJob job, Judged build, String buildId, List<String> before, long nowMs) {
    long oldExpiry = job.getExpiresMs();
    Duration keep = job.getRuns().size() > 1 ? KEEP : KEEP_AFTER_ONE_RUN;
    job.setExpiresMs(((nowMs + keep.toMillis()) / DAY_MS + 1) * DAY_MS);
    jobs.put(JOB + job.getKey(), job, JOBS.encode(job));
    expiries.move(job.getKey(), oldExpiry, job.getExpiresMs());
    List<String> needed = belongings(job);
    before.stream().filter(key -> !needed.contains(key)).forEach(key -> store.put(key, null));
    if (build.getSample() != null && needed.contains(key(SAMPLE, job, buildId))) {
      store.put(key(SAMPLE, job, buildId), SAMPLES.encode(build.getSample()));
    }
    if (needed.contains(key(FAILURE, job, buildId))) {
      store.put(key(FAILURE, job, buildId), FAILURES.encode(build));
    }
  }

  /** Forgets the jobs that have not run for long. */
  void clean(long nowMs) {
    expiries.work(
        nowMs,
        DELETIONS,
        key -> {
          List<String> keys = new ArrayList<>(belongings(get(key)));
          keys.add(JOB + key);
          keys.forEach(each -> store.put(each, null));
          return keys.size();
        });
  }

  private static String key(String kind, StoredJob job, String buildId) {
    return kind + job.getKey() + "-" + buildId;
  }
}
