package dev.faultline.diagnosis.build;

import dev.faultline.schemas.state.BuildState;
import dev.faultline.schemas.state.SourceState;

/** Takes a build back to before its output was read, so that other rules can read it. */
public final class Unread {
  private Unread() {}

  /** Returns a copy, whose fold must be given the {@link KeptOutput}. */
  public static BuildState of(BuildState state) {
    BuildState copy = BuildState.newBuilder(state).build();
    for (SourceState source : copy.getSources()) {
      source.setLog(null);
      if (!source.getShed()) {
        source.setOffset(0);
        source.setLostBytes(0);
      }
    }
    return copy;
  }
}
