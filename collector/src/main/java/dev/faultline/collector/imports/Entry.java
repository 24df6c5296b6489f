package dev.faultline.collector.imports;

/** One thing that an import was asked for: a file, or a row of a manifest. */
public sealed interface Entry {
  /**
   * A log to import.
   *
   * @param place begins a message about it, as in "runs.csv, row 7: "; empty if its name is enough
   */
  record Log(String place, SavedLog log) implements Entry {}

  /** Something that is no build's log. Leaving it out is no failure. */
  record Skipped(String message) implements Entry {}

  /** Something that the user should know, though nothing is left out for it. */
  record Note(String message) implements Entry {}

  /** Something that cannot be imported until the user mends it. */
  record Bad(String message) implements Entry {}
}
