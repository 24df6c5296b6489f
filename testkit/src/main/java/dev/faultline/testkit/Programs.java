package dev.faultline.testkit;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import org.opentest4j.TestAbortedException;

/** The outside programs that tests need. */
public final class Programs {
  private Programs() {}

  /** Returns the program from the PATH. Without it the test is skipped, or in CI fails. */
  public static Path require(String name) {
    return Arrays.stream(System.getenv().getOrDefault("PATH", "").split(":", -1))
        .map(folder -> Path.of(folder, name))
        .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
        .findFirst()
        .orElseThrow(() -> missing(name + " is not on the PATH"));
  }

  /** Returns what to throw for want of something: it skips the test, or in CI fails it. */
  public static RuntimeException missing(String what) {
    if ("true".equals(System.getenv("CI"))) {
      return new IllegalStateException(what + ", and CI=true allows no skipping");
    }
    return skipped(what);
  }

  static RuntimeException skipped(String what) {
    System.err.println("Skipping a test: " + what);
    return new TestAbortedException(what);
  }
}
