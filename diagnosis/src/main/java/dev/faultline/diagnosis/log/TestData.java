package dev.faultline.diagnosis.log;

import dev.faultline.diagnosis.scan.LinePattern;
import dev.faultline.schemas.Blame;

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

  private TestData() {}

  static boolean is(Lead lead, Standing standing) {
    if (lead.rule() == null
        || lead.kind() != Lead.Kind.CAUSE
        || !(lead.isEnvironment() || lead.rule().meaning().blame() == Blame.INFRASTRUCTURE)
        || !standing.any(Lead::isFailedTest)) {
      return false;
    }
    // What a mock raises is printed again, bare, wherever it is caught.
    return isQuoted(lead)
        || lead.facts().getBefore().stream().anyMatch(l -> l.getText().contains("raise effect"))
        || standing.any(
            other ->
                other.category().equals(lead.category())
                    && PRETENCE.foundIn(other.facts().getText()));
  }

  private static boolean isQuoted(Lead lead) {
    return STATEMENT.foundIn(lead.facts().getText());
  }
}
