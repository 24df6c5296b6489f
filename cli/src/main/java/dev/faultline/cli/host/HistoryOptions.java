package dev.faultline.cli.host;

import dev.faultline.cli.options.FlagOnly;
import dev.faultline.collector.imports.RunFacts;
import dev.faultline.collector.imports.RunFacts.Revision;
import dev.faultline.collector.imports.RunFacts.Times;
import dev.faultline.collector.imports.manifest.Cells;
import dev.faultline.collector.imports.manifest.DateOrder;
import dev.faultline.collector.imports.manifest.Dates;
import dev.faultline.common.Units;
import dev.faultline.common.UserError;
import java.time.DateTimeException;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Option;

/** What an imported run built, and when. */
final class HistoryOptions {
  @FlagOnly
  @Option(names = "--commit", paramLabel = "SHA", description = "The commit that was built.")
  private @Nullable String commit;

  @FlagOnly
  @Option(names = "--branch", paramLabel = "NAME", description = "The branch that was built.")
  private @Nullable String branch;

  @FlagOnly
  @Option(
      names = "--repository",
      paramLabel = "URL",
      description = "The repository that was built.")
  private @Nullable String repository;

  @FlagOnly
  @Option(
      names = "--default-branch",
      paramLabel = "NAME",
      description = "The repository's default branch, if it is not main, master or trunk.")
  private @Nullable String defaultBranch;

  @FlagOnly
  @Option(
      names = "--time",
      paramLabel = "WHEN",
      description = "When the build ended: a time (2026-03-01T08:00) or this long ago (7d).")
  private @Nullable String time;

  @FlagOnly
  @Option(
      names = "--time-zone",
      paramLabel = "ZONE",
      description = "The zone of times that name none, such as Europe/Berlin (default: UTC).")
  private String zone = "UTC";

  @FlagOnly
  @Option(
      names = "--date-order",
      paramLabel = "dmy|mdy|ymd",
      description = "How to read a date such as 03/04/26, where nothing else settles it.")
  private @Nullable DateOrder order;

  Dates dates(Instant now) {
    try {
      return new Dates(ZoneId.of(zone), order, now);
    } catch (DateTimeException e) {
      throw UserError.usage(
          "--time-zone needs a zone such as Europe/Berlin or +01:00, not '" + zone + "'");
    }
  }

  RunFacts facts(Instant now) {
    String sha = SourceOptions.given(commit);
    var revision =
        new Revision(
            SourceOptions.given(repository),
            SourceOptions.given(branch),
            sha == null ? null : read("--commit", sha, Cells::commit),
            SourceOptions.given(defaultBranch),
            false,
            null,
            null);
    Dates dates = dates(now);
    String when = SourceOptions.given(time);
    Times times = when == null ? Times.NONE : read("--time", when, text -> times(text, dates));
    return new RunFacts(revision, times, false);
  }

  private static Times times(String text, Dates dates) {
    if (!text.matches("(?i)" + Units.DURATION)) {
      return new Times(null, dates.parse(text), null);
    }
    Duration age = Units.parseDuration(text);
    if (dates.now().minus(age).isBefore(Instant.EPOCH)) {
      throw new UserError("is before 1970; check it");
    }
    return new Times(null, null, age);
  }

  private static <T> T read(String flag, String text, Function<String, T> reader) {
    try {
      return reader.apply(text);
    } catch (UserError e) {
      throw UserError.usage("%s '%s' %s".formatted(flag, text, e.getMessage()));
    }
  }
}
