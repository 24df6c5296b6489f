package dev.faultline.collector.imports.manifest;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.faultline.collector.imports.Entry;
import dev.faultline.collector.imports.RunFacts;
import dev.faultline.collector.imports.RunFacts.Revision;
import dev.faultline.collector.imports.SavedLog;
import dev.faultline.collector.source.Description;
import dev.faultline.collector.source.SourceId;
import dev.faultline.common.Units;
import dev.faultline.common.UserError;
import dev.faultline.diagnosis.input.LogInput;
import dev.faultline.schemas.SavedKernelLog;
import java.io.File;
import java.io.IOException;
import java.io.InputStream;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Turns the rows of a manifest, in CSV or JSON, into logs to import. */
public final class Manifest {
  private static final int MAX_BYTES = 32 * 1024 * 1024;

  private static final Pattern TOTAL = Pattern.compile("(?i)(grand |sub)?totals?:?");

  private record FirstStep(long row, @Nullable String job) {}

  private final SavedLog defaults;
  private final Table table;
  private final String rowsName;
  private final RowPaths paths;
  private final RowTimes times;
  private final Map<String, SavedKernelLog> kernelLogs = new HashMap<>();
  private final Map<String, FirstStep> builds = new HashMap<>();

  private Manifest(SavedLog defaults, Dates dates) throws IOException {
    String name = LogInput.nameOf(defaults.file());
    String text = textOf(defaults.file(), name);
    boolean json = JsonTable.begins(text);
    this.defaults = defaults;
    table = json ? JsonTable.read(text) : CsvTable.read(text, name);
    rowsName = name + (json ? ", line " : ", row ");
    var file = new File(defaults.file());
    // A pipe is in no folder.
    boolean inFolder = file.isFile() && !defaults.file().startsWith("/dev/");
    paths = new RowPaths(inFolder ? file.getParentFile() : null, table.rows);
    times = new RowTimes(dates, table.rows);
    if (table.rows.isEmpty() && table.faults.isEmpty()) {
      throw new UserError(name + " lists no log; give it a row for each");
    }
  }

  /**
   * Takes the manifest as a log's file, with the facts that hold where a row gives none. The logs
   * come oldest first, so that each failure finds the green runs before it.
   */
  public static List<Entry> entries(SavedLog manifest, Dates dates) {
    try {
      return new Manifest(manifest, dates).entries();
    } catch (IOException e) {
      throw LogInput.unreadable(LogInput.nameOf(manifest.file()), e);
    }
  }

  private static String textOf(String file, String name) throws IOException {
    if (file.matches("(?is).*\\.(xls[xmb]?|ods|numbers)")) {
      throw new UserError(name + " is a workbook; save its sheet as CSV UTF-8");
    }
    try (InputStream in = LogInput.open(file)) {
      byte[] bytes = in.readNBytes(MAX_BYTES + 1);
      if (bytes.length > MAX_BYTES) {
        throw new UserError(name + " is larger than " + Units.bytes(MAX_BYTES) + "; split it");
      }
      String text = new String(bytes, UTF_8);
      if (text.isBlank()) {
        throw new UserError(name + " is empty; export it again");
      } else if (text.substring(0, Math.min(2, text.length())).indexOf('\0') >= 0) {
        throw new UserError(
            name + " is not UTF-8 and has no byte order mark; save it as CSV UTF-8");
      }
      return text;
    }
  }

  private List<Entry> entries() {
    List<Entry> entries = new ArrayList<>();
    if (!table.unused.isEmpty()) {
      String columns = String.join(", ", table.unused.stream().limit(40).toList());
      entries.add(
          new Entry.Note(
              LogInput.nameOf(defaults.file()) + ": these columns are not used: " + columns));
    }
    List<Entry.Log> logs = new ArrayList<>();
    for (Row row : table.rows) {
      try {
        if (Statuses.neverRan(row)) {
          entries.add(new Entry.Skipped(placeOf(row.number) + "its job did not run"));
        } else if (row.raw(Column.LOG).filter(TOTAL.asMatchPredicate()).isPresent()) {
          entries.add(new Entry.Skipped(placeOf(row.number) + "it is a total"));
        } else {
          logs.add(new Entry.Log(placeOf(row.number), logIn(row)));
        }
      } catch (UserError e) {
        table.faults.merge(row.number, String.valueOf(e.getMessage()), (a, b) -> a + "; and " + b);
      }
    }
    table.faults.forEach((row, fault) -> entries.add(new Entry.Bad(placeOf(row) + fault)));
    logs.sort(
        Comparator.comparing(
            entry -> requireNonNullElse(entry.log().facts().times().last(), Instant.MAX)));
    entries.addAll(logs);
    return entries;
  }

  private String placeOf(long row) {
    return rowsName + row + ": ";
  }

  private SavedLog logIn(Row row) {
    String file =
        row.read(Column.LOG, paths::find)
            .orElseThrow(() -> new UserError("it names no log; give the file's path under 'log'"));
    var facts = new RunFacts(revision(row), times.of(row).orElse(defaults.facts().times()), true);
    Integer status = Statuses.of(row).orElse(defaults.exitCode());
    SavedKernelLog kernel =
        row.read(Column.KERNEL_LOG, paths::find)
            .map(path -> kernelLogs.computeIfAbsent(path, SavedLog::readKernelLog))
            .orElse(defaults.kernelLog());
    // Masking changes it in place, which would make a row's id depend on the rows before it.
    SavedKernelLog copy = kernel == null ? null : SavedKernelLog.newBuilder(kernel).build();
    return new SavedLog(file, description(row), facts, status, copy);
  }

  private Revision revision(Row row) {
    Revision given = defaults.facts().revision();
    return new Revision(
        row.name(Column.REPOSITORY).orElse(given.repository()),
        row.name(Column.BRANCH).orElse(given.branch()),
        row.read(Column.COMMIT, Cells::commit).orElse(given.commit()),
        given.defaultBranch(),
        row.raw(Column.PULL_REQUEST)
            .filter(text -> !text.matches("(?i)false|no?|0|none"))
            .isPresent(),
        row.read(Column.RUN, Cells::identifier).orElse(null),
        row.name(Column.URL).orElse(null));
  }

  private Description description(Row row) {
    Description given = defaults.description();
    Map<String, String> labels = new TreeMap<>(given.labels());
    labels.putAll(row.labels);
    String job = row.name(Column.JOB).orElse(given.job());
    return new Description(
        row.read(Column.BUILD_ID, id -> claim(Cells.identifier(id), row, job))
            .orElse(given.buildId()),
        row.name(Column.HOST).orElse(given.host()),
        job,
        row.name(Column.STEP).orElse(given.step()),
        labels);
  }

  /** Many CI systems number each job's builds from 1, and those must not become one build. */
  private String claim(String buildId, Row row, @Nullable String job) {
    FirstStep first = builds.computeIfAbsent(buildId, unused -> new FirstStep(row.number, job));
    if (!Objects.equals(first.job(), job)) {
      throw new UserError(
          "is also another job's, in row %d; if it is a job's own count, name the column 'run'"
              .formatted(first.row()));
    } else if (!SourceId.isBuildId(buildId)) {
      throw new UserError("is too long for a build's id; shorten it");
    }
    return buildId;
  }
}
