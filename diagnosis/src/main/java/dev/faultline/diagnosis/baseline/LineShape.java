package dev.faultline.diagnosis.baseline;

import dev.faultline.diagnosis.text.Line;

/**
 * What stays of a line from run to run: its words, without numbers, hashes, times and folders.
 * Stored samples hold these hashes, so a change makes every line look new until jobs pass again.
 */
public final class LineShape {
  private static final int MAX_BYTES = 300;
  private static final int PRIME = 0x01000193;

  private LineShape() {}

  public static int of(Line line) {
    byte[] bytes = line.bytes();
    int end = Math.min(line.end(), line.start() + MAX_BYTES);
    int shape = 0;
    int word = 0;
    boolean varies = false;
    for (int i = line.start(); i <= end; i++) {
      int b = i < end ? bytes[i] : ' ';
      if (b == '/' || b == '\\') {
        word = 0;
        varies = false;
      } else if (b >= '0' && b <= '9') {
        varies = true;
      } else if (b < 0 || b == '_' || b == '-' || ((b | 0x20) >= 'a' && (b | 0x20) <= 'z')) {
        word = (word ^ b) * PRIME;
      } else {
        shape = word == 0 || varies ? shape : (Integer.rotateLeft(shape, 13) ^ word) * PRIME;
        word = 0;
        varies = false;
      }
    }
    return shape;
  }
}
