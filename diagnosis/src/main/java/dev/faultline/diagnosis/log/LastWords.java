package dev.faultline.diagnosis.log;

import dev.faultline.diagnosis.baseline.Baseline;
import dev.faultline.diagnosis.baseline.Novelty;
import dev.faultline.diagnosis.steps.Outline;
import dev.faultline.diagnosis.steps.Place;
import dev.faultline.diagnosis.steps.Sections;
import dev.faultline.schemas.LogLine;
import dev.faultline.schemas.state.RecentLine;
import dev.faultline.schemas.state.Suspect;
import java.util.ArrayList;
import java.util.List;
import java.util.function.ToIntFunction;

/**
 * The failed command's last lines, which most likely say why even if they have no alarming word.
 */
final class LastWords {
  private final Outline outline;
  private final RecentLines recent;
  private List<RecentLine> kept = List.of();

  LastWords(Outline outline, RecentLines recent) {
    this.outline = outline;
    this.recent = recent;
  }

  /** Keeps the latest lines, before the tidying up pushes them out. */
  void keep() {
    kept = recent.save();
  }

  /**
   * Returns those that are not yet suspects. Where no CI system says that a command failed, only
   * lines that are new to the job count.
   *
   * @param alarm how alarming a line is, or less than 0 if it must not be named
   */
  List<Lead> leads(Suspects suspects, Baseline baseline, ToIntFunction<String> alarm) {
    Sections sections = outline.sections();
    boolean ended = sections.ended() > 0;
    if (!ended && baseline.samples().isEmpty()) {
      return List.of();
    }
    var lines = new RecentLines();
    lines.restore(ended && !kept.isEmpty() ? kept : recent.save());
    long start = ended ? sections.failedStart() : sections.start();
    Place place = ended ? outline.failedPlace() : outline.place(0);
    List<LogLine> words = lines.outputBetween(start, ended ? sections.ended() : Long.MAX_VALUE);
    if (words.isEmpty() && ended) {
      words = lines.between(start - 1, start + 1, 1); // the command, which printed nothing
    }
    List<Lead> leads = new ArrayList<>();
    for (LogLine line : words) {
      String text = line.getText().strip();
      Suspect facts = Facts.of(line.getNumber(), text, text, lines, place);
      facts.setIndent(line.getText().indexOf(text));
      facts.setVouched(ended);
      var lead = new Lead(facts, null);
      boolean wanted = ended || lead.novelty(baseline) == Novelty.NEW;
      if (wanted && suspects.at(line.getNumber()).findAny().isEmpty()) {
        facts.setWeight(alarm.applyAsInt(text));
        if (facts.getWeight() >= 0) {
          leads.add(lead);
        }
      }
    }
    return List.copyOf(leads);
  }

  List<RecentLine> save() {
    return kept;
  }

  void restore(List<RecentLine> saved) {
    kept = saved;
  }
}
