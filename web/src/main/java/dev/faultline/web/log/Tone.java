package dev.faultline.web.log;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** What a CI system's marker says of a line. The marker gives way to the label. */
public enum Tone {
  /** Only for the CI system, whose own viewer would not show it. */
  MARKER(
      "",
      "(?=(?:##\\[endgroup]|::endgroup::|section_(?:start|end):\\d+:\\S*|travis_(?:fold|time):\\S*"
          + "|##teamcity\\[blockClosed [^]]*]|\\^\\^\\^ \\+\\+\\+)\\s*$)"),
  HEADING("", "##\\[(?:group|section)]|::group::"),
  COMMAND("", "(?:##)?\\[command]"),
  ERROR("Error: ", "##\\[error]|::error(?: [^:]*)?::"),
  WARNING("Warning: ", "##\\[warning]|::warning(?: [^:]*)?::"),
  NOTICE("Notice: ", "##\\[notice]|::notice(?: [^:]*)?::"),
  QUIET("", "##\\[debug]|::debug::|(?=\\[Pipeline] |##teamcity\\[)"),
  PLAIN("", "");

  /** A line's tone, and how many characters its marker takes. */
  record Marked(Tone tone, int length) {}

  private final String label;
  private final Pattern marker;

  Tone(String label, String marker) {
    this.label = label;
    this.marker = Pattern.compile(marker);
  }

  String label() {
    return label;
  }

  static Marked of(CharSequence text) {
    for (Tone tone : values()) {
      Matcher marker = tone.marker.matcher(text);
      if (marker.lookingAt()) {
        return new Marked(tone, marker.end());
      }
    }
    throw new AssertionError("every line is at least plain");
  }
}
