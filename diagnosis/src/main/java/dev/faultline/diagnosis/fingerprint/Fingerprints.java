package dev.faultline.diagnosis.fingerprint;

import dev.faultline.common.Hashes;
import dev.faultline.common.Text;
import java.util.List;
import java.util.regex.Pattern;

/** Names a failure so that its recurrences group. */
public final class Fingerprints {
  /** Leads each fingerprint. Raising it would part every new incident from its indexed group. */
  private static final String VERSION = "1";

  private static final int MAX_CHARS = 500;

  /**
   * These need look-arounds, which RE2 lacks. To stay linear, a pattern that can fail after a long
   * run starts only at that run's start, and gives none of it back.
   */
  private record Scrub(Pattern pattern, String replacement) {
    Scrub(String pattern, String replacement) {
      this(Pattern.compile(pattern), replacement);
    }
  }

  private static final String IN_FOLDER = "[\\w.@+~%=-]";
  private static final String FOLDERS = "(?<!" + IN_FOLDER + ")(?:" + IN_FOLDER + "*+[/\\\\])++";

  /** Names that say nothing without their folder. */
  private static final Scrub INDEX_FILES =
      new Scrub("[/\\\\](index\\.\\w+|mod\\.rs|__init__\\.py)\\b", "#$1");

  private static final Scrub ADDRESSES = new Scrub("\\b0x\\p{XDigit}+|@\\p{XDigit}{6,}+\\b", "#");

  private static final List<Scrub> IN_NAMES =
      List.of(INDEX_FILES, new Scrub("(?<![\\w.])(?:[A-Za-z]:)?[/\\\\]" + FOLDERS, ""), ADDRESSES);

  private static final List<Scrub> IN_TEXT =
      List.of(
          new Scrub("[‘’`“”\"]", "'"),
          new Scrub("\\b\\w++://[^/\\s']*", ""),
          INDEX_FILES,
          new Scrub("(?:\\b[A-Za-z]:)?" + FOLDERS, ""),
          new Scrub("\\b\\d{4}-\\d\\d-\\d\\dT[\\d:.]+Z?", "#"),
          new Scrub(
              "\\b(?:Mon|Tue|Wed|Thu|Fri|Sat|Sun|Jan|Feb|Mar|Apr|May|Ju[nl]|Aug|Sep|Oct|Nov|Dec)\\b",
              "#"),
          // Temporary files of compilers, mktemp and Python.
          new Scrub("\\b(?:cc\\w{6}(?=\\.(?:[os]|ltrans))|tmp\\.?\\w{6,}|rustc\\w{6}\\b)", "#"),
          ADDRESSES,
          new Scrub("\\b\\p{XDigit}{8}(?:-\\p{XDigit}{4}){3}-\\p{XDigit}{12}\\b", "#"),
          new Scrub("\\b(?=[a-fA-F]*+\\d)\\p{XDigit}{6,}+\\b", "#"),
          // Digits inside a name stay: they tell test_1 from test_2, and E0282 from E0283.
          new Scrub("(?<!\\w)\\d++(?:(?:[nµum]?s|m|h|[kKMGT]i?[Bb]?)\\d*+)*+(?!\\w)", "#"),
          new Scrub("#(?:[ .,:#-]*#)?", "#"),
          new Scrub("\\s+", " "));

  private static final Pattern PARTS =
      Pattern.compile("\\.py::|\\(\\)|(?:[:./\\\\$#›\\s]|(?<= )>(?= ))++");

  private Fingerprints() {}

  /** Returns the fingerprint of a category and a signature that {@link #scrub} has been over. */
  public static String of(String category, String signature) {
    return VERSION + "-" + Hashes.id(category, signature);
  }

  /**
   * Returns a test's own group. Runners and their reports join the parts of one name in different
   * ways, so only the parts count.
   */
  public static String ofTest(String name) {
    String parts = PARTS.matcher(scrubName(name)).replaceAll(" ");
    return of("test", parts.strip());
  }

  /** Removes what differs between recurrences: folders, hosts, pids, times and line numbers. */
  public static String scrub(String text) {
    return apply(IN_TEXT, text);
  }

  /** Removes only absolute folders and addresses: the rest of a test's or symbol's name matters. */
  public static String scrubName(String name) {
    return apply(IN_NAMES, name);
  }

  private static String apply(List<Scrub> scrubs, String text) {
    String result = Text.clip(text, MAX_CHARS);
    for (int i = 0; i < scrubs.size() && !result.isEmpty(); i++) {
      result = scrubs.get(i).pattern().matcher(result).replaceAll(scrubs.get(i).replacement());
    }
    return result.strip();
  }
}
