package dev.faultline.streams.log;

import dev.faultline.schemas.state.LogPage;
import dev.faultline.schemas.state.Shipment;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.function.Consumer;

/**
 * Cuts a source's pieces into pages. The pages depend only on the bytes, so a page that is made
 * again takes the place of the first.
 */
final class Pager {
  private final Shipment shipment;
  private final int pageBytes;
  private final Consumer<LogPage> pages;

  /** What follows the shipment's offset. */
  private final ByteBuffer held;

  Pager(Shipment shipment, int pageBytes, Consumer<LogPage> pages) {
    this.shipment = shipment;
    this.pageBytes = pageBytes;
    this.pages = pages;
    held = ByteBuffer.allocate(2 * pageBytes);
  }

  void add(LogPage piece) {
    ByteBuffer data = piece.getData().duplicate();
    if (!data.hasRemaining()) {
      return;
    }
    skipTo(piece.getOffset(), piece.getFirstLine());
    data.position(data.position() + (int) (position() - piece.getOffset()));
    while (data.hasRemaining()) {
      int length = Math.min(data.remaining(), held.remaining());
      held.put(data.slice(data.position(), length));
      data.position(data.position() + length);
      for (int cut = cut(); cut > 0; cut = cut()) {
        close(cut);
      }
    }
  }

  /** Sends the rest of a log of that size, as a page that may yet grow. */
  void finish(long size, long lastLine) {
    skipTo(size, lastLine);
    if (held.position() > 0) {
      pages.accept(page(held.position()));
    }
    shipment.setSent(size);
  }

  private long position() {
    return shipment.getOffset() + held.position();
  }

  private void skipTo(long offset, long line) {
    if (offset > position()) {
      if (held.position() > 0) {
        close(held.position());
      }
      send(
          LogEnd.gap(
              shipment.getSourceId(), shipment.getOffset(), shipment.getLine(), offset, line));
    }
  }

  /** Returns the length of the first page, or 0 while more bytes could change that. */
  private int cut() {
    byte[] bytes = held.array();
    if (held.position() < pageBytes) {
      return 0;
    }
    for (int length = pageBytes; length > 0; length--) {
      if (bytes[length - 1] == '\n') {
        return length;
      }
    }
    for (int length = pageBytes + 1; length <= held.position(); length++) {
      if (bytes[length - 1] == '\n') {
        return length;
      }
    }
    return held.hasRemaining() ? 0 : beforeLastWord(bytes);
  }

  /** In a line that fills a page, a word that is cut could not be found, nor a character shown. */
  private int beforeLastWord(byte[] bytes) {
    for (int length = bytes.length; length > pageBytes; length--) {
      if (bytes[length - 1] == ' ' || bytes[length - 1] == '\r') {
        return length;
      }
    }
    int length = bytes.length - 1;
    while (length > bytes.length - 4 && (bytes[length] & 0xc0) == 0x80) {
      length--;
    }
    return length;
  }

  private void close(int length) {
    send(page(length));
    shipment.setKeptBytes(shipment.getKeptBytes() + length);
    held.flip().position(length).compact();
  }

  private void send(LogPage page) {
    pages.accept(page);
    shipment.setOffset(ChunkStore.endOf(page));
    shipment.setLine(page.getFirstLine() + page.getNewlines());
    shipment.setSent(shipment.getOffset());
  }

  private LogPage page(int length) {
    ByteBuffer data = ByteBuffer.wrap(Arrays.copyOf(held.array(), length));
    return new LogPage(
        shipment.getSourceId(),
        shipment.getOffset(),
        shipment.getLine(),
        LogEnd.newlinesIn(data),
        data,
        0L);
  }
}
