package dev.faultline.diagnosis.rules;

import dev.faultline.schemas.state.OpenContext;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;

/**
 * The tools that are speaking at some point of a log. There may be several, since tools run one
 * another, and run side by side.
 */
final class Speakers {
  /** Past this, the tool that began first is forgotten. */
  private static final int MAX = 16;

  /** No rule's id has a colon, so tools can be saved among the rules' open contexts. */
  private static final String SAVED = "tool:";

  private final List<String> speaking = new ArrayList<>();

  /** Whether the rule is for any tool, or for one that is speaking. */
  boolean admit(Rule rule) {
    return rule.tools().isEmpty() || !Collections.disjoint(speaking, rule.tools());
  }

  /** Saves trying the pattern on most of a tool's lines, which only show that it goes on. */
  boolean wouldChange(Rule rule) {
    return rule.role() == Role.BEGINS
        ? !speaking.containsAll(rule.tools())
        : !speaking.isEmpty() && admit(rule);
  }

  /** An ending that names no tool ends them all. */
  void change(Rule rule) {
    if (rule.role() == Role.BEGINS) {
      rule.tools().forEach(this::begin);
    } else {
      speaking.removeIf(tool -> rule.tools().isEmpty() || rule.tools().contains(tool));
    }
  }

  private void begin(String tool) {
    if (!speaking.contains(tool)) {
      speaking.add(tool);
    }
    if (speaking.size() > MAX) {
      speaking.remove(0);
    }
  }

  List<OpenContext> save() {
    return speaking.stream().map(tool -> new OpenContext(SAVED + tool, 0L, "")).toList();
  }

  void restore(List<OpenContext> saved) {
    for (OpenContext context : saved) {
      if (context.getRuleId().startsWith(SAVED)) {
        begin(context.getRuleId().substring(SAVED.length()));
      }
    }
  }
}
