package dev.faultline.diagnosis.tests;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.faultline.diagnosis.text.Clip;
import dev.faultline.schemas.state.Fate;
import dev.faultline.schemas.state.TestEntry;

/** One failed test, to which its runner adds what later lines say. */
final class Failure {
  static final int MAX_NAME_BYTES = 500;
  static final int MAX_MESSAGE_BYTES = 240;
  static final int MAX_FILE_BYTES = 200;

  /** How many lines after its first a message may take in. */
  private static final int MESSAGE_LINES = 5;

  /** Stands for a test that is counted but not listed, and keeps nothing. */
  static final Failure UNLISTED = new Failure(entry("", "", "", 0));

  private final TestEntry entry;

  Failure(TestEntry entry) {
    this.entry = entry;
  }

  static TestEntry entry(String runner, String scope, String name, long line) {
    return new TestEntry(runner, scope, name, "", "", "", "", 0, line, 0L, line, Fate.FAILED, 0, 0);
  }

  static TestEntry copy(TestEntry entry) {
    var copy = new TestEntry();
    for (int field = 0; field < entry.getSchema().getFields().size(); field++) {
      copy.put(field, entry.get(field));
    }
    return copy;
  }

  TestEntry entry() {
    return entry;
  }

  String name() {
    return entry.getName();
  }

  String scope() {
    return entry.getScope();
  }

  String selector() {
    return entry.getSelector();
  }

  String file() {
    return entry.getFile();
  }

  int nameBytes() {
    return (name() + scope() + selector() + entry.getParent()).getBytes(UTF_8).length;
  }

  boolean hasMessage() {
    return !entry.getMessage().isEmpty();
  }

  boolean isListed() {
    return this != UNLISTED;
  }

  /** Takes the message, unless there is one. */
  Failure says(long line, String message) {
    return hasMessage() ? this : saysInstead(line, message);
  }

  Failure saysInstead(long line, String message) {
    if (isListed() && !message.isBlank()) {
      entry.setMessage(Clip.toBytes(message.strip(), MAX_MESSAGE_BYTES));
      entry.setMessageLine(line);
    }
    return this;
  }

  /** Begins the message, or goes on with one that has just begun. */
  void adds(long line, String text) {
    long since = line - entry.getMessageLine();
    if (hasMessage() && since <= MESSAGE_LINES && !entry.getMessage().endsWith("…")) {
      saysInstead(entry.getMessageLine(), entry.getMessage() + " " + text);
    } else {
      says(line, text);
    }
  }

  /** Takes the place in the source, unless one is known. */
  Failure at(String file, int line) {
    if (isListed() && entry.getFileLine() == 0) {
      entry.setFile(Clip.toBytes(file, MAX_FILE_BYTES));
      entry.setFileLine(line);
    }
    return this;
  }

  Failure selectedBy(String selector) {
    if (isListed()) {
      entry.setSelector(Clip.toBytes(selector, MAX_NAME_BYTES));
    }
    return this;
  }

  /** Moves its line to where its details begin, unless they were printed before. */
  Failure toldAt(long line) {
    if (isListed() && !hasMessage()) {
      entry.setLine(line);
      entry.setLastLine(line);
    }
    return this;
  }

  /** Notes that its details go on to this line. A later attempt's are not joined to them. */
  void reaches(long line) {
    if (isListed() && line - entry.getLastLine() <= MESSAGE_LINES) {
      entry.setLastLine(line);
    }
  }

  Failure ends(Fate fate) {
    if (isListed()) {
      entry.setFate(fate);
    }
    return this;
  }
}
