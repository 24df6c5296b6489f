package dev.faultline.search.logs;

import dev.faultline.schemas.state.LogPage;
import java.nio.ByteBuffer;
import java.util.Optional;
import java.util.function.Function;

/**
 * Trims from each page of a part what the pages before it held. A topology that reads a build anew
 * may cut its pages elsewhere than the one that it replaces, and both sets are then stored.
 */
final class Seam implements Function<LogPage, Optional<LogPage>> {
  private long offset;
  private long line;

  @Override
  public Optional<LogPage> apply(LogPage page) {
    long end = page.getOffset() + page.getData().remaining() + page.getMissing();
    long lastLine = page.getFirstLine() + page.getNewlines();
    if (end <= offset) {
      return Optional.empty();
    }
    LogPage rest = page;
    if (page.getOffset() < offset) {
      ByteBuffer data = page.getData().duplicate();
      long missing = page.getMissing() > 0 ? end - offset : 0;
      data.position((int) (data.limit() - (end - offset - missing)));
      rest = new LogPage(page.getSourceId(), offset, line, lastLine - line, data.slice(), missing);
    }
    offset = end;
    line = lastLine;
    return Optional.of(rest);
  }
}
