package dev.faultline.web.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.faultline.common.Units;
import dev.faultline.schemas.state.LogPage;
import dev.faultline.schemas.state.LogPart;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.util.Iterator;
import java.util.List;

/** A log's bytes as they were stored, with a line of ours wherever some are missing. */
public final class Download {
  private final BuildLog log;
  private final OutputStream out;
  private boolean midLine;

  private Download(BuildLog log, OutputStream out) {
    this.log = log;
    this.out = out;
  }

  /** Returns a name that no shell, browser or file system reads anything into. */
  public static String fileName(String buildId) {
    String name = buildId.replaceAll("[^A-Za-z0-9]+", "-").replaceAll("^-|-$", "");
    return (name.isEmpty() ? "build" : name.substring(Math.max(0, name.length() - 100))) + ".log";
  }

  public static void write(BuildLog log, List<LogPart> parts, OutputStream out) throws IOException {
    var download = new Download(log, out);
    for (LogPart part : parts) {
      download.endLine();
      download.write(part);
    }
  }

  private void write(LogPart part) throws IOException {
    long offset = 0;
    Iterator<LogPage> pages = log.source().pages(part.getSourceId(), 1, Long.MAX_VALUE);
    while (pages.hasNext()) {
      LogPage page = pages.next();
      note(page.getOffset() - offset, "still on its way");
      note(page.getMissing(), "not kept");
      ByteBuffer data = page.getData().duplicate();
      offset = page.getOffset() + data.remaining() + page.getMissing();
      if (data.hasRemaining()) {
        midLine = data.get(data.limit() - 1) != '\n';
        Channels.newChannel(out).write(data);
      }
    }
    note(part.getSize() - offset, "still on its way");
  }

  private void note(long bytes, String why) throws IOException {
    if (bytes > 0) {
      endLine();
      out.write(
          "[faultline: %s of the log: %s]\n".formatted(Units.bytes(bytes), why).getBytes(UTF_8));
    }
  }

  private void endLine() throws IOException {
    if (midLine) {
      out.write('\n');
      midLine = false;
    }
  }
}
