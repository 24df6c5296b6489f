package dev.faultline.web.log;

import dev.faultline.schemas.LogStep;
import dev.faultline.schemas.state.LogPart;
import java.util.ArrayList;
import java.util.List;

/** Lines of one part that fold together. */
public record Section(String name, long first, long last) {
  /** Returns sections that hold each of the part's lines once. */
  public static List<Section> of(LogPart part) {
    List<Section> sections = new ArrayList<>();
    String name = part.getSteps().isEmpty() ? part.getName() : "Start of the log";
    long first = 1;
    for (LogStep step : part.getSteps()) {
      if (step.getFirstLine() < first || step.getFirstLine() > part.getLines()) {
        continue;
      }
      if (step.getFirstLine() > first) {
        sections.add(new Section(name, first, step.getFirstLine() - 1));
      }
      name = step.getName();
      first = step.getFirstLine();
    }
    sections.add(new Section(name, first, part.getLines()));
    return sections;
  }

  public boolean holds(long line) {
    return first <= line && line <= last;
  }

  public long lines() {
    return last - first + 1;
  }
}
