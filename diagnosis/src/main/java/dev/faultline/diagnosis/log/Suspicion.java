package dev.faultline.diagnosis.log;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.faultline.diagnosis.scan.Hits;
import dev.faultline.diagnosis.scan.LinePattern;
import dev.faultline.diagnosis.scan.Needles;
import dev.faultline.diagnosis.scan.Prefilter;
import dev.faultline.diagnosis.text.Line;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Picks by their wording the lines that no rule knows, but that may report a failure. */
final class Suspicion {
  @SuppressWarnings("ArrayRecordComponent") // never compared or changed
  private record Alarm(byte[] text, boolean strong) {}

  /**
   * A line with one of these only mentions trouble, or says that there is none. A newline stands
   * for the line's start.
   */
  private static final String CALMING =
      "warn|deprecat|note:|debug|ignor|skip|retry|✓|✔|should |no error|... ok|... no|... yes"
          + "|expected fail|todo| -i| -d|\nok |\npass|\n--- pass|\n=== |\nat |\nchecking |\nfrom "
          + "|\nfile \"|\nexport |\n> ";

  /** An alarming word that is calmed or counted. These grades are saved, and rise with alarm. */
  static final int MENTION = 6;

  /** One that is neither. */
  static final int OUTRIGHT = 13;

  /** One that starts the line or introduces a message. */
  static final int HEADLINE = 19;

  private static final String ALARMING =
      "fatal|panic|error|exception|failed|failure|fail|not ok|✗|✖|✘|✕|❌|cannot|can't|could not"
          + "|couldn't|unable to|not found|no such|denied|refused|timed out|errors|failures|failing"
          + "|aborted|aborting|crashed|mismatch|err!|expected|assertion";

  /** These are so common in warnings that they count only in a line with nothing calming. */
  private static final String UNEASY =
      "invalid|missing|undefined|unexpected|unknown|unrecognized|illegal|does not|doesn't"
          + "|not supported|unsupported|violation|conflict|timeout";

  private static final List<Alarm> ALARMS = new ArrayList<>();

  /** Its keys are the alarms' indices, and then one for all that is calming. */
  private static final Prefilter WORDS;

  static {
    List<@Nullable Needles> triggers = new ArrayList<>();
    addAlarms(triggers, true, ALARMING);
    addAlarms(triggers, false, UNEASY);
    triggers.add(new Needles(List.of(CALMING.split("\\|", -1)), true));
    WORDS = new Prefilter(triggers);
  }

  /** Words further on are mostly data that the line quotes. */
  private static final int MAX_POSITION = 232;

  private static final LinePattern QUOTATION = new LinePattern("^(> )?\\d+ \\| ", null);

  private final Hits hits = new Hits();

  private static void addAlarms(List<@Nullable Needles> triggers, boolean strong, String texts) {
    for (String text : texts.split("\\|", -1)) {
      ALARMS.add(new Alarm(text.getBytes(UTF_8), strong));
      triggers.add(new Needles(List.of(text), true));
    }
  }

  /** Returns the line's grade, or 0 if it is harmless. */
  int of(Line line) {
    WORDS.scan(line, hits);
    int grade = 0;
    boolean strong = false;
    boolean calm = line.at(0) == '#';
    for (int i = 0; i < hits.size(); i++) {
      if (hits.key(i) == ALARMS.size()) {
        calm |= hits.position(i) <= MAX_POSITION;
        continue;
      }
      Alarm alarm = ALARMS.get(hits.key(i));
      int found = grade(line, alarm, hits.position(i));
      strong |= found > MENTION && alarm.strong;
      grade = Math.max(grade, found);
    }
    if (grade == 0 || (calm && !strong) || quotesSource(line.text())) {
      return 0;
    }
    return calm ? MENTION : grade;
  }

  /** Whether the line is a compiler's quotation of source code, such as {@code 12 | int x}. */
  static boolean quotesSource(String text) {
    return QUOTATION.foundIn(text);
  }

  private static int grade(Line line, Alarm alarm, int first) {
    int at = first;
    for (; at >= 0 && at <= MAX_POSITION; at = line.indexOfIgnoringCase(alarm.text, at + 1)) {
      int end = at + alarm.text.length;
      boolean none = (line.has(at - 2, "0 ") && !isDigit(line.at(at - 3))) || line.has(end, ": 0");
      if (isWord(line, at, end) && !none) {
        boolean counted = line.at(at - 1) == ' ' && isDigit(line.at(at - 2));
        boolean leads = line.at(end) == ':' || (at <= 4 && alarm.strong);
        return counted ? MENTION : leads ? HEADLINE : OUTRIGHT;
      }
    }
    return 0;
  }

  /** The end of a class name counts, as in "TypeError:"; a part of a path or option does not. */
  private static boolean isWord(Line line, int from, int to) {
    int before = line.at(from - 1);
    int after = line.at(to);
    boolean starts =
        (isLetter(before) || isDigit(before)) ? after == ':' : (before != '.' && !joins(before));
    return starts
        && !isLetter(after)
        && !isDigit(after)
        && !joins(after)
        && !(after == '.' && isLetter(line.at(to + 1)));
  }

  private static boolean joins(int c) {
    return c == '/' || c == '_' || c == '-' || c == '=' || c == '\\';
  }

  private static boolean isLetter(int c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z');
  }

  private static boolean isDigit(int c) {
    return c >= '0' && c <= '9';
  }
}
