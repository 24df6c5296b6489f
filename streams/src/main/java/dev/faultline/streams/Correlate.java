package dev.faultline.streams;

import dev.faultline.common.Hashes;
import dev.faultline.diagnosis.build.BuildFold;
import dev.faultline.diagnosis.build.Reading;
import dev.faultline.diagnosis.rules.RuleSet;
import dev.faultline.schemas.BuildEvent;
import dev.faultline.schemas.Verdict;
import dev.faultline.schemas.codec.Codec;
import dev.faultline.schemas.state.Attributed;
import dev.faultline.schemas.state.StoredBuild;
import java.security.MessageDigest;
import java.time.Duration;
import java.util.Optional;
import org.apache.avro.specific.SpecificRecord;
import org.apache.kafka.streams.processor.PunctuationType;
import org.apache.kafka.streams.processor.api.Processor;
import org.apache.kafka.streams.processor.api.ProcessorContext;
import org.apache.kafka.streams.processor.api.Record;

/** Folds each build's evidence, and publishes its verdict whenever that changes. */
final class Correlate implements Processor<String, SpecificRecord, String, Verdict> {
  static final String STORE = "builds";

  /** Beyond this a build gives up details, since all its state is written with each change. */
  private static final int ROOMY_BYTES = 512 * 1024;

  private static final Duration KEEP_UNTROUBLED = Duration.ofDays(1);
  private static final Duration KEEP_OTHERS = Duration.ofDays(7);
  private static final Codec<StoredBuild> STORED = Codec.of(StoredBuild.class);
  private static final Codec<Verdict> VERDICTS = Codec.of(Verdict.class);

  private record Build(StoredBuild stored, BuildFold fold) {
    String id() {
      return stored.getState().getBuildId();
    }
  }

  private final RuleSet rules;
  private final CommitPace pace;
  private CommitPace.Task commits;
  private ProcessorContext<String, Verdict> context;
  private RecordStore<Build> builds;
  private BuildExpiry expiry;

  @SuppressWarnings("NullAway.Init") // Kafka Streams calls init before anything else.
  Correlate(RuleSet rules, CommitPace pace) {
    this.rules = rules;
    this.pace = pace;
  }

  @Override
  public void init(ProcessorContext<String, Verdict> context) {
    this.context = context;
    commits = pace.join(context);
    builds =
        new RecordStore<>(
            context.getStateStore(STORE), bytes -> resume(STORED.decode(bytes)), Build::id);
    expiry = new BuildExpiry(context.getStateStore(BuildExpiry.STORE));
    context.schedule(
        BuildExpiry.INTERVAL,
        PunctuationType.WALL_CLOCK_TIME,
        now -> expiry.takeDue(context.currentStreamTimeMs()).forEach(builds::delete));
  }

  @Override
  public void process(Record<String, SpecificRecord> record) {
    commits.read(record.timestamp());
    SpecificRecord evidence = record.value();
    Checks.key(
        record,
        evidence instanceof BuildEvent event
            ? event.getBuildId()
            : ((Attributed) evidence).getBuildId());
    String id = record.key();
    Build build = builds.get(id).orElseGet(() -> unknown(id));
    StoredBuild stored = build.stored();
    BuildFold fold = build.fold();
    boolean telling =
        evidence instanceof BuildEvent event
            ? fold.accept(event)
            : fold.accept((Attributed) evidence);

    long oldExpiry = stored.getExpiresMs();
    Optional<Verdict> verdict = telling ? fold.verdict() : Optional.empty();
    Optional<Verdict> revised = verdict.filter(v -> revise(stored, v));
    if (telling || oldExpiry < record.timestamp() + KEEP_UNTROUBLED.toMillis()) {
      boolean done = verdict.filter(Correlate::endedUntroubled).isPresent() && !fold.isImported();
      Duration keep = done ? KEEP_UNTROUBLED : KEEP_OTHERS;
      stored.setExpiresMs(BuildExpiry.roundUp(record.timestamp() + keep.toMillis()));
    }
    byte[] bytes = encode(stored, fold);

    // All that can fail has been done: a dead letter does not undo a write.
    builds.put(id, build, bytes);
    expiry.move(id, oldExpiry, stored.getExpiresMs());
    revised.ifPresent(v -> context.forward(new Record<>(id, v, context.currentSystemTimeMs())));
  }

  private Build unknown(String id) {
    return resume(new StoredBuild(new BuildFold(Reading.by(rules), id).save(), null, 0L, 0L));
  }

  private Build resume(StoredBuild stored) {
    return new Build(stored, new BuildFold(Reading.by(rules), stored.getState()));
  }

  private static boolean endedUntroubled(Verdict verdict) {
    return verdict.getIncident() == null && verdict.getOutcome().getRunning() == null;
  }

  /** Gives the verdict its version, and returns whether it is news. */
  private boolean revise(StoredBuild stored, Verdict verdict) {
    if (stored.getPublished() == null
        && verdict.getIncident() == null
        && verdict.getOutcome().getRunning() != null) {
      return false;
    }
    byte[] bytes = VERDICTS.encode(verdict);
    Checks.size(bytes, "the verdict");
    MessageDigest digest = Hashes.sha256();
    digest.update(bytes);
    String hash = Hashes.id(digest);
    if (hash.equals(stored.getPublished())) {
      return false;
    }
    stored.setPublished(hash);
    stored.setVersion(RecordStore.versionAfter(stored.getVersion(), context));
    verdict.setVersion(stored.getVersion());
    return true;
  }

  private static byte[] encode(StoredBuild stored, BuildFold fold) {
    byte[] bytes;
    do {
      stored.setState(fold.save());
      bytes = STORED.encode(stored);
    } while (bytes.length > ROOMY_BYTES && fold.shed());
    Checks.size(bytes, "the build's state");
    return bytes;
  }
}
