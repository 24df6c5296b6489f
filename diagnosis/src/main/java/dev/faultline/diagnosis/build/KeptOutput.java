package dev.faultline.diagnosis.build;

import dev.faultline.schemas.state.LogPage;
import java.util.function.Consumer;

/** A build's output that is kept outside its fold, which reads it only when a verdict needs it. */
public interface KeptOutput {
  /** For a fold that is given each chunk as an event. */
  KeptOutput NONE = (sourceId, offset, reader) -> {};

  /** Hands over, in order, every piece of a source's output that ends after the offset. */
  void replay(String sourceId, long offset, Consumer<LogPage> reader);
}
