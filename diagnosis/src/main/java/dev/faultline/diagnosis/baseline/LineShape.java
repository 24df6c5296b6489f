package dev.faultline.diagnosis.baseline;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.faultline.diagnosis.baseline.Token.Sense;
import dev.faultline.diagnosis.text.Line;

/**
 * What stays of a line from run to run: its words, without numbers, hashes, times, folders and
 * temporary names. A number stays where it is a status, and a count of failures stays as none or
 * some. Stored samples hold these hashes, so a change makes every line look new until jobs pass
 * again.
 */
public final class LineShape {
  /** The middle of a longer line may have been cut, at a place that varies with its numbers. */
  private static final int MAX_WORDS = 128;

  private static final int NO_COUNT = -1;

  private final byte[] bytes;
  private final int end;
  private final Token token = new Token();
  private int shape;
  private int words;

  /** The shape before the path that the current word may be part of. */
  private int beforePath;

  private Sense last = Sense.PLAIN;
  private int count = NO_COUNT;
  private boolean inRequest;
  private boolean inTestName;

  private LineShape(byte[] bytes, int end) {
    this.bytes = bytes;
    this.end = end;
  }

  public static int of(Line line) {
    return new LineShape(line.bytes(), line.end()).from(line.start());
  }

  /** Takes a whole line, as a {@link Line} gave it. */
  public static int of(String line) {
    byte[] bytes = line.getBytes(UTF_8);
    return new LineShape(bytes, bytes.length).from(0);
  }

  private int from(int start) {
    int at = start;
    while (at < end && words < MAX_WORDS) {
      if (Token.isPart(bytes[at])) {
        int before = at == start ? ' ' : bytes[at - 1];
        at = token.read(bytes, at, end);
        take(before, at);
      } else {
        separate(bytes[at++]);
      }
    }
    return shape;
  }

  private void separate(byte b) {
    if (b == '/' || b == '\\') {
      shape = inTestName ? shape : beforePath;
    } else if (b != '.' && b != '-' && b != '@' && b != '+' && b != '~') {
      beforePath = shape;
      inTestName = false;
    }
  }

  private void take(int before, int after) {
    Sense sense = token.sense();
    int counted = count;
    count = NO_COUNT;
    if (sense == Sense.NUMBER) {
      number(before, after);
    } else if (varies(sense, before)) {
      sense = sense == Sense.TEMPORARY ? sense : Sense.RANDOM;
    } else {
      // Go names a subtest like a path.
      inTestName |= sense == Sense.GO_TEST && before == ' ';
      inRequest |= sense == Sense.REQUEST && at(after) != ':';
      if (counted != NO_COUNT && (sense == Sense.FAILURES || sense == Sense.ERROR)) {
        add(counted + 1);
      }
      add(token.hash());
    }
    last = sense;
  }

  private boolean varies(Sense sense, int before) {
    return switch (sense) {
      case RANDOM, TEMPORARY, DATE -> true;
      case UNIT -> last == Sense.NUMBER;
      case HEX -> before == '-' && (last == Sense.RANDOM || last == Sense.NUMBER);
      default -> last == Sense.TEMPORARY && before != ' ';
    };
  }

  private void number(int before, int after) {
    int next = at(after);
    boolean goesOn = (next == '.' || next == ':' || next == '-') && isDigit(at(after + 1));
    int value = token.value();
    if (goesOn || before == '.' || before == '/' || next == '/' || value < 0) {
      return;
    }
    boolean httpStatus = inRequest && before == ' ' && value >= 100 && value < 600;
    if (httpStatus || ((last == Sense.STATUS || last == Sense.ERROR) && value < 1000)) {
      inRequest = false;
      add(value + 3);
    } else if (last == Sense.FAILURES && next != ' ') {
      add(Math.min(value, 1) + 1);
    } else {
      count = Math.min(value, 1);
    }
  }

  private int at(int position) {
    return position < end ? bytes[position] : '\n';
  }

  private static boolean isDigit(int b) {
    return b >= '0' && b <= '9';
  }

  private void add(int word) {
    shape = (Integer.rotateLeft(shape, 13) ^ word) * 0x9e3779b1;
    words++;
  }
}
