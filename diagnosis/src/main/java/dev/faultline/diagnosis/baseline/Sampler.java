package dev.faultline.diagnosis.baseline;

import dev.faultline.diagnosis.text.Line;
import dev.faultline.diagnosis.text.LineReader;
import dev.faultline.schemas.state.GreenSample;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Reads a green build's output for the shapes of its lines, and for nothing else. */
public final class Sampler {
  /**
   * Of more shapes than this, those with the lowest hashes are kept, in whatever order they come.
   */
  static final int MAX_SHAPES = 65_536;

  private LineReader reader = new LineReader(this::add);
  private int[] shapes = new int[1024];
  private int count;

  public void accept(byte[] bytes, int offset, int length) {
    reader.accept(bytes, offset, length);
  }

  /** Notes that one source's output ends here. */
  public void endSource() {
    reader.flush();
    reader = new LineReader(this::add);
  }

  public GreenSample finish(String buildId) {
    endSource();
    compact();
    var bytes = ByteBuffer.allocate(count * Integer.BYTES);
    bytes.asIntBuffer().put(shapes, 0, count);
    return new GreenSample(buildId, bytes);
  }

  private void add(Line line) {
    if (count == shapes.length) {
      compact();
      shapes = Arrays.copyOf(shapes, Math.max(shapes.length, 2 * count));
    }
    shapes[count++] = LineShape.of(line);
  }

  private void compact() {
    Arrays.sort(shapes, 0, count);
    int kept = 0;
    for (int i = 0; i < count && kept < MAX_SHAPES; i++) {
      if (kept == 0 || shapes[i] != shapes[kept - 1]) {
        shapes[kept++] = shapes[i];
      }
    }
    count = kept;
  }
}
