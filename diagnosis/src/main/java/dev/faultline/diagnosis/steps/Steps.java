package dev.faultline.diagnosis.steps;

import dev.faultline.diagnosis.text.Clip;
import dev.faultline.schemas.state.StepState;
import java.util.Map;
import java.util.TreeMap;

/** The command, step and target that are under way. */
public final class Steps {
  /** The number under which the classic Docker builder's one current stage is kept. */
  static final int ONLY_STAGE = 0;

  private static final int MAX_NAME_BYTES = 160;
  private static final int MAX_STAGES = 8;

  private final Turns turns;
  private final TreeMap<Integer, String> stages = new TreeMap<>();
  private final StepState state =
      new StepState(0L, 0L, "", 0L, "", "", false, 0, 0, Map.of(), 0L, 0L);

  Steps(Turns turns) {
    this.turns = turns;
  }

  static String name(String text) {
    return Clip.toBytes(text.strip(), MAX_NAME_BYTES);
  }

  void beginCommand(long line, String text) {
    state.setCommands(state.getCommands() + 1);
    state.setCommand(name(text));
    state.setCommandStart(line);
    boolean goesOn = state.getTidyingFrom() > 0;
    boolean tidies = Tidying.begins(text) || (goesOn && Tidying.mayGoOnWith(text));
    state.setTidyingFrom(!tidies ? 0 : goesOn ? state.getTidyingFrom() : line);
    state.setTidyingCommands(tidies ? state.getTidyingCommands() + 1 : 0);
    endStep();
  }

  /** A tool that names its current step again does not begin a new one. */
  void beginStep(String text, String building) {
    String name = name(text);
    if (name.isEmpty() || !name.equals(state.getStep())) {
      state.setSteps(state.getSteps() + 1);
      state.setStepFailed(false);
    }
    state.setStep(name);
    state.setTarget(name(building));
  }

  /** Notes progress by a tool that may be running inside a failed step of another. */
  void beginTarget(String building) {
    if (!state.getStepFailed()) {
      state.setSteps(state.getSteps() + 1);
    }
    state.setTarget(name(building));
  }

  /** For tools that print a step's failure before its output. An empty name keeps the current. */
  void failCurrent(String name, String building) {
    if (!name.isEmpty()) {
      beginStep(name, building);
    }
    state.setTarget(name(building));
    state.setStepFailed(true);
  }

  /** For tools that print a step's failure after its output. */
  void failEarlier(long line, String name, String building) {
    turns.stepFailed(line, name(name), name(building));
  }

  void endStep() {
    state.setStep("");
    state.setTarget("");
    state.setStepFailed(false);
    state.setEdgesTotal(0);
  }

  /** Notes ninja's progress. Returns false for that of a ninja inside the failed edge. */
  boolean advanceEdges(int done, int total) {
    // An edge can make others needless, so even one ninja's total shrinks a little.
    boolean nested =
        state.getStepFailed()
            && state.getEdgesTotal() > 0
            && (done < state.getEdgesDone() || Math.abs(total - state.getEdgesTotal()) > total / 4);
    if (!nested) {
      state.setEdgesDone(done);
      state.setEdgesTotal(total);
    }
    return !nested;
  }

  void beginStage(int stage, String text) {
    stages.put(stage, name(text));
    if (stages.size() > MAX_STAGES) {
      stages.pollFirstEntry();
    }
  }

  boolean hasStage(int stage) {
    return stages.containsKey(stage);
  }

  void endStage(int stage) {
    stages.remove(stage);
  }

  public long commands() {
    return state.getCommands();
  }

  public long steps() {
    return state.getSteps();
  }

  long tidyingFrom() {
    return state.getTidyingFrom();
  }

  long tidyingCommands() {
    return state.getTidyingCommands();
  }

  long commandStart() {
    return state.getCommandStart();
  }

  boolean stepFailed() {
    return state.getStepFailed();
  }

  Place place(int stage, String section) {
    String scope = stages.getOrDefault(stage, section.isEmpty() ? state.getCommand() : section);
    // What follows ninja's last edge is most likely some other program's.
    boolean over =
        state.getEdgesTotal() > 0
            && state.getEdgesDone() == state.getEdgesTotal()
            && !state.getStepFailed();
    return new Place(
        state.getCommands(),
        state.getSteps(),
        scope,
        over ? "" : state.getStep(),
        over ? "" : state.getTarget(),
        state.getStepFailed());
  }

  public StepState save() {
    StepState saved = States.copy(state, new StepState());
    saved.setStages(new TreeMap<>());
    stages.forEach((stage, name) -> saved.getStages().put(stage.toString(), name));
    return saved;
  }

  public void restore(StepState saved) {
    States.copy(saved, state);
    saved.getStages().forEach((stage, name) -> stages.put(Integer.valueOf(stage), name));
  }
}
