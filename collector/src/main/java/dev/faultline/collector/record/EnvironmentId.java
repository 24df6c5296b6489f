package dev.faultline.collector.record;

import static java.nio.charset.StandardCharsets.US_ASCII;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.APPEND;

import dev.faultline.collector.spool.Spool;
import dev.faultline.common.Hashes;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.regex.Pattern;

/**
 * Tells a retry from the same command with other variables. The id is hashed with a random key that
 * stays in the spool, so no guess at a value can be checked against it.
 */
final class EnvironmentId {
  private static final int KEY_CHARS = 36;

  /** What shells and runners change by themselves, and numbers of jobs or attempts. */
  private static final Pattern INCIDENTAL =
      Pattern.compile(
          "(?is)(_|SHLVL|OLDPWD|FAULTLINE_\\w+|TRACEPARENT|TRACESTATE|JENKINS_\\w+_COOKIE"
              + "|GITHUB_(ACTION|ENV|OUTPUT|PATH|STATE|STEP_SUMMARY))=.*"
              + "|(?!USE_|WITH_|ENABLE_)\\w*(JOBS|PROCS?|THREADS|WORKERS|PARALLEL(ISM|_LEVEL)?|CONCURRENCY)=([1-9]\\d*)?"
              + "|(\\w*_)?(ATTEMPTS?|(RE)?TRY|(RE)?TRIES)(_COUNT|_NUM|_NUMBER)?=\\d*");

  private static final Pattern TOOL_FLAGS = Pattern.compile("(\\w*MAKE|M|NINJA)_?(FLAGS|OPTS)");

  /** The other words of such flags may choose what is built. */
  private static final Pattern JOBS_FLAG =
      Pattern.compile(
          "(^|\\s)(-j|-l|--jobs|--load-average|--jobserver-\\w+=\\S+)([= ]?[\\d.]+)?(?!\\S)");

  private EnvironmentId() {}

  static String of(Map<String, String> environment, Path spool) {
    List<String> parts = new ArrayList<>(List.of(key(spool)));
    for (var variable : new TreeMap<>(environment).entrySet()) {
      boolean flags = TOOL_FLAGS.matcher(variable.getKey()).matches();
      String value =
          flags
              ? JOBS_FLAG.matcher(variable.getValue()).replaceAll("").strip()
              : variable.getValue();
      String part = variable.getKey() + "=" + value;
      if (!(flags && value.isEmpty()) && !INCIDENTAL.matcher(part).matches()) {
        parts.add(part);
      }
    }
    return Hashes.id(parts.toArray(String[]::new));
  }

  /** Where no key can be kept each run has its own, so that none makes up for another's failure. */
  private static String key(Path spool) {
    try {
      Path file = spool.resolve("key-" + Spool.user());
      try {
        Files.createFile(file, Spool.PRIVATE_FILE);
      } catch (FileAlreadyExistsException expected) {
        // Any user of a shared spool could have taken the name first.
        if (!Spool.isOwn(file) || !Files.isRegularFile(file, NOFOLLOW_LINKS)) {
          return UUID.randomUUID().toString();
        }
      }
      if (Files.size(file) < KEY_CHARS) {
        // Of runs that do this at once, the first to append gives the key to all.
        Files.writeString(file, UUID.randomUUID().toString(), APPEND);
      }
      try (InputStream in = Files.newInputStream(file)) {
        return new String(in.readNBytes(KEY_CHARS), US_ASCII);
      }
    } catch (IOException e) {
      return UUID.randomUUID().toString();
    }
  }
}
