package dev.faultline.cli.query.log;

import dev.faultline.common.Text;
import dev.faultline.common.UserError;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Lines of one part, from 1, with both ends included. */
record LineRange(long first, long last) {
  static final LineRange ALL = new LineRange(1, Long.MAX_VALUE);

  private static final Pattern FORM = Pattern.compile("(\\d{0,15})(?:(-|:|\\.\\.)(\\d{0,15}))?");

  static LineRange parse(String text) {
    Matcher form = FORM.matcher(text.strip());
    if (form.matches() && text.chars().anyMatch(Character::isDigit)) {
      long first = form.group(1).isEmpty() ? 1 : Long.parseLong(form.group(1));
      String end = form.group(2) == null ? form.group(1) : form.group(3);
      var range = new LineRange(first, end.isEmpty() ? Long.MAX_VALUE : Long.parseLong(end));
      if (first > 0 && !range.isEmpty()) {
        return range;
      }
    }
    throw UserError.usage(
        "--lines needs rising numbers from 1, such as 120-180, 120- or 120, not '%s'"
            .formatted(Text.clip(text, 40)));
  }

  LineRange within(LineRange other) {
    return new LineRange(Math.max(first, other.first), Math.min(last, other.last));
  }

  boolean isEmpty() {
    return first > last;
  }
}
