package dev.faultline.web.log;

import dev.faultline.diagnosis.baseline.Baseline;
import dev.faultline.diagnosis.baseline.LineShape;
import dev.faultline.diagnosis.baseline.Novelty;
import dev.faultline.diagnosis.text.Line;
import dev.faultline.diagnosis.text.LineReader;

/** Tells which of one part's lines are new, by reading them as the diagnosis does. */
final class News {
  private static final int OPENING_LINES = 200;
  private static final int OPENING_BYTES = 64 << 10;
  private static final byte[] NEWLINE = {'\n'};

  private final Baseline baseline;
  private final LineReader reader = new LineReader(this::judge);
  private boolean isNew;

  News(Baseline baseline) {
    this.baseline = baseline;
  }

  /** A log's opening decides whether a logger's prefix is part of its lines. */
  void readOpening(PageSource source, String sourceId, long before) {
    if (baseline.samples().isEmpty() || before <= 1) {
      return;
    }
    var cursor = new Cursor(source, sourceId, 1, Math.min(OPENING_LINES, before - 1));
    int bytes = 0;
    while (bytes < OPENING_BYTES && cursor.next() instanceof Segment segment) {
      bytes += segment.bytes().length;
      var unused = isNew(segment);
    }
  }

  /** A line that was redrawn is judged by its last state. */
  boolean isNew(Segment segment) {
    isNew = false;
    if (!baseline.samples().isEmpty() && !segment.continued()) {
      reader.accept(segment.bytes(), 0, segment.bytes().length);
      reader.accept(NEWLINE, 0, 1);
    }
    return isNew;
  }

  private void judge(Line line) {
    isNew = baseline.of(LineShape.of(line)) == Novelty.NEW;
  }
}
