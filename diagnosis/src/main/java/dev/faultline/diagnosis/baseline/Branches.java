package dev.faultline.diagnosis.baseline;

import dev.faultline.schemas.Ci;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Decides whose green runs a build may be compared with. */
public final class Branches {
  /** Where a build ran: on the default branch, on none that is known, or on another. */
  public enum Side {
    DEFAULT,
    UNNAMED,
    OTHER
  }

  private static final Set<String> USUAL_DEFAULTS = Set.of("main", "master", "trunk");

  private Branches() {}

  public static Side of(@Nullable Ci ci) {
    if (ci != null && ci.getDefaultBranch() != null) {
      return ci.getDefaultBranch() ? Side.DEFAULT : Side.OTHER;
    }
    if (ci == null || ci.getBranch() == null) {
      return Side.UNNAMED;
    }
    String name = ci.getBranch().replaceFirst("^(refs/heads/|(refs/remotes/)?origin/)", "");
    return USUAL_DEFAULTS.contains(name) ? Side.DEFAULT : Side.OTHER;
  }

  /**
   * Returns the sides to take a baseline from: the first that has one. Anyone can make a branch
   * print an error and pass, so other branches never teach the default one.
   */
  public static List<Side> baselinesFor(Side side) {
    return side == Side.DEFAULT ? List.of(Side.DEFAULT, Side.UNNAMED) : List.of(Side.values());
  }
}
