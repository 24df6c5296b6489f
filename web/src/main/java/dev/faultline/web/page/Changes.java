package dev.faultline.web.page;

import dev.faultline.common.Text;
import dev.faultline.common.Units;
import dev.faultline.schemas.JobRun;
import dev.faultline.schemas.MemoryUse;
import dev.faultline.schemas.Outcome;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;

/** How a build differs from its job's last green run. What either of them lacks is left out. */
final class Changes {
  /** Times and sizes that are closer than this count as the same. */
  private static final double NOISE = 0.1;

  record Change(String what, String before, String now) {}

  private final List<Change> changed = new ArrayList<>();
  private final List<String> same = new ArrayList<>();

  Changes(JobRun green, Entry entry) {
    Outcome now = entry.outcome();
    MemoryUse memory = now.getMemory();
    name("commit", green.getCommit(), entry.ci().getCommit(), Text::commit);
    name("branch", green.getBranch(), entry.ci().getBranch(), name -> name);
    name("host", green.getHost(), now.getHost(), name -> name);
    name("image", green.getImage(), now.getImage(), name -> name);
    name("kernel", green.getKernel(), now.getKernel(), name -> name);
    amount("duration", green.getDurationNs(), now.getDurationNs(), Changes::duration);
    amount(
        "peak memory",
        green.getPeakBytes(),
        memory == null ? null : memory.getPeakBytes(),
        Units::bytes);
  }

  List<Change> changed() {
    return changed;
  }

  List<String> same() {
    return same;
  }

  private void name(
      String what, @Nullable String before, @Nullable String now, Function<String, String> words) {
    if (before == null || now == null) {
      return;
    }
    if (before.equals(now)) {
      same.add(what);
    } else {
      changed.add(new Change(what, words.apply(before), words.apply(now)));
    }
  }

  private void amount(
      String what, @Nullable Long before, @Nullable Long now, LongFunction<String> words) {
    if (before == null || now == null) {
      return;
    }
    var change = new Change(what, words.apply(before), words.apply(now));
    if (Math.abs(now - before) <= NOISE * before || change.before.equals(change.now)) {
      same.add(what + " (about " + change.before + ")");
    } else {
      changed.add(change);
    }
  }

  private static String duration(long nanos) {
    return Units.duration(Duration.ofNanos(nanos));
  }
}
