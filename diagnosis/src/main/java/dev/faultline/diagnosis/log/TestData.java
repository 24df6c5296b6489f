package dev.faultline.diagnosis.log;

import dev.faultline.diagnosis.scan.LinePattern;
import dev.faultline.schemas.Blame;
import java.util.List;

/** Tells a trouble that a failed test only plays at from one that the machine really has. */
final class TestData {
  private static final LinePattern PRETENCE =
      new LinePattern(
          "(?i)\\b(mock|monkeypatch|stub|fake|simulat|inject|spyOn|sinon)|side_effect|\\braise effect"
              + "|pytest\\.(raises|mark|param)|(then|do|to|and_?)(Throw|Raise)|assert_?(Raises|Throws)",
          null);

  /** A statement with a string in it, as runners quote from the test's source. */
  private static final LinePattern STATEMENT =
      new LinePattern(
          "^(> +)?(\\d+[|:] +)?(@|(with|def|assert|raise|throw|return|yield|if|const|let|var) "
              + "|[\\w.]+ :?= |[\\w.]+\\().*[\"']",
          null);

  /** The frame of a test's double. A real shortage is thrown by the runtime's own code. */
  private static final LinePattern DOUBLE =
      new LinePattern("^at [^\\s(]*[.$](Mock|Fake|Stub|Failing|Faulty)[A-Z$i]", null);

  private TestData() {}

  static boolean is(Lead lead, List<Lead> leads) {
    if (lead.rule() == null
        || lead.kind() != Lead.Kind.CAUSE
        || !(lead.isEnvironment() || lead.rule().meaning().blame() == Blame.INFRASTRUCTURE)
        || leads.stream().noneMatch(Lead::isFailedTest)) {
      return false;
    }
    // What a mock raises is printed again, bare, wherever it is caught.
    return isQuoted(lead)
        || lead.facts().getBefore().stream().anyMatch(l -> l.getText().contains("raise effect"))
        || leads.stream()
            .filter(other -> other.category().equals(lead.category()))
            .anyMatch(TestData::isStaged);
  }

  private static boolean isStaged(Lead lead) {
    return (!lead.facts().getSequel() && PRETENCE.foundIn(lead.facts().getText()))
        || lead.facts().getAfter().stream()
            .limit(1)
            .anyMatch(frame -> DOUBLE.foundIn(frame.getText().strip()));
  }

  private static boolean isQuoted(Lead lead) {
    return STATEMENT.foundIn(lead.facts().getText());
  }
}
