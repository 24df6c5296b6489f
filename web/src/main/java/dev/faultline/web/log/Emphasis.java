package dev.faultline.web.log;

import java.util.function.LongPredicate;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * What must not be lost when one part's lines are shortened for showing.
 *
 * @param marks what the reader looks for
 * @param causeLine zero if the cause is not in this part
 * @param cause how the cause's text begins
 * @param inFull picks the lines that get more room
 */
record Emphasis(
    @Nullable Pattern marks, long causeLine, @Nullable Pattern cause, LongPredicate inFull) {
  static final int USUAL_CHARS = 2_000;
  static final int FULL_CHARS = 20_000;

  @Nullable Pattern soughtIn(long line) {
    return marks == null && line == causeLine ? cause : marks;
  }

  int maxChars(long line) {
    return inFull.test(line) ? FULL_CHARS : USUAL_CHARS;
  }
}
