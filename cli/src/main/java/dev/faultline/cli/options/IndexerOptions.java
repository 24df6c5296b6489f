package dev.faultline.cli.options;

import dev.faultline.common.UserError;
import dev.faultline.search.alert.Webhook;
import dev.faultline.search.indexer.IndexerSettings;
import java.nio.file.Path;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParseResult;
import picocli.CommandLine.Spec;

/** Retention and alerts. */
public final class IndexerOptions {
  @Spec(Spec.Target.MIXEE)
  private CommandSpec command;

  @Option(
      names = "--retention",
      paramLabel = "DURATION",
      defaultValue = "90d",
      description = "How long documents stay after their last change (default: ${DEFAULT-VALUE}).")
  private Duration retention;

  @Option(
      names = "--log-retention",
      paramLabel = "DURATION",
      defaultValue = "30d",
      description = "How long logs stay, within --retention (default: ${DEFAULT-VALUE}).")
  private Duration logRetention;

  @Option(
      names = "--webhook",
      paramLabel = "URL",
      description = "Where to post alerts, as Slack-compatible JSON.")
  private @Nullable String webhook;

  @Option(
      names = "--webhook-file",
      paramLabel = "FILE",
      description = "A file with that URL, which is better kept off the command line.")
  private @Nullable Path webhookFile;

  public IndexerSettings settings() {
    String url = webhookUrl();
    return new IndexerSettings(retention, logRetention, url == null ? null : new Webhook(url));
  }

  private @Nullable String webhookUrl() {
    // A value that a variable gave is not matched, and yields to one that is.
    ParseResult parsed = command.commandLine().getParseResult();
    boolean given = parsed.hasMatchedOption("--webhook");
    if (given && parsed.hasMatchedOption("--webhook-file")) {
      throw UserError.usage("give --webhook or --webhook-file, not both");
    }
    return given || webhookFile == null ? webhook : Secrets.read("webhook", webhookFile);
  }
}
