package dev.faultline.collector.spool;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import dev.faultline.common.Units;
import dev.faultline.common.UserError;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/**
 * The folder in which a host's events wait for Kafka. docs/agent.md gives its format.
 *
 * @param limitBytes what one user's recordings may take together
 */
public record Spool(Path root, long limitBytes) {
  public static final long DEFAULT_LIMIT_BYTES = Units.GIB;

  public static final FileAttribute<Set<PosixFilePermission>> PRIVATE_FOLDER =
      PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rwx------"));
  public static final FileAttribute<Set<PosixFilePermission>> PRIVATE_FILE =
      PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString("rw-------"));

  /** Begins the name of a folder that {@code finish} has made. */
  public static final String STATUS_PREFIX = "status-";

  private static final long MIN_LIMIT_BYTES = 2 * Units.MIB;

  public Spool {
    root = root.toAbsolutePath();
    if (limitBytes < MIN_LIMIT_BYTES) {
      throw UserError.usage("--spool-limit must be at least " + Units.bytes(MIN_LIMIT_BYTES));
    }
  }

  public Spool(Path root) {
    this(root, DEFAULT_LIMIT_BYTES);
  }

  /** Returns what one source may take. */
  public long sourceLimitBytes() {
    return limitBytes / 4;
  }

  /** Returns the folders of all users' runs. */
  public List<Path> recordings() throws IOException {
    return list(root).stream().filter(Spool::isRecording).toList();
  }

  /** Returns the folders of all users' jobs' statuses. */
  public List<Path> statuses() throws IOException {
    return list(root).stream().filter(folder -> isNamed(folder, STATUS_PREFIX)).toList();
  }

  public static boolean isRecording(Path folder) {
    return isNamed(folder, "run-");
  }

  private static boolean isNamed(Path folder, String prefix) {
    String name = folder.getFileName().toString();
    return name.startsWith(prefix) && name.chars().allMatch(c -> c > ' ' && c < 127);
  }

  /** Returns a folder's entries, or none if there is no such folder. */
  public static List<Path> list(Path folder) throws IOException {
    try (Stream<Path> entries = Files.list(folder)) {
      return entries.toList();
    } catch (NoSuchFileException e) {
      return List.of();
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }

  /** Returns whether the file belongs to the user who runs this process. */
  public static boolean isOwn(Path file) throws IOException {
    return ownerOf(file) == user();
  }

  /** Returns the id of the user who runs this process. */
  public static int user() throws IOException {
    return ownerOf(Path.of("/proc/self/task"));
  }

  public static int ownerOf(Path file) throws IOException {
    return (Integer) Files.getAttribute(file, "unix:uid", NOFOLLOW_LINKS);
  }

  /** Deletes a source's folder. */
  public static void delete(Path source) throws IOException {
    try (var folder = SafeFolder.open(source)) {
      folder.deleteAll();
    }
  }
}
