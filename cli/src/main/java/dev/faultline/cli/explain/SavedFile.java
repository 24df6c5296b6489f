package dev.faultline.cli.explain;

import dev.faultline.common.Hashes;
import java.io.File;
import java.time.Clock;
import java.time.Instant;

/** A file's identity, and when it last changed. */
record SavedFile(String id, Instant time) {
  static SavedFile of(String path) {
    var file = new File(path);
    Instant time =
        file.isFile() ? Instant.ofEpochMilli(file.lastModified()) : Clock.systemUTC().instant();
    // Hashing the content, as an import does, would take longer than diagnosing it.
    return new SavedFile(Hashes.id(file.getAbsolutePath(), time.toString()), time);
  }

  /** Takes the build's place among those in the file, from 0. */
  String buildId(int index) {
    return index == 0 ? id : Hashes.id(id, "log " + index);
  }
}
