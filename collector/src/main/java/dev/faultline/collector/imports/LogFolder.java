package dev.faultline.collector.imports;

import dev.faultline.common.UserError;
import dev.faultline.diagnosis.input.BuildLogs;
import dev.faultline.diagnosis.input.LogInput;
import java.io.File;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Finds the logs in a folder and those below it, in the order of their names. */
public final class LogFolder {
  private static final String PACKED = "(\\.(gz|zst|xz|bz2|lz4))?";

  /** A log may have any name, such as consoleText or 1234, so it is the others that are listed. */
  private static final Pattern OTHER_KIND =
      Pattern.compile(
          "(?is)(.*\\.(xml|trx|html?|css|js|json|ya?ml|toml|ini|cfg|conf|properties|md|rst|pdf|svg"
              + "|png|jpe?g|gif|docx?|tar|tgz|jar|war|whl|sh|ps1|bat|py|java|go|rs|c|cc|cpp|h|patch"
              + "|diff|sha\\d+|md5)|readme(\\.txt)?|licen[sc]e(\\.txt)?|nextBuildNumber|permalinks)"
              + PACKED);

  private static final Pattern TABLE =
      Pattern.compile("(?is).*\\.(csv|tsv|jsonl|ndjson|xlsx?|ods)" + PACKED);
  private static final Pattern KERNEL_LOG =
      Pattern.compile("(?i)(dmesg(\\.txt|\\.log)?|kern(el)?\\.log)" + PACKED);

  private static final int PROBE_BYTES = 4096;

  /** Ends the reading of a file once its start has been seen. */
  private static final class Probed extends RuntimeException {
    private static final long serialVersionUID = 1L;

    final boolean text;

    Probed(boolean text) {
      super(null, null, false, false);
      this.text = text;
    }
  }

  private LogFolder() {}

  /** Takes the folder as a log's file, and gives each log in it the same facts. */
  public static List<Entry> entries(SavedLog folder) {
    List<Entry> entries = new ArrayList<>();
    walk(new File(folder.file()), folder, entries);
    if (entries.stream().allMatch(Entry.Skipped.class::isInstance)) {
      entries.add(new Entry.Bad(folder.file() + " holds no log; check the path"));
    }
    return entries;
  }

  private static void walk(File folder, SavedLog like, List<Entry> entries) {
    File[] files = folder.listFiles();
    if (files == null) {
      entries.add(new Entry.Bad("cannot list " + folder + "; check its permissions"));
      return;
    }
    Arrays.sort(files);
    for (File file : files) {
      String reason = reasonToSkip(file);
      if (reason != null) {
        entries.add(new Entry.Skipped(file + ": " + reason));
      } else if (file.isDirectory()) {
        walk(file, like, entries);
      } else {
        entries.add(new Entry.Log("", like.foundAt(file.getPath())));
      }
    }
  }

  private static @Nullable String reasonToSkip(File file) {
    String name = file.getName();
    if (name.startsWith(".") || name.equals("__MACOSX")) {
      return "it is hidden";
    } else if (file.isDirectory()) {
      return Files.isSymbolicLink(file.toPath()) ? "it is a link to a folder" : null;
    } else if (file.exists() && !file.isFile()) {
      return "it is not a plain file";
    } else if (TABLE.matcher(name).matches()) {
      return "it is a table; if it lists logs, give it with --manifest";
    } else if (KERNEL_LOG.matcher(name).matches()) {
      return "by its name it is a kernel log, which goes with --kernel";
    } else if (OTHER_KIND.matcher(name).matches()) {
      return "by its name it is not a log";
    }
    return reasonInContent(file.getPath());
  }

  private static @Nullable String reasonInContent(String file) {
    try {
      LogInput.read(file, file, (name, job) -> new BuildLogs.Log(LogFolder::probe, several -> {}));
      return "it is empty";
    } catch (Probed start) {
      return start.text ? null : "it is not text";
    } catch (UserError unreadable) {
      return null; // It may well be a log, so the import will report it.
    }
  }

  /** Logs have NULs, and a terminal's codes. A tenth of random bytes are other control codes. */
  private static void probe(ByteBuffer start) {
    int seen = 0;
    int odd = 0;
    for (int i = Math.min(start.remaining(), PROBE_BYTES); i > 0; i--) {
      byte b = start.get();
      seen += b == 0 ? 0 : 1;
      odd += b > 0 && b < ' ' && b != 0x1b && (b < 7 || b > '\r') ? 1 : 0;
    }
    if (seen > 0) {
      throw new Probed(odd * 25 < seen);
    }
  }
}
