package dev.faultline.simulation;

import java.util.List;

/** A toolchain. What it prints is in the resource of its name. */
enum Tool {
  NINJA("cpp", "ninja -C build -j8 check", 1),
  MAVEN("java", "mvn -B verify", 1),
  PYTEST("python", "make test", 2),
  NPM("node", "npm run ci", 1),
  CARGO("rust", "cargo test --locked", 101),
  GO("go", "make check", 2);

  /** What goes wrong somewhere goes wrong in one of these, the first most often. */
  static final List<String> MODULES = List.of("scheduler", "catalog", "ledger", "gateway", "quota");

  final String image;
  final String command;
  final int failureStatus;

  Tool(String image, String command, int failureStatus) {
    this.image = image;
    this.command = command;
    this.failureStatus = failureStatus;
  }
}
