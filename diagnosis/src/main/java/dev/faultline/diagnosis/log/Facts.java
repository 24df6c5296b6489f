package dev.faultline.diagnosis.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.faultline.diagnosis.baseline.LineShape;
import dev.faultline.diagnosis.steps.Place;
import dev.faultline.diagnosis.text.Clip;
import dev.faultline.schemas.state.Suspect;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What is written down about any suspect line, in a bounded size. */
final class Facts {
  static final int LINES_BEFORE = 2;
  static final int LINES_AFTER = 5;

  private static final int MAX_TEXT_BYTES = 400;
  private static final int ENDING_BYTES = 160;
  private static final int MAX_GROUP_BYTES = 160;
  private static final int MAX_GROUPS_BYTES = 480;

  private Facts() {}

  /** Takes the line's text without and with the label that a wrapping tool may have put on it. */
  static Suspect of(long number, String text, String whole, RecentLines around, Place place) {
    var facts = new Suspect();
    facts.setRuleId("");
    facts.setLine(number);
    facts.setLastLine(number);
    facts.setText(Clip.toBytes(text, MAX_TEXT_BYTES));
    facts.setEnding(facts.getText().equals(text) ? "" : Clip.lastBytes(text, ENDING_BYTES));
    facts.setShape(shapeOf(whole));
    facts.setFlagged(whole.startsWith(Intake.FLAG));
    facts.setGroups(Map.of());
    facts.setBefore(around.between(0, number, LINES_BEFORE));
    facts.setAfter(around.firstAfter(number, LINES_AFTER));
    facts.setOccurrences(1);
    facts.setCommands(place.commands());
    facts.setSteps(place.steps());
    facts.setScope(place.scope());
    facts.setStep(place.step());
    facts.setTarget(place.target());
    facts.setVouched(place.failed());
    return facts;
  }

  /** A line that has been cut short has lost its shape. */
  static @Nullable Integer shapeOf(String line) {
    return line.endsWith("…") ? null : LineShape.of(line);
  }

  /** A compiler's long line has the place at its start, and the complaint at its end. */
  static String text(Suspect facts) {
    String ending = facts.getEnding();
    return Clip.toBytes(facts.getText(), MAX_TEXT_BYTES - ending.getBytes(UTF_8).length) + ending;
  }

  static Map<String, String> bounded(Map<String, String> groups) {
    Map<String, String> kept = new TreeMap<>();
    int room = MAX_GROUPS_BYTES;
    for (var group : groups.entrySet()) {
      String value = Clip.toBytes(group.getValue(), MAX_GROUP_BYTES);
      int size = (group.getKey() + value).getBytes(UTF_8).length;
      if (size <= room) {
        kept.put(group.getKey(), value);
        room -= size;
      }
    }
    return kept;
  }
}
