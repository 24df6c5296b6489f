package dev.faultline.cli.rejudge;

import static dev.faultline.common.Numbers.count;

import dev.faultline.common.Text;
import dev.faultline.schemas.Incident;
import dev.faultline.schemas.Verdict;
import dev.faultline.streams.preview.Difference;
import dev.faultline.streams.preview.Totals;
import java.util.Comparator;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;

/** A preview for the terminal: each kind of change, commonest first, with a few of its builds. */
final class PreviewText {
  private static final int WIDTH = 160;

  private static final class Kind {
    final StringBuilder examples = new StringBuilder();
    long builds;
  }

  private final Map<String, Kind> kinds = new TreeMap<>();
  private final int examples;

  PreviewText(int examples) {
    this.examples = examples;
  }

  void add(Difference change) {
    String before = label(change.before());
    String after = label(change.after());
    String title =
        before.equals(after)
            ? after + ": other " + String.join(", ", change.fields())
            : before + " -> " + after;
    Kind kind = kinds.computeIfAbsent(title, unused -> new Kind());
    if (kind.builds++ < examples) {
      kind.examples.append(line("  " + change.after().getOutcome().getBuildId()));
      String was = cause(change.before());
      String now = cause(change.after());
      kind.examples.append(
          was.equals(now) ? line("    " + now) : line("    was " + was) + line("    now " + now));
    }
  }

  String changes() {
    var text = new StringBuilder();
    kinds.entrySet().stream()
        .sorted(Comparator.comparingLong(entry -> -entry.getValue().builds))
        .forEach(
            entry -> {
              Kind kind = entry.getValue();
              text.append(count(kind.builds, "build") + ": " + entry.getKey() + "\n");
              text.append(kind.examples);
              if (examples > 0 && kind.builds > examples) {
                text.append(String.format(Locale.ROOT, "  and %,d more\n", kind.builds - examples));
              }
              text.append('\n');
            });
    return text.toString();
  }

  static String totals(Totals totals) {
    String text =
        totals.compared() == 0
            ? "There is no build to compare.\n"
            : String.format(
                Locale.ROOT,
                "%,d of %s would change.\n",
                totals.changed(),
                count(totals.compared(), "verdict"));
    return text
        + leftOut(totals.headless(), "build", "whose start is too long ago")
        + leftOut(totals.skipped(), "build", "with too much open at once, or with bad events")
        + leftOut(totals.unusableRecords(), "record", "that cannot be read");
  }

  private static String leftOut(long number, String noun, String why) {
    return number == 0 ? "" : "Left out: " + count(number, noun) + " " + why + ".\n";
  }

  private static String label(Verdict verdict) {
    Incident incident = verdict.getIncident();
    if (incident == null) {
      return "no incident";
    }
    return incident.getCategory()
        + (incident.getRuleId() == null ? "" : " (" + incident.getRuleId() + ")");
  }

  private static String cause(Verdict verdict) {
    Incident incident = verdict.getIncident();
    if (incident == null) {
      return "outcome " + verdict.getOutcome().getResult().name().toLowerCase(Locale.ROOT);
    }
    return (incident.getLine() == null ? "" : "line " + incident.getLine() + ": ")
        + Objects.requireNonNullElse(incident.getErrorMessage(), incident.getMessage()).strip();
  }

  private static String line(String text) {
    return Text.printable(Text.clip(text, WIDTH)) + "\n";
  }
}
