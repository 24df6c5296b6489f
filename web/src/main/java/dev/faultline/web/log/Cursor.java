package dev.faultline.web.log;

import dev.faultline.schemas.state.LogPage;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.Iterator;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/**
 * Cuts a part's pages into lines, holding one page at a time. It begins with the page of its first
 * line, so it also gives the lines before that one on the page.
 */
final class Cursor {
  private static final int SEGMENT_BYTES = 64 << 10;

  /** A long line's segments overlap by this much, so that no match is cut in two. */
  private static final int OVERLAP_BYTES = 2 << 10;

  private final Iterator<LogPage> pages;
  private final long last;
  private final Queue<Stretch> ready = new ArrayDeque<>();
  private final ByteArrayOutputStream begun = new ByteArrayOutputStream();
  private long line;
  private boolean continued;
  private long offset = -1;

  Cursor(PageSource source, String sourceId, long first, long last) {
    this.pages = source.pages(sourceId, first, last);
    this.line = first;
    this.last = last;
  }

  /** Returns null at the end. */
  @Nullable Stretch next() {
    fill();
    return ready.poll();
  }

  /** Whether more of this line comes next. */
  boolean isWithin(long number) {
    fill();
    return ready.peek() instanceof Segment segment && segment.number() == number;
  }

  private void fill() {
    while (ready.isEmpty() && line <= last) {
      if (pages.hasNext()) {
        read(pages.next());
      } else {
        endLine(false);
        await(last + 1);
      }
    }
  }

  private void read(LogPage page) {
    if (offset != page.getOffset()) {
      endLine(true);
      await(page.getFirstLine());
    }
    ByteBuffer data = page.getData().duplicate();
    offset = page.getOffset() + data.remaining() + page.getMissing();
    if (page.getMissing() > 0) {
      long after = page.getFirstLine() + page.getNewlines();
      long first = Math.min(after, page.getFirstLine() + (begun.size() > 0 ? 1 : 0));
      endLine(true);
      ready.add(new Row.Gap(first, after - 1, page.getMissing()));
      line = after;
      return;
    }
    line = page.getFirstLine();
    byte[] bytes = new byte[data.remaining()];
    data.get(bytes);
    split(bytes);
  }

  private void split(byte[] bytes) {
    int start = 0;
    for (int i = 0; i < bytes.length && line <= last; i++) {
      if (bytes[i] == '\n') {
        begun.write(bytes, start, i - start);
        emit(false);
        start = i + 1;
      }
    }
    begun.write(bytes, start, bytes.length - start);
    if (begun.size() >= SEGMENT_BYTES && line <= last) {
      byte[] head = begun.toByteArray();
      ready.add(new Segment(line, head, continued, true));
      continued = true;
      begun.reset();
      begun.writeBytes(Arrays.copyOfRange(head, head.length - OVERLAP_BYTES, head.length));
    }
  }

  /** Hands on a line that has no newline, if one was begun. */
  private void endLine(boolean unfinished) {
    if (begun.size() > 0) {
      emit(unfinished);
    }
  }

  private void emit(boolean unfinished) {
    ready.add(new Segment(line++, begun.toByteArray(), continued, unfinished));
    begun.reset();
    continued = false;
  }

  private void await(long nextLine) {
    if (line < nextLine) {
      ready.add(new Row.Awaited(line, nextLine - 1));
      line = nextLine;
    }
  }
}
