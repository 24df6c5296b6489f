package dev.faultline.diagnosis.text;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.faultline.common.Text;

/** Bounds text by its size in UTF-8, which is what a saved state is measured in. */
public final class Clip {
  private static final int ELLIPSIS_BYTES = 3;

  private Clip() {}

  /** Decodes UTF-8, and cuts it as {@link #toBytes(String, int)} does. */
  public static String toBytes(byte[] utf8, int maxBytes) {
    String text = new String(utf8, UTF_8);
    // Only the mark that replaces an invalid byte is longer than what it was decoded from.
    return utf8.length <= maxBytes && text.indexOf('\ufffd') < 0 ? text : toBytes(text, maxBytes);
  }

  /** Returns as much of the text's end as fits. */
  public static String lastBytes(String text, int maxBytes) {
    byte[] utf8 = text.getBytes(UTF_8);
    int from = Math.max(0, utf8.length - maxBytes);
    while (from < utf8.length && (utf8[from] & 0xc0) == 0x80) {
      from++;
    }
    return new String(utf8, from, utf8.length - from, UTF_8);
  }

  /** Cuts the middle out of a text that has more than {@code maxChars}. */
  public static String keepingEnds(String text, int maxChars) {
    if (text.length() <= maxChars) {
      return text;
    }
    String end = lastBytes(text, maxChars * 2 / 5);
    return Text.clip(text, maxChars - end.length()) + end;
  }

  /** Cuts the text to at most {@code maxBytes}, ending it with an ellipsis if anything was cut. */
  public static String toBytes(String text, int maxBytes) {
    if (text.length() * 3 <= maxBytes) {
      return text;
    }
    byte[] utf8 = text.getBytes(UTF_8);
    if (utf8.length <= maxBytes) {
      return text;
    }
    int kept = Math.max(0, maxBytes - ELLIPSIS_BYTES);
    while (kept > 0 && (utf8[kept] & 0xc0) == 0x80) {
      kept--; // to the start of the character
    }
    return new String(utf8, 0, kept, UTF_8).concat("…");
  }
}
