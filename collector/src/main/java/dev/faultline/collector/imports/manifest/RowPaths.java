package dev.faultline.collector.imports.manifest;

import dev.faultline.common.UserError;
import java.io.File;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.lang3.StringUtils;
import org.jspecify.annotations.Nullable;

/** Finds the files that a manifest names, which may have been written on Windows. */
final class RowPaths {
  private static final Pattern WINDOWS_ROOT = Pattern.compile("[A-Za-z]:[\\\\/]|\\\\\\\\");

  private final @Nullable File folder;

  /** The part of their folder that all whole Windows paths share, with forward slashes. */
  private final String shared;

  /** A folder of null is the current one. */
  RowPaths(@Nullable File folder, List<Row> rows) {
    this.folder = folder;
    String[] whole =
        rows.stream()
            .flatMap(row -> Stream.of(row.raw(Column.LOG), row.raw(Column.KERNEL_LOG)))
            .flatMap(path -> path.stream())
            .filter(path -> WINDOWS_ROOT.matcher(path).lookingAt())
            .map(path -> path.replace('\\', '/'))
            .toArray(String[]::new);
    shared = StringUtils.getCommonPrefix(whole);
  }

  String find(String written) {
    String slashed = written.replace('\\', '/');
    List<String> paths = new ArrayList<>(List.of(written, slashed));
    paths.add(Normalizer.normalize(slashed, Normalizer.Form.NFC));
    boolean whole = WINDOWS_ROOT.matcher(written).lookingAt();
    // Only shared folders are dropped, or a missing run7\build.log might be taken for another.
    for (int i = 0; whole && i < shared.length(); i++) {
      if (slashed.charAt(i) == '/' && !slashed.startsWith("/", i + 1)) {
        paths.add(slashed.substring(i + 1));
      }
    }
    File file =
        paths.stream()
            .map(this::resolve)
            .filter(File::exists)
            .findFirst()
            .orElseThrow(
                () ->
                    new UserError(
                        whole || slashed.contains("://")
                            ? "is not on this machine; give its path from the manifest's folder"
                            : "is not there: no such file as "
                                + resolve(slashed)
                                + "; check the path"));
    if (!file.isFile()) {
      throw new UserError("is not a plain file; name one log in each row");
    }
    return file.getPath();
  }

  private File resolve(String path) {
    return path.startsWith("/") ? new File(path) : new File(folder, path);
  }
}
