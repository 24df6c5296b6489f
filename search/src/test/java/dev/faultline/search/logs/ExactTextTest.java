package dev.faultline.search.logs;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Random;
import org.junit.jupiter.api.Test;

class ExactTextTest {
  @Test
  void anyBytesComeBackThroughJson() throws IOException {
    var random = new Random(1);
    var json = new ObjectMapper();
    List<String> pieces = List.of("a", "\0", "é", "日", "😀", "\uef80", "\uefff", "\ufffd", "\r\n");
    for (int round = 0; round < 2_000; round++) {
      var out = new ByteArrayOutputStream();
      for (int i = random.nextInt(12); i > 0; i--) {
        byte[] piece = pieces.get(random.nextInt(pieces.size())).getBytes(UTF_8);
        switch (random.nextInt(4)) {
          case 0 -> out.write(random.nextInt(256));
          case 1 -> out.write(piece, 0, random.nextInt(piece.length));
          default -> out.writeBytes(piece);
        }
      }
      ByteBuffer bytes = ByteBuffer.wrap(out.toByteArray());
      String stored = json.readValue(json.writeValueAsBytes(ExactText.of(bytes)), String.class);
      assertThat(ExactText.bytes(stored)).isEqualTo(bytes);
    }
  }

  @Test
  void textStaysText() {
    assertThat(ExactText.of(UTF_8.encode("größe 日本 😀\n"))).isEqualTo("größe 日本 😀\n");
  }
}
