package dev.faultline.diagnosis.baseline;

import dev.faultline.schemas.state.GreenSample;
import java.nio.IntBuffer;
import java.util.List;

/**
 * What a job prints when it passes.
 *
 * @param samples of its green runs, latest first
 */
public record Baseline(List<GreenSample> samples) {
  public static final Baseline NONE = new Baseline(List.of());

  /** Leaves out runs that printed nothing, beside which every line would be news. */
  public Baseline {
    samples = samples.stream().filter(sample -> sample.getShapes().hasRemaining()).toList();
  }

  public List<String> buildIds() {
    return samples.stream().map(GreenSample::getBuildId).toList();
  }

  /** Takes a {@link LineShape}. */
  public Novelty of(int shape) {
    Novelty novelty = Novelty.UNKNOWN;
    for (GreenSample sample : samples) {
      IntBuffer shapes = sample.getShapes().asIntBuffer();
      int place = firstFrom(shapes, shape);
      if (place < shapes.limit() && shapes.get(place) == shape) {
        return Novelty.USUAL;
      }
      if (place < shapes.limit() || shapes.limit() < Sampler.MAX_SHAPES) {
        novelty = Novelty.NEW;
      }
    }
    return novelty;
  }

  private static int firstFrom(IntBuffer shapes, int shape) {
    int low = 0;
    int high = shapes.limit();
    while (low < high) {
      int middle = (low + high) >>> 1;
      if (shapes.get(middle) < shape) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }
}
