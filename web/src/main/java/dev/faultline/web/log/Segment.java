package dev.faultline.web.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.faultline.search.logs.Escapes;

/**
 * A line without its newline, or a part of a very long one.
 *
 * @param continued whether the line began before these bytes
 * @param unfinished whether it goes on after them
 */
@SuppressWarnings("ArrayRecordComponent") // Segments are never compared.
record Segment(long number, byte[] bytes, boolean continued, boolean unfinished)
    implements Stretch {
  String text() {
    return new String(bytes, UTF_8);
  }

  /** Returns the text without its escape codes. */
  String plain() {
    String text = text();
    return text.indexOf('\033') < 0 ? text : Escapes.SEQUENCE.matcher(text).replaceAll("");
  }

  /** Whether a carriage return in it lets later text replace earlier. */
  boolean redraws() {
    for (int i = 0; i < bytes.length - 1; i++) {
      if (bytes[i] == '\r') {
        return true;
      }
    }
    return false;
  }
}
