package dev.faultline.diagnosis.rules;

/** What a rule's line means for the build. docs/rules.md describes each. */
public enum Role {
  CAUSE,
  ECHO,
  WARNING,
  HINT,
  STEP_HINT,
  IGNORE,
  RECOVERY,
  PASSED,
  FAILED,
  BEGINS,
  ENDS;

  /** Whether such a rule is tried only once a build has failed, and not on every line. */
  boolean isHint() {
    return this == HINT || this == STEP_HINT;
  }

  /** Whether such a line tells which tool is speaking. */
  boolean changesSpeaker() {
    return this == BEGINS || this == ENDS;
  }

  /** Whether such a line can be named in a verdict. Only one such rule gets each line. */
  public boolean namesLine() {
    return this == CAUSE || this == ECHO || this == WARNING;
  }

  /** Whether such a line can stand in a verdict, if only for want of a better. */
  public boolean canExplain() {
    return namesLine() || this == FAILED;
  }
}
