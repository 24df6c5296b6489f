package dev.faultline.diagnosis.tests;

import static java.util.Objects.requireNonNullElse;

import dev.faultline.diagnosis.text.Clip;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** What runners remember from line to line. The notes that were written longest ago make room. */
final class Notes {
  private static final int MAX_NOTES = 48;
  private static final int MAX_KEY_BYTES = 200;

  private final Map<String, String> notes = new LinkedHashMap<>();

  void put(String key, String value) {
    take(key);
    notes.put(Clip.toBytes(key, MAX_KEY_BYTES), Clip.toBytes(value, Failure.MAX_NAME_BYTES));
    if (notes.size() > MAX_NOTES) {
      notes.remove(notes.keySet().iterator().next());
    }
  }

  /** Returns the note, or "". */
  String get(String key) {
    return notes.getOrDefault(Clip.toBytes(key, MAX_KEY_BYTES), "");
  }

  /** Returns the note, or "", and forgets it. */
  String take(String key) {
    return requireNonNullElse(notes.remove(Clip.toBytes(key, MAX_KEY_BYTES)), "");
  }

  /** Keeps a message that comes before it is known whether its test fails. */
  void hold(String test, long line, String file, int fileLine, String message) {
    String place = Clip.toBytes(file, Failure.MAX_FILE_BYTES);
    put("said " + test, line + "\n" + place + "\n" + fileLine + "\n" + message);
  }

  /** Gives a failure the message that was held for it. */
  Failure deliver(String test, Failure failure) {
    String[] held = take("said " + test).split("\n", 4);
    return held.length < 4
        ? failure
        : failure.says(Long.parseLong(held[0]), held[3]).at(held[1], Integer.parseInt(held[2]));
  }

  /** Adds a line to a held message. */
  void extend(String test, String text) {
    if (holds(test)) {
      put("said " + test, get("said " + test) + " " + text);
    }
  }

  boolean holds(String test) {
    return !get("said " + test).isEmpty();
  }

  void drop(String test) {
    take("said " + test);
  }

  List<String> save() {
    List<String> saved = new ArrayList<>();
    notes.forEach((key, value) -> saved.addAll(List.of(key, value)));
    return saved;
  }

  void restore(List<String> saved) {
    for (int i = 0; i + 1 < saved.size(); i += 2) {
      notes.put(saved.get(i), saved.get(i + 1));
    }
  }
}
