package dev.faultline.diagnosis.tests;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Tells whether raw output may show a flaky test, so that the log of a build that passed is worth
 * reading. The signs are the words by which runners announce a rerun, or a failure that the build
 * must then have got past.
 */
public final class RerunSigns {
  /** No sign is longer, so pieces that overlap by this much miss none. */
  public static final int MAX_BYTES = 32;

  /** None spans a place where its runner changes the colour. */
  private static final List<String> SIGNS =
      List.of(
          "RERUN",
          " rerun in ",
          " rerun\033",
          "rerun previous",
          "= FAILURES =",
          "= ERRORS =",
          "FAILED",
          "<<< FAILURE!",
          "<<< ERROR!",
          "Flakes:",
          "Flaked tests:",
          "--- FAIL: ",
          "(re-run ",
          "FLAKY",
          "***Failed",
          "***Timeout",
          "***Exception",
          "RETRY ERRORS",
          "(retry x",
          "(retry #",
          " flaky\n",
          " flaky\r",
          " flaky\033",
          "RSpec::Retry",
          "Failed examples:",
          "FAILURES!",
          "ERRORS!",
          "Error Message:",
          " FAIL ",
          "\nFAIL ",
          " failing\n",
          " failing\033",
          "not ok ");

  /** Every sign has this many places for a gram of three bytes, so one step in so many finds it. */
  private static final int STRIDE = 3;

  private static final int SLOT_BITS = 14;

  @SuppressWarnings("ArrayRecordComponent") // It is private, and never compared.
  private record Place(byte[] sign, int offset, @Nullable Place next) {}

  private static final @Nullable Place[] PLACES = new Place[1 << SLOT_BITS];

  static {
    for (String text : SIGNS) {
      byte[] sign = text.getBytes(UTF_8);
      for (int offset = 0; offset < STRIDE; offset++) {
        int slot = slot(sign, offset);
        PLACES[slot] = new Place(sign, offset, PLACES[slot]);
      }
    }
  }

  private RerunSigns() {}

  /** Returns whether a whole sign stands between the two positions. */
  public static boolean in(byte[] bytes, int from, int to) {
    for (int at = from; at <= to - 3; at += STRIDE) {
      for (Place place = PLACES[slot(bytes, at)]; place != null; place = place.next()) {
        int start = at - place.offset();
        int end = start + place.sign().length;
        if (start >= from
            && end <= to
            && Arrays.equals(bytes, start, end, place.sign(), 0, end - start)) {
          return true;
        }
      }
    }
    return false;
  }

  private static int slot(byte[] bytes, int at) {
    int gram = bytes[at] << 16 ^ bytes[at + 1] << 8 ^ bytes[at + 2];
    return (gram * 0x9e3779b1) >>> (Integer.SIZE - SLOT_BITS);
  }
}
