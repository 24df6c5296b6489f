package dev.faultline.web.log;

import java.util.Arrays;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/**
 * The style that ANSI codes have set. The pages' policy allows no inline style, so every colour
 * becomes one of the eight that the style sheet keeps readable. Concealed text is shown.
 */
final class Pen {
  private static final int NONE = -1;
  private static final int BLACK = 0;
  private static final int WHITE = 7;

  private int ink = NONE;
  private int ground = NONE;
  private boolean bold;
  private boolean faint;
  private boolean italic;
  private boolean underlined;
  private boolean inverse;

  /** Takes what stands between "ESC [" and "m". */
  void set(String parameters) {
    // With colons, a colour's parts may begin with an empty one for its colour space.
    int[] codes =
        Arrays.stream(parameters.replace(":2::", ":2:").split("[;:]", -1))
            .mapToInt(Pen::number)
            .toArray();
    int at = 0;
    while (at < codes.length) {
      int code = codes[at++];
      if (code == 38 || code == 48 || code == 58) {
        int[] colour = Arrays.copyOfRange(codes, at, at + 4);
        at += colour[0] == 2 ? 4 : 2;
        int nearest =
            colour[0] == 2 ? nearest(colour[1], colour[2], colour[3]) : indexed(colour[1]);
        ink = code == 38 ? nearest : ink;
        ground = code == 48 ? nearest : ground;
      } else {
        obey(code);
      }
    }
  }

  private void obey(int code) {
    switch (code) {
      case 0 -> Arrays.stream(new int[] {22, 23, 24, 27, 39, 49}).forEach(this::obey);
      case 1 -> bold = true;
      case 2 -> faint = true;
      case 3, 23 -> italic = code == 3;
      case 4, 24 -> underlined = code == 4;
      case 7, 27 -> inverse = code == 7;
      case 22 -> {
        bold = false;
        faint = false;
      }
      default -> {
        int colour = code % 10 > WHITE ? NONE : code % 10;
        ink = code / 10 == 3 || code / 10 == 9 ? colour : ink;
        ground = code / 10 == 4 || code / 10 == 10 ? colour : ground;
      }
    }
  }

  /** Returns the style sheet's classes, or null for plain text. */
  @Nullable String style() {
    var classes = new StringJoiner(" ");
    int behind = !inverse ? ground : ink == NONE ? WHITE : ink;
    if (behind > BLACK) {
      classes.add("on c" + behind);
    } else if (ink != NONE || faint) {
      classes.add("c" + Math.max(BLACK, ink));
    }
    if (bold) {
      classes.add("bold");
    }
    if (italic) {
      classes.add("italic");
    }
    if (underlined) {
      classes.add("underlined");
    }
    return classes.length() == 0 ? null : classes.toString();
  }

  private static int number(String digits) {
    return digits.isEmpty() ? 0 : digits.matches("[0-9]{1,3}") ? Integer.parseInt(digits) : 999;
  }

  /** The 256 colours are 16 named ones, a cube of six levels, and 24 greys. */
  private static int indexed(int index) {
    if (index < 16) {
      return index % 8;
    } else if (index >= 232) {
      return index < 248 ? BLACK : WHITE;
    }
    int cube = index - 16;
    return nearest(cube / 36 * 51, cube / 6 % 6 * 51, cube % 6 * 51);
  }

  private static int nearest(int red, int green, int blue) {
    int most = Math.max(red, Math.max(green, blue));
    int least = Math.min(red, Math.min(green, blue));
    if (most - least < 40) {
      return most < 160 ? BLACK : WHITE;
    }
    int middle = (most + least) / 2;
    return (red > middle ? 1 : 0) + (green > middle ? 2 : 0) + (blue > middle ? 4 : 0);
  }
}
