package dev.faultline.diagnosis.log;

import dev.faultline.diagnosis.baseline.Baseline;
import dev.faultline.diagnosis.baseline.Novelty;
import dev.faultline.diagnosis.log.Lead.Kind;
import dev.faultline.schemas.Categories;
import java.util.List;

/** What the log's structure settles about a suspect, whatever the model makes of it. */
record Eligibility(List<Lead> leads, Standing standing, Baseline baseline) {
  /** Further from the failure than this, a line that no rule knows is better left unsaid. */
  private static final int GUESS_LINES = 500;

  /** No wording outweighs a specific cause at which the build failed; it can only cast doubt. */
  boolean isFirm(Lead lead) {
    return lead.kind() == Kind.CAUSE
        && standing.stands(lead)
        && (lead.isToolVerdict() || standing.isBorneOut(lead))
        && lead.novelty(baseline) != Novelty.USUAL
        && !lead.category().equals(Categories.UNKNOWN)
        && !Wording.isSummary(lead.facts().getText());
  }

  /** Whether it is in the tidying up, or in a step that failed because an earlier one had. */
  boolean isConsequence(Lead lead) {
    return standing.isAftermath(lead)
        && !(standing.isInLaterFailure(lead)
            && (standing.failuresAreIndependent() || firstFailureIsUsual()));
  }

  /** A step that is allowed to fail does so in green runs too, and in the same words. */
  private boolean firstFailureIsUsual() {
    List<Lead> first =
        leads.stream()
            .filter(standing::isInFailedCommand)
            .filter(lead -> lead.priority() >= Suspicion.OUTRIGHT)
            .toList();
    return !first.isEmpty()
        && first.stream().allMatch(lead -> lead.novelty(baseline) == Novelty.USUAL);
  }

  /** Of the steps that failed in the same way, the first is named. */
  boolean followsItsLike(Lead lead) {
    return lead.isToolVerdict()
        && !lead.facts().getSequel()
        && standing.any(
            first ->
                first.facts().getRuleId().equals(lead.facts().getRuleId())
                    && first.line() < lead.line()
                    && (first.isFailedTest() || first.facts().getVouched())
                    && first.novelty(baseline) != Novelty.USUAL
                    && standing.stands(first));
  }

  boolean contends(Lead lead) {
    if (lead.rule() == null) {
      boolean outright = lead.priority() >= Suspicion.OUTRIGHT;
      long reach = outright && !standing.wentOn(lead) ? GUESS_LINES : Suspects.VOUCHING_LINES;
      return lead.facts().getVouched() || standing.distance(lead) <= reach;
    }
    return (lead.kind() == Kind.CAUSE && lead.facts().getSequel())
        ? standsInForItsOpener(lead)
        : lead.kind() != Kind.WARNING;
  }

  /** A rule names its first line, unless the job prints that one when it passes too. */
  private boolean standsInForItsOpener(Lead sequel) {
    return sequel.novelty(baseline) == Novelty.NEW
        && leads.stream()
            .filter(lead -> lead.facts().getRuleId().equals(sequel.facts().getRuleId()))
            .filter(lead -> lead.line() < sequel.line())
            .filter(lead -> lead.facts().getLastLine() >= sequel.line())
            .allMatch(lead -> lead.novelty(baseline) == Novelty.USUAL);
  }
}
