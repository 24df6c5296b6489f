package dev.faultline.cli.host;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.faultline.testkit.Checkout;
import dev.faultline.testkit.Faultline;
import dev.faultline.testkit.Faultline.Finished;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;

/** A folder in which a test's shell scripts run Faultline. {@code run} there is `faultline run`. */
final class Sandbox {
  /** Enough for a JVM to start on a machine that is very busy. */
  static final Duration PATIENCE = Duration.ofMinutes(2);

  private static final String PRELUDE =
      """
      run() { "$FAULTLINE" run "$@"; }
      until_true() { local i; for i in {1..6000}; do "$@" && return; sleep 0.02; done; exit 99; }
      has_started() { compgen -G 'spool/run-*/events-1' >/dev/null; }
      recorder() {
        # The pattern comes as a file, lest the search find its own command line.
        grep -lsazxFf <(echo "--recording=$(echo "$PWD"/spool/run-*)") /proc/[0-9]*/cmdline |
          cut -d/ -f3 | grep -m1 .
      }
      is_gone() { [[ ! -e /proc/$1 || $(<"/proc/$1/stat") == *') Z '* ]]; }
      export -f until_true has_started recorder
      """;

  static {
    // Every installation has this archive, which halves the start of each of these tests' JVMs.
    ProcessBuilder archiving = Faultline.command();
    Faultline.finish(archiving.command(Checkout.resolve("libexec/archive-classes").toString()));
  }

  private final Path folder;

  Sandbox(Path folder) {
    this.folder = folder;
  }

  Path spool() {
    return folder.resolve("spool");
  }

  /** Runs a bash script with every signal as a fresh login would have it. */
  Finished script(String script) {
    ProcessBuilder builder = Faultline.command();
    builder.environment().put("FAULTLINE", builder.command().get(0));
    builder.environment().put("FAULTLINE_SPOOL", spool().toString());
    builder.command("env", "--default-signal", "bash", "-c", PRELUDE + script);
    return Faultline.finish(builder.directory(folder.toFile()));
  }

  String read(String name) throws IOException {
    return Files.readString(folder.resolve(name));
  }

  JsonNode json(String name) throws IOException {
    return new ObjectMapper().readTree(read(name));
  }
}
