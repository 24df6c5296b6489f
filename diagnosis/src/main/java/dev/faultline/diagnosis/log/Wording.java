package dev.faultline.diagnosis.log;

import dev.faultline.diagnosis.scan.LinePattern;
import java.util.Locale;

/** Ways of wording a line that are common to all tools. The model says what each is worth. */
enum Wording {
  ERROR("for.", "(?i)\\berror\\b|\\bfatal\\b|\\bpanic"),
  FAILED("", "(?i)\\bfail(ed|ure|s|ing)?\\b|\\bnot ok\\b|✗|✖|✘|✕|❌"),
  INABILITY(
      "for.",
      "(?i)\\b(cannot|can't|could ?not|couldn't|unable to|not found|no such|denied|refused|missing"
          + "|invalid|undefined|unknown|(does|did|is|was)( not|n't)|must|should)\\b"),
  EXCEPTION("for.", "\\w(Error|Exception)\\b[:(]"),
  COMPARISON("for.", "(?i)\\b(expected|actual|assert\\w*|but (got|was)|differs?|mismatch)\\b"),
  LOCATION("for.", "\\w\\.[A-Za-z]\\w{0,7}(:\\d+|\\(\\d+[,)]|\"?,? line \\d)|^\\d+:\\d+\\s"),
  FILE("", "[\\w-]/[\\w.-]+\\.[A-Za-z]\\w{0,5}\\b"),
  QUOTED_NAME("", "(^|[ (])['\"`‘“][^ ]+['\"`’”]"),
  LIST_ITEM("", "^(\\[\\w+] +)?(\\d+[.)]|[*•-]) +\\S"),
  COUNT(
      "against.",
      "(?i)\\b\\d+'? (\\w+ )?(errors?|fail(ed|ing|ures?)|problems?|warnings?|issues?|passed|tests?"
          + "|examples?|offenses?)\\b|\\b(errors|failures|failed): +\\d"),
  /** Says no more than that something went wrong. */
  BARE_FAILURE(
      "against.",
      "(?i)^\\W*((the|some) )?(\\w+ )?(failed|failures?|errors?|aborted)\\W*$|(build|compilation|job|task) failed"),
  STATUS(
      "against.",
      "(?i)\\bexit(ed|ing)?( with)?( (non-zero|error|exit))* (code|status)|\\bexited with \\d"
          + "|returned (a )?non-zero|\\bError \\d+$|^exit \\d"),
  ADVICE(
      "against.",
      "(?i)\\b(for (more|further) (info|detail)|see (also|the|above|https?:)|please (see|check|report)"
          + "|re-?run|run with|can be found|learn more|documentation)|^(hint|help|note|info)\\b"),
  FRAME("against.", "^(\\[\\w+]\\s+)?([Aa]t \\S|from \\S+:\\d|File \"|#\\d+ |\\.\\.\\. \\d+ more)"),
  WARNING(
      "against.",
      "(?i)\\bwarn(ing)?\\b|deprecat|\\bignor(ed|ing)\\b|\\bretrying\\b|\\bskipp(ed|ing)\\b"),
  PROGRESS(
      "against.",
      "(?i)\\b(ok|passed|success\\w*|done|finished|completed?|total|took|elapsed|seconds|time)\\b|✓|✔"
          + "|^(\\[\\w+] +)?(\\w+ing|\\w+\\[\\d+]: \\w+ing)( |$)"),
  LOGGED("against.", "\\b(INFO|DEBUG|TRACE)\\b|\\d\\d:\\d\\d:\\d\\d|level="),
  WRAPPER("against.", "^(npm (ERR!|error)|g?make(\\[\\d+])?:|error Command|rake |The command )"),
  SOURCE("", "[;{]$|^[})\\]]|^(if|def|return|raise|throw|with|const|var|let|self)\\b.*[(=]"),
  FEW_WORDS("against.", "^\\S*( +\\S+)?$"),
  NO_WORDS("against.", "^[^A-Za-z]*([A-Za-z]{1,2}[^A-Za-z]+)*[A-Za-z]{0,2}$"),
  SENTENCE("", "([A-Za-z']+,? ){5}");

  @SuppressWarnings("ImmutableEnumChecker") // it changes only its cache
  private final LinePattern pattern;

  private final String clue;

  /** Takes the side that it can speak on, as in {@link Clues}. */
  Wording(String side, String pattern) {
    clue = side + "words." + name().toLowerCase(Locale.ROOT);
    this.pattern = new LinePattern(pattern, null);
  }

  String clue() {
    return clue;
  }

  boolean isIn(String line) {
    return pattern.foundIn(line);
  }

  static boolean isSummary(String line) {
    return COUNT.isIn(line) || BARE_FAILURE.isIn(line);
  }

  static boolean isAlarming(String line) {
    return ERROR.isIn(line) || FAILED.isIn(line) || EXCEPTION.isIn(line) || COMPARISON.isIn(line);
  }
}
