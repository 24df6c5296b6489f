package dev.faultline.search.logs;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.nio.CharBuffer;
import java.nio.charset.CharsetDecoder;

/**
 * Any bytes as a JSON string, and back. Base64 would hide from compression what lines share, so
 * UTF-8 stays as it is, and every other byte becomes a character of private use.
 */
final class ExactText {
  private static final char FIRST_STAND_IN = 0xef00;

  private ExactText() {}

  static String of(ByteBuffer data) {
    ByteBuffer bytes = data.duplicate();
    var chars = CharBuffer.allocate(bytes.remaining());
    CharsetDecoder decoder = UTF_8.newDecoder();
    var text = new StringBuilder(bytes.remaining());
    while (bytes.hasRemaining()) {
      boolean stuck = decoder.decode(bytes, chars.clear(), true).isError();
      for (chars.flip(); chars.hasRemaining(); ) {
        append(chars.get(), text);
      }
      if (stuck) {
        text.append(standIn(bytes.get()));
      }
    }
    return text.toString();
  }

  static ByteBuffer bytes(String text) {
    var bytes = new ByteArrayOutputStream(text.length());
    int from = 0;
    for (int i = 0; i < text.length(); i++) {
      if (isStandIn(text.charAt(i))) {
        bytes.writeBytes(text.substring(from, i).getBytes(UTF_8));
        bytes.write(text.charAt(i));
        from = i + 1;
      }
    }
    bytes.writeBytes(text.substring(from).getBytes(UTF_8));
    return ByteBuffer.wrap(bytes.toByteArray());
  }

  /** A log may hold the stand-ins themselves, which are then written as their bytes. */
  private static void append(char c, StringBuilder text) {
    if (isStandIn(c)) {
      for (byte b : String.valueOf(c).getBytes(UTF_8)) {
        text.append(standIn(b));
      }
    } else {
      text.append(c);
    }
  }

  private static char standIn(byte b) {
    return (char) (FIRST_STAND_IN | (b & 0xff));
  }

  private static boolean isStandIn(char c) {
    return (c & 0xff00) == FIRST_STAND_IN;
  }
}
