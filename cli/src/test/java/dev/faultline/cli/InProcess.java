package dev.faultline.cli;

import dev.faultline.testkit.Faultline.Finished;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.util.Map;
import picocli.CommandLine;

/** Runs a command in the test's JVM, which saves the start of another. */
public final class InProcess {
  private InProcess() {}

  public static Finished run(Map<String, String> environment, String... args) {
    var out = new StringWriter();
    var err = new StringWriter();
    CommandLine root = Main.commandLine(environment, args);
    root.setOut(new PrintWriter(out)).setErr(new PrintWriter(err));
    int status = Main.execute(root, environment, args);
    return new Finished(status, out.toString(), err.toString());
  }
}
