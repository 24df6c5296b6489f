package dev.faultline.web.log;

import java.util.ArrayList;
import java.util.List;
import java.util.NavigableMap;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Counts a log's matching lines, and keeps the first, the last and those around one place. So its
 * size is bounded, and yet every match can be reached step by step.
 */
public final class Matches {
  /** So many are kept on each side, and listed at once. */
  public static final int NEAR = 500;

  /** A match with its text. */
  public record Listed(int part, Row.Shown line) {}

  private final Place from;
  private final NavigableMap<Long, Place> kept = new TreeMap<>();
  private final List<Listed> listed = new ArrayList<>();
  private long total;
  private long before;
  private @Nullable Place stoppedAt;

  Matches(Place from) {
    this.from = from;
  }

  /** Takes the matches in order. A long line may come several times. */
  void add(Place place, Supplier<Row.Shown> line) {
    if (place.equals(kept.get(total))) {
      return;
    }
    kept.put(++total, place);
    if (place.isBefore(from)) {
      before++;
      if (before - NEAR > 1) {
        kept.remove(before - NEAR);
      }
    } else if (listed.size() < NEAR) {
      listed.add(new Listed(place.part(), line.get()));
    } else if (total - 1 > before + NEAR + 1) {
      kept.remove(total - 1);
    }
  }

  void stopAt(Place place) {
    stoppedAt = place;
  }

  public long total() {
    return total;
  }

  /** Returns the number, from 1, of the first match at or after the place, or else of the last. */
  public long current() {
    return Math.min(total, before + 1);
  }

  /** Returns the kept matches by their numbers. */
  public NavigableMap<Long, Place> kept() {
    return kept;
  }

  /** Counts on from the current match, and round the log's ends. */
  public Optional<Place> step(int steps) {
    return total == 0
        ? Optional.empty()
        : Optional.ofNullable(kept.get(Math.floorMod(current() - 1 + steps, total) + 1));
  }

  /** Returns the matches from the place on. */
  public List<Listed> listed() {
    return listed;
  }

  /** Returns where the list before this one begins. */
  public Optional<Place> earlier() {
    return Optional.ofNullable(before == 0 ? null : kept.get(Math.max(1, before - NEAR + 1)));
  }

  public Optional<Place> later() {
    return Optional.ofNullable(kept.get(before + NEAR + 1));
  }

  /** Returns where time ran out, if it did. */
  public Optional<Place> stoppedAt() {
    return Optional.ofNullable(stoppedAt);
  }
}
