package dev.faultline.cli.options;

import dev.faultline.common.Text;
import dev.faultline.common.UserError;
import dev.faultline.diagnosis.input.LogInput;
import java.io.PrintWriter;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

/** What a user knows of a build besides its saved log. */
public final class SavedLogOptions {
  @FlagOnly
  @Option(
      names = "--kernel",
      paramLabel = "FILE",
      description = "The host's kernel log, from dmesg, journalctl or syslog.")
  private @Nullable String kernel;

  @FlagOnly
  @Option(names = "--exit-code", paramLabel = "N", description = "The build's exit status.")
  private @Nullable Integer exitCode;

  @Mixin private TestReportOptions tests = new TestReportOptions();

  public TestReportOptions tests() {
    return tests;
  }

  public @Nullable String kernel() {
    return kernel;
  }

  public @Nullable Integer exitCode() {
    return exitCode;
  }

  /** Says so if the exit code was left out because a file holds several builds. */
  public void noteSeveralIn(String file, PrintWriter err) {
    if (exitCode != null || tests.isGiven()) {
      err.println(
          Text.printable(
              "faultline: %s holds several builds, so each is judged by its log and not by %s"
                  .formatted(LogInput.nameOf(file), exitCode == null ? "--tests" : "--exit-code")));
    }
  }

  /** A second "-" would find standard input empty, and pass for a silent log. */
  public void checkStandardInput(List<String> logs) {
    Stream<String> files = Stream.concat(logs.stream(), Stream.ofNullable(kernel));
    if (files.filter(LogInput.STANDARD_INPUT::equals).count() > 1) {
      throw UserError.usage("standard input can be read only once; give - for one log only");
    }
  }
}
