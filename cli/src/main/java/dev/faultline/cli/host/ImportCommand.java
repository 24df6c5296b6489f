package dev.faultline.cli.host;

import dev.faultline.cli.options.FlagOnly;
import dev.faultline.cli.options.KafkaOptions;
import dev.faultline.cli.options.SavedLogOptions;
import dev.faultline.cli.options.SecretOptions;
import dev.faultline.collector.imports.Entry;
import dev.faultline.collector.imports.ImportPlan;
import dev.faultline.collector.imports.Importer;
import dev.faultline.collector.imports.LogFile;
import dev.faultline.collector.imports.LogFolder;
import dev.faultline.collector.imports.RunFacts;
import dev.faultline.collector.imports.SavedLog;
import dev.faultline.collector.imports.manifest.Manifest;
import dev.faultline.common.Numbers;
import dev.faultline.common.UserError;
import dev.faultline.diagnosis.input.LogInput;
import dev.faultline.schemas.SavedKernelLog;
import dev.faultline.schemas.TestReports;
import java.io.File;
import java.time.Clock;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** Publishes saved logs. */
@Command(
    description = {
      "Publish saved logs, so that they can be searched like any build's.",
      "Prints each one's build id. Importing a file again changes nothing."
    })
public final class ImportCommand implements Callable<Integer> {
  /** More files than this, named one by one, get the progress that a folder does. */
  private static final int MANY = 20;

  private final Clock clock = Clock.systemUTC();

  @Spec private CommandSpec spec;

  @FlagOnly
  @Option(
      names = "--manifest",
      paramLabel = "FILE",
      description =
          "A list of logs with each one's job, commit, times and status: CSV or JSON lines.")
  private @Nullable String manifest;

  @FlagOnly
  @Option(names = "--dry-run", description = "Send nothing, and show how each log is understood.")
  private boolean dryRun;

  @Mixin private SourceOptions source;
  @Mixin private HistoryOptions history;
  @Mixin private SavedLogOptions known;
  @Mixin private SecretOptions secrets;
  @Mixin private KafkaOptions kafka;

  @Parameters(
      arity = "0..*",
      paramLabel = "LOG",
      description =
          "Build logs, plain, compressed or in a zip, or folders of them; - reads standard input.")
  private List<String> logs = new ArrayList<>();

  /** A bad log or row is reported and the others are still imported; the status is then 1. */
  @Override
  public Integer call() throws InterruptedException {
    if (logs.isEmpty() && manifest == null) {
      throw new ParameterException(spec.commandLine(), "give a LOG, a folder or --manifest");
    }
    known.checkStandardInput(Stream.concat(logs.stream(), Stream.ofNullable(manifest)).toList());
    var report = new ImportReport(spec.commandLine().getOut(), spec.commandLine().getErr(), clock);
    List<Entry.Log> found = new ArrayList<>();
    for (Entry entry : entries()) {
      if (entry instanceof Entry.Log log) {
        found.add(log);
      } else if (entry instanceof Entry.Skipped skipped) {
        report.skipped(skipped.message());
      } else if (entry instanceof Entry.Bad bad) {
        report.failed(bad.message());
      } else if (entry instanceof Entry.Note note) {
        report.say(note.message());
      }
    }
    boolean bulk =
        manifest != null || logs.size() > MANY || logs.stream().anyMatch(ImportCommand::isFolder);
    if (bulk && !found.isEmpty()) {
      report.say("reading " + Numbers.count(found.size(), "log"));
    }
    try {
      importAll(found, bulk, report);
    } finally {
      report.listFailures();
    }
    if (bulk) {
      report.sumUp(dryRun ? "would import" : "imported");
    }
    return report.status();
  }

  private List<Entry> entries() {
    RunFacts facts = history.facts(clock.instant());
    String kernel = known.kernel();
    SavedKernelLog kernelLog = kernel == null ? null : SavedLog.readKernelLog(kernel);
    if (known.tests().isGiven()
        && (manifest != null || logs.stream().anyMatch(ImportCommand::isFolder))) {
      throw new ParameterException(
          spec.commandLine(), "--tests describes one build; give it with that build's LOG");
    }
    TestReports reports = known.tests().read(null, spec.commandLine().getErr());
    List<Entry> entries = new ArrayList<>();
    if (manifest != null) {
      var list = new SavedLog(manifest, source.description(), facts, known.exitCode(), kernelLog);
      entries.addAll(Manifest.entries(list, history.dates(clock.instant())));
    }
    for (String file : logs) {
      var log =
          new SavedLog(file, source.description(), facts, known.exitCode(), kernelLog, reports);
      entries.addAll(isFolder(file) ? LogFolder.entries(log) : List.of(new Entry.Log("", log)));
    }
    return entries;
  }

  private static boolean isFolder(String file) {
    return !file.equals(LogInput.STANDARD_INPUT) && new File(file).isDirectory();
  }

  private void importAll(List<Entry.Log> found, boolean bulk, ImportReport report)
      throws InterruptedException {
    var plan = new ImportPlan(clock);
    try (var importer = new Importer(kafka.connection(), secrets.masking()::mask, clock)) {
      for (int done = 0; done < found.size(); done++) {
        SavedLog log = found.get(done).log();
        try (var file = LogFile.read(log)) {
          if (file.holdsSeveral() && (log.exitCode() != null || log.reports() != null)) {
            noteSeveralIn(found.get(done), report);
          }
          if (dryRun) {
            plan.buildsIn(log, file).forEach(it -> report.planned(log, it, file.holdsSeveral()));
          } else {
            importer.publish(log, file, build -> report.imported(log, build));
          }
        } catch (UserError e) {
          if (importer.hasLostKafka() || e.isUsage()) {
            throw e;
          }
          report.failed(found.get(done).place() + e.getMessage());
        }
        if (bulk) {
          report.progress(done + 1, found.size());
        }
      }
      importer.flush();
    }
  }

  private void noteSeveralIn(Entry.Log entry, ImportReport report) {
    if (entry.place().isEmpty()) {
      known.noteSeveralIn(entry.log().file(), spec.commandLine().getErr());
    } else {
      report.say(entry.place() + "its file holds several builds, so each is judged by its own log");
    }
  }
}
