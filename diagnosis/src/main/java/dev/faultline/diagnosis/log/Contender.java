package dev.faultline.diagnosis.log;

import dev.faultline.schemas.LogLine;
import java.util.Map;

/**
 * A line as the model sees it, for fitting and checking the model.
 *
 * @param share of the model's belief that the cause is this line, or one right beside it
 */
public record Contender(LogLine line, String category, Map<String, Double> clues, double share) {}
