package dev.faultline.cli.rejudge;

import dev.faultline.common.Moments;
import dev.faultline.common.Numbers;
import dev.faultline.streams.preview.Difference;
import java.io.PrintWriter;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;
import picocli.CommandLine.Option;

/** Which builds are judged again, and how many of the changes are shown. */
final class ScopeOptions {
  @Option(
      names = "--since",
      paramLabel = "WHEN",
      description = "Only what Faultline took in from this long ago (1d) or this time (UTC).")
  private @Nullable String since;

  @Option(
      names = "--examples",
      paramLabel = "N",
      defaultValue = "3",
      description = "How many builds to show of each kind of change (default: ${DEFAULT-VALUE}).")
  private int examples;

  @Option(names = "--json", description = "Print one JSON object for each change.")
  private boolean json;

  @Nullable Instant since() {
    return since == null ? null : Moments.parse("--since", since, Instant.now());
  }

  Report report(CommandLine command) {
    Numbers.requireWithin("--examples", examples, 0, 1000);
    return new Report(command, json, new PreviewText(examples));
  }

  /** Prints changes as JSON when they come, or else gathers them for the end. */
  record Report(CommandLine command, boolean json, PreviewText text) {
    void add(Difference change) {
      if (json) {
        command.getOut().println(change.toJson());
      } else {
        text.add(change);
      }
    }

    void finish(String totals) {
      PrintWriter out = json ? command.getErr() : command.getOut();
      out.print(text.changes() + totals);
      out.flush();
    }
  }
}
