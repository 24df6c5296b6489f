package dev.faultline.web.log;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;

/** Reads one window with bounded work, however long its lines are. */
final class WindowReader {
  /** A window ends early once it has read this much. */
  private static final int MAX_BYTES = 2 << 20;

  /** The rest of a longer line is skipped unread, unless something is looked for. */
  private static final int MAX_LINE_BYTES = 1 << 20;

  private final PageSource source;
  private final String sourceId;
  private final long first;
  private final long last;
  private final Emphasis emphasis;
  private final News news;
  private final Painter painter = new Painter();
  private final List<Row> rows = new ArrayList<>();
  private Cursor cursor;
  private long next;
  private long bytes;

  WindowReader(
      PageSource source, String sourceId, long first, long last, Emphasis emphasis, News news) {
    this.source = source;
    this.sourceId = sourceId;
    this.first = first;
    this.last = last;
    this.emphasis = emphasis;
    this.news = news;
    next = first;
    cursor = new Cursor(source, sourceId, first, last);
  }

  /** The window may end before its last line, and a gap may make it longer at either end. */
  Window read() {
    news.readOpening(source, sourceId, first);
    for (Stretch met = cursor.next(); met != null; met = bytes < MAX_BYTES ? cursor.next() : null) {
      take(met);
    }
    long from = rows.isEmpty() ? first : Math.min(first, rows.get(0).first());
    return new Window(from, next - 1, List.copyOf(rows));
  }

  private void take(Stretch met) {
    if (met instanceof Row absent && absent.last() >= first) {
      add(absent);
    } else if (met instanceof Segment segment && segment.number() >= next) {
      boolean isNew = news.isNew(segment);
      add(painter.paint(shownPartOf(segment), emphasis, isNew));
    } else if (met instanceof Segment earlier && earlier.number() < first) {
      var unused = news.isNew(earlier);
      painter.pass(earlier);
    }
  }

  private void add(Row row) {
    int end = rows.size() - 1;
    if (row instanceof Row.Gap gap && end >= 0 && rows.get(end) instanceof Row.Gap before) {
      rows.set(end, new Row.Gap(before.first(), gap.last(), before.bytes() + gap.bytes()));
    } else {
      rows.add(row);
    }
    next = Math.max(next, row.last() + 1);
  }

  /**
   * Of a very long line, shows the part with what is sought, or else where its last state begins.
   */
  private Segment shownPartOf(Segment head) {
    Segment shown = head;
    Segment latest = head;
    long read = head.bytes().length;
    boolean found = head.unfinished() && holdsSought(head);
    while (latest.unfinished() && cursor.isWithin(head.number())) {
      if (found || (read > MAX_LINE_BYTES && emphasis.marks() == null)) {
        cursor = new Cursor(source, sourceId, head.number() + 1, last);
        break;
      }
      if (!(cursor.next() instanceof Segment more)) {
        break;
      }
      latest = more;
      read += more.bytes().length;
      found = holdsSought(more);
      shown = found || more.redraws() ? more : shown;
    }
    bytes += read;
    return shown;
  }

  private boolean holdsSought(Segment segment) {
    Pattern sought = emphasis.soughtIn(segment.number());
    return sought != null && sought.matcher(segment.plain()).find();
  }
}
