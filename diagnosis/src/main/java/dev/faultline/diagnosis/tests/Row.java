package dev.faultline.diagnosis.tests;

/** A line of the log, without its indentation or a wrapping tool's label. */
record Row(long number, String text, int indent, String label) {
  boolean startsWith(String start) {
    return text.startsWith(start);
  }

  boolean is(String whole) {
    return text.equals(whole);
  }

  /** Takes off a label of this length. */
  Row under(int length) {
    String rest = text.substring(length);
    String bare = rest.stripLeading();
    return new Row(number, bare, rest.length() - bare.length(), text.substring(0, length));
  }
}
