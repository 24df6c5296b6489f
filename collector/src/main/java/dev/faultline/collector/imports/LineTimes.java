package dev.faultline.collector.imports;

import dev.faultline.collector.imports.RunFacts.Times;
import dev.faultline.diagnosis.text.LineReader;
import java.nio.ByteBuffer;

/**
 * Finds when a log began and ended by the times that its CI system put on its lines. One that has
 * none from its start has only those of the programs that it ran, which may be a test's inventions.
 */
final class LineTimes {
  private static final int HEADING_LINES = 3;

  private final LineReader reader = new LineReader(line -> count());
  private long lines;
  private boolean stamped;

  void accept(ByteBuffer text) {
    if (stamped || lines < HEADING_LINES) {
      reader.accept(text.array(), text.arrayOffset() + text.position(), text.remaining());
    }
  }

  private void count() {
    stamped |= ++lines <= HEADING_LINES && reader.firstTime() != null;
  }

  Times finish() {
    reader.flush();
    return stamped ? new Times(reader.firstTime(), reader.lastTime(), null) : Times.NONE;
  }
}
