package dev.faultline.streams.preview;

import dev.faultline.diagnosis.build.BuildFold;
import dev.faultline.diagnosis.build.Reading;
import dev.faultline.diagnosis.rules.RuleSet;
import dev.faultline.schemas.Verdict;
import dev.faultline.schemas.codec.Codec;
import dev.faultline.schemas.state.BuildState;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/**
 * Folds builds under two sets of rules. It knows how much evidence each has, so it holds a build
 * only from its first piece to its last, however late that comes.
 */
final class Comparison {
  private static final Codec<BuildState> STATES = Codec.of(BuildState.class);

  private final Side present;
  private final Side proposed;
  private final Map<String, Integer> awaited;
  private final long roomBytes;
  private final Consumer<Difference> listener;
  private long compared;
  private long changed;
  private long headless;
  private long skipped;

  /** Takes over {@code awaited}: the number of pieces of evidence for each build. */
  Comparison(
      RuleSet present,
      RuleSet proposed,
      Map<String, Integer> awaited,
      long roomBytes,
      Consumer<Difference> listener) {
    this.present = new Side(present);
    this.proposed = new Side(proposed);
    this.awaited = awaited;
    this.roomBytes = roomBytes;
    this.listener = listener;
  }

  void accept(Evidence evidence) {
    String id = evidence.buildId();
    Integer left = awaited.computeIfPresent(id, (unused, count) -> count - 1);
    if (left == null) {
      return;
    }
    if (!fold(evidence) || present.bytes + proposed.bytes > roomBytes) {
      skipped++;
      forget(id);
    } else if (left == 0) {
      conclude(id);
    }
  }

  private boolean fold(Evidence evidence) {
    try {
      present.accept(evidence);
      proposed.accept(evidence);
      return true;
    } catch (RuntimeException deadLetter) {
      return false;
    }
  }

  /** Concludes the builds that lost records to retention since they were counted. */
  Totals finish(long unusableRecords) {
    List.copyOf(awaited.keySet()).forEach(this::conclude);
    return new Totals(compared, changed, headless, skipped, unusableRecords);
  }

  private void conclude(String id) {
    Optional<Verdict> before;
    Optional<Verdict> after;
    try {
      before = present.load(id).verdict();
      after = proposed.load(id).verdict();
    } catch (RuntimeException deadLetter) {
      skipped++;
      return;
    } finally {
      forget(id);
    }
    if (before.isEmpty() || after.isEmpty()) {
      headless++;
      return;
    }
    compared++;
    Difference difference = Difference.between(before.get(), after.get());
    if (!difference.fields().isEmpty()) {
      changed++;
      listener.accept(difference);
    }
  }

  private void forget(String id) {
    awaited.remove(id);
    present.store(id, null);
    proposed.store(id, null);
  }

  /** The open builds under one set of rules. They are kept encoded, so that their size is known. */
  private static final class Side {
    private final RuleSet rules;
    private final Map<String, byte[]> states = new HashMap<>();
    private long bytes;

    Side(RuleSet rules) {
      this.rules = rules;
    }

    void accept(Evidence evidence) {
      BuildFold fold = load(evidence.buildId());
      evidence.step().accept(fold);
      store(evidence.buildId(), STATES.encode(fold.save()));
    }

    BuildFold load(String id) {
      byte[] state = states.get(id);
      return state == null
          ? new BuildFold(Reading.by(rules), id)
          : new BuildFold(Reading.by(rules), STATES.decode(state));
    }

    void store(String id, byte @Nullable [] state) {
      byte[] old = state == null ? states.remove(id) : states.put(id, state);
      bytes += (state == null ? 0 : state.length) - (old == null ? 0 : old.length);
    }
  }
}
