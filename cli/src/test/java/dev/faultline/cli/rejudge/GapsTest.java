package dev.faultline.cli.rejudge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.faultline.schemas.Confidence;
import dev.faultline.schemas.Incident;
import dev.faultline.schemas.Outcome;
import dev.faultline.schemas.Verdict;
import dev.faultline.schemas.state.LogPage;
import java.nio.ByteBuffer;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class GapsTest {
  @ParameterizedTest
  @CsvSource({
    // The gap holds the lines 100 to 199.
    "150, compile_error, LIKELY,    300, test_failure,  CONFIRMED, false",
    "300, compile_error, LIKELY,    50,  network_error, LIKELY,    false",
    "300, compile_error, CONFIRMED, 300, licence_error, LIKELY,    false",
    "300, compile_error, LIKELY,    300, compile_error, LIKELY,    false",
    "300, compile_error, LIKELY,    300, licence_error, LIKELY,    true",
    "300, unknown,       GUESS,     50,  licence_error, LIKELY,    true"
  })
  void onlyAVerdictThatCannotBeWorseIsAllowed(
      long line,
      String category,
      Confidence confidence,
      long newLine,
      String newCategory,
      Confidence newConfidence,
      boolean allowed) {
    var gaps = new Gaps(verdict(line, category, confidence), "log");
    Verdict next = verdict(newLine, newCategory, newConfidence);
    assertThat(gaps.allow(next)).isPresent();
    gaps.note(new LogPage("log", 1_000L, 100L, 100L, ByteBuffer.allocate(0), 5_000L));
    assertThat(gaps.allow(next).isPresent()).isEqualTo(allowed);
    next.setIncident(null);
    assertThat(gaps.allow(next)).isEmpty();
  }

  private static Verdict verdict(long line, String category, Confidence confidence) {
    var incident = Incident.newBuilder().setMessage("").setFingerprint("").setLine(line);
    incident.setCategory(category).setConfidence(confidence);
    return new Verdict("id", 1L, Outcome.newBuilder().build(), incident.build());
  }
}
