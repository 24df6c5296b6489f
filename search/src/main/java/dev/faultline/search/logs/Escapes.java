package dev.faultline.search.logs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.ByteBuffer;
import java.text.Normalizer;
import java.util.regex.Pattern;

/** The escape sequences in a log, which a terminal obeys and does not show. */
public final class Escapes {
  /** One sequence. None goes past its line's end, so that a stray one cannot swallow the log. */
  public static final Pattern SEQUENCE =
      Pattern.compile(
          "\\e(?:\\[8mha:[^\\e\\r\\n]*+" // a Jenkins console note
              + "|\\[[0-?]*+[ -/]*+[@-~]"
              + "|[\\]PX^_][^\\a\\e\\r\\n]*+\\a?"
              + "|[ -/]*+[0-~])");

  private Escapes() {}

  /** Returns what a person sees of these bytes, with each accented letter in its usual form. */
  static String plain(ByteBuffer data) {
    String text = UTF_8.decode(data.duplicate()).toString();
    String shown = text.indexOf(0x1b) < 0 ? text : SEQUENCE.matcher(text).replaceAll("");
    return Normalizer.normalize(shown, Normalizer.Form.NFC);
  }
}
