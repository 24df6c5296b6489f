package dev.faultline.web.log;

/**
 * A line of a log.
 *
 * @param part its index in the cover
 */
public record Place(int part, long line) {
  boolean isBefore(Place other) {
    return part < other.part || (part == other.part && line < other.line);
  }
}
