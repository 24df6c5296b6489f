package dev.faultline.diagnosis.fingerprint;

import static java.util.Objects.requireNonNullElse;

import dev.faultline.schemas.Blame;
import dev.faultline.schemas.Ci;
import dev.faultline.schemas.Incident;
import dev.faultline.schemas.Outcome;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Keeps a line that any project might print, such as "3 tests failed", from joining them all. */
public final class Summaries {
  /** A line of these words alone says that something failed, but not what. */
  private static final Set<String> EMPTY_WORDS =
      Set.of(
          """
          a above all an and are assertions at build builds check checks code command compilation
          compile completed details due during elapsed err error errors examples execution exit exited
          expected fail failed failing fails failure failures fatal file files finished flakes for found
          from generated had has have ignored in info is issues job log lint measured more ms non not npm
          of offenses ok one or out output pass passed pending previous problem problems process ran
          result results returned run running s sec seconds see skipped some spec specs status step
          suite suites summary task test tests the there this time to todo total tool unsuccessful
          warning warnings was were while with xfailed zero filtered deselected inspected detected
          fix prettier style warn
          """
              .strip()
              .split("\\s+", -1));

  private static final Pattern WORD = Pattern.compile("\\p{L}[\\p{L}\\d_]*");

  private Summaries() {}

  /**
   * Moves an incident whose line is such a summary to a group of its own job and step. A saved log
   * of no job is told from others by the lines above the summary.
   */
  public static void separate(Incident incident, Outcome outcome) {
    String line = incident.getErrorMessage();
    if (line == null || incident.getBlame() == Blame.INFRASTRUCTURE || !isSummary(line)) {
      return;
    }
    Ci ci = outcome.getCi();
    String job = outcome.getJob() != null || ci == null ? outcome.getJob() : ci.getRepository();
    String owner = job == null ? above(incident) : job;
    String step = Fingerprints.scrub(requireNonNullElse(incident.getStep(), ""));
    incident.setFingerprint(
        Fingerprints.of(
            incident.getCategory(), String.join("\n", incident.getFingerprint(), owner, step)));
  }

  private static String above(Incident incident) {
    long cause = requireNonNullElse(incident.getLine(), 0L);
    return incident.getExcerpt().stream()
        .filter(line -> line.getNumber() < cause && !isSummary(line.getText()))
        .map(line -> Fingerprints.scrub(line.getText()))
        .sorted()
        .collect(Collectors.joining("\n"));
  }

  static boolean isSummary(String line) {
    return WORD.matcher(line)
        .results()
        .allMatch(word -> EMPTY_WORDS.contains(word.group().toLowerCase(Locale.ROOT)));
  }
}
