package dev.faultline.cli.rejudge;

import dev.faultline.common.UserError;
import dev.faultline.diagnosis.rules.RuleSet;
import dev.faultline.kafka.KafkaConnection;
import dev.faultline.search.client.Elasticsearch;
import dev.faultline.search.client.ElasticsearchConnection;
import dev.faultline.streams.preview.Difference;
import dev.faultline.streams.preview.RulePreview;
import dev.faultline.streams.preview.Totals;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Compares two sets of rules on the stored logs, and then on the other builds that Kafka holds. */
final class Preview {
  private final RuleSet present;
  private final RuleSet proposed;
  private final @Nullable Instant since;
  private final ScopeOptions.Report report;
  private final Set<String> stored = new HashSet<>();
  private final List<String> unread = new ArrayList<>();
  private Totals inKafka = new Totals(0, 0, 0, 0, 0);
  private long changed;
  private String leftAlone = "";

  Preview(RuleSet present, RuleSet proposed, @Nullable Instant since, ScopeOptions.Report report) {
    this.present = present;
    this.proposed = proposed;
    this.since = since;
    this.report = report;
  }

  void readStoredLogs(ElasticsearchConnection connection) {
    try (Elasticsearch client = connection.open()) {
      Retrials retrials;
      try {
        retrials = new Retrials(client, since);
      } catch (UserError e) {
        leaveOut("the stored logs, since " + e.getMessage());
        return;
      }
      retrials.forEach(report.command().getErr(), this::compare);
      leftAlone = retrials.leftAlone();
    }
  }

  void readKafka(KafkaConnection kafka) {
    try {
      kafka.requireListening();
    } catch (UserError e) {
      if (stored.isEmpty()) {
        throw e;
      }
      leaveOut("builds without a stored log, since " + e.getMessage());
      return;
    }
    inKafka = new RulePreview(kafka, present, proposed).run(since, stored, report::add);
  }

  /** Notes that one of the two sources is not read. */
  void leaveOut(String what) {
    unread.add(what);
  }

  void finish() {
    if (unread.size() > 1) {
      throw new UserError("cannot read " + unread.get(0));
    }
    unread.forEach(what -> report.command().getErr().println("Not read: " + what + "."));
    var all =
        new Totals(
            stored.size() + inKafka.compared(),
            changed + inKafka.changed(),
            inKafka.headless(),
            inKafka.skipped(),
            inKafka.unusableRecords());
    report.finish(PreviewText.totals(all) + leftAlone);
  }

  private Retrial.Ruling compare(Retrial retrial) {
    stored.add(retrial.build().id());
    Retrial.Ruling after = retrial.under(proposed);
    Difference change = Difference.between(retrial.under(present).verdict(), after.verdict());
    if (!change.fields().isEmpty()) {
      changed++;
      report.add(change);
    }
    return after;
  }
}
