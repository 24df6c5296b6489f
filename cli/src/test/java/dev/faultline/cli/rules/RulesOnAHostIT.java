package dev.faultline.cli.rules;

import static org.assertj.core.api.Assertions.assertThat;

import dev.faultline.testkit.Checkout;
import dev.faultline.testkit.Faultline;
import dev.faultline.testkit.Faultline.Finished;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class RulesOnAHostIT {
  private static final String SERVERS_JARS =
      "(faultline-(streams|search|web|kibana|servers)|kafka-streams|rocksdb|elasticsearch|jte).*";

  @TempDir Path rules;

  @Test
  void withoutTheServersJarsRulesCanBeTestedAndPreviewSaysWhereToRunIt() throws IOException {
    Files.writeString(rules.resolve("acme.yaml"), History.RULES);

    assertThat(run("test")).isEqualTo(new Finished(0, "2 rules, 2 examples, 0 problems\n", ""));
    assertThat(run("preview").err()).hasLineCount(1).contains("is in the server package");
  }

  private Finished run(String subcommand) throws IOException {
    try (Stream<Path> jars = Files.list(Checkout.resolve("cli/target/lib"))) {
      String classpath =
          jars.filter(jar -> !jar.getFileName().toString().matches(SERVERS_JARS))
              .map(Path::toString)
              .collect(
                  Collectors.joining(
                      ":", Checkout.resolve("cli/target/faultline-cli.jar") + ":", ""));
      String java = System.getProperty("java.home") + "/bin/java";
      String main = "dev.faultline.cli.Main";
      return Faultline.finish(
          new ProcessBuilder(java, "-cp", classpath, main, "rules", subcommand, rules.toString()));
    }
  }
}
