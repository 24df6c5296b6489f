package dev.faultline.streams;

import java.util.LinkedHashMap;
import java.util.Map;

/** A map that keeps only the entries that were used last. */
@SuppressWarnings("serial") // It is never serialised.
final class Latest<V> extends LinkedHashMap<String, V> {
  private final int room;

  Latest(int room) {
    super(16, 0.75f, true);
    this.room = room;
  }

  @Override
  protected boolean removeEldestEntry(Map.Entry<String, V> eldest) {
    return size() > room;
  }
}
