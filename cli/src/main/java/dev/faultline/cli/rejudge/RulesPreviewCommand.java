package dev.faultline.cli.rejudge;

import dev.faultline.cli.options.ElasticsearchOptions;
import dev.faultline.cli.options.KafkaOptions;
import dev.faultline.cli.options.RulesOptions;
import dev.faultline.cli.options.Variables;
import dev.faultline.diagnosis.rules.RuleSet;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "preview",
    description = {
      "Show which verdicts would change with more rules, in the stored logs and in all that Kafka holds.",
      "It writes nothing. Name the rules that are in force now with --rules."
    })
final class RulesPreviewCommand implements Runnable {
  @Spec private CommandSpec spec;

  @Parameters(paramLabel = "DIR", arity = "1..*", description = "The rules to try.")
  private List<Path> added = new ArrayList<>();

  @Mixin private RulesOptions rules;
  @Mixin private ScopeOptions scope;
  @Mixin private KafkaOptions kafka;
  @Mixin private ElasticsearchOptions elasticsearch;

  @Override
  public void run() {
    ScopeOptions.Report report = scope.report(spec.commandLine());
    Instant since = scope.since();
    // FAULTLINE_RULES may already name the folder that is being tried.
    List<Path> folders = new ArrayList<>(rules.folders());
    folders.removeIf(folder -> added.stream().anyMatch(other -> same(folder, other)));
    RuleSet present = RuleSet.load(List.copyOf(folders));
    folders.addAll(added);
    var preview = new Preview(present, RuleSet.load(folders), since, report);
    // Where only one server is named, the other's default address may be another installation's.
    boolean kafkaNamed = isGiven("--kafka");
    boolean indexNamed = isGiven("--elasticsearch");
    if (indexNamed || !kafkaNamed) {
      preview.readStoredLogs(elasticsearch.connection());
    } else {
      preview.leaveOut("the stored logs; name their server with --elasticsearch");
    }
    if (kafkaNamed || !indexNamed) {
      preview.readKafka(kafka.connection());
    } else {
      preview.leaveOut("builds without a stored log; name their brokers with --kafka");
    }
    preview.finish();
  }

  private boolean isGiven(String flag) {
    return spec.commandLine().getParseResult().hasMatchedOption(flag)
        || !System.getenv().getOrDefault(Variables.of(flag.substring(2)), "").isEmpty();
  }

  private static boolean same(Path one, Path other) {
    return one.toAbsolutePath().normalize().equals(other.toAbsolutePath().normalize());
  }
}
