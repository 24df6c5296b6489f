package dev.faultline.diagnosis.tests;

import dev.faultline.schemas.FailedTest;
import dev.faultline.schemas.LogLine;

/**
 * A test that a log says has failed.
 *
 * @param test as the document has it
 * @param proof the line with its message, or else with its name
 * @param firstLine where its details begin
 * @param lastLine where they end
 */
public record FoundTest(FailedTest test, LogLine proof, long firstLine, long lastLine) {
  /** Whether the line is among its details, or repeats its name or message. */
  public boolean tellsOf(LogLine line) {
    String message = test.getMessage();
    return (line.getNumber() >= firstLine && line.getNumber() <= lastLine)
        || line.getText().contains(test.getName())
        || (message != null && message.contains(" ") && line.getText().contains(message));
  }
}
