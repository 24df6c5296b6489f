package dev.faultline.diagnosis.build;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.faultline.diagnosis.tests.RerunSigns;
import dev.faultline.schemas.FailedTest;
import dev.faultline.schemas.SourceKind;
import dev.faultline.schemas.TestResults;
import dev.faultline.schemas.Verdict;
import dev.faultline.testkit.SourceEvents;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Reads what real test runners printed. */
class RunnersTest {
  private static final Path LOGS = Path.of("src/test/resources/runners");

  static List<String> logs() throws IOException {
    try (Stream<Path> files = Files.list(LOGS)) {
      return files
          .map(file -> file.getFileName().toString())
          .filter(name -> name.endsWith(".log"))
          .sorted()
          .toList();
    }
  }

  @ParameterizedTest
  @MethodSource("logs")
  void namesEachTestWithItsMessageAndPlace(String name) throws IOException {
    String log = Files.readString(LOGS.resolve(name));
    TestResults tests = testsIn(log, 1);

    assertThat(described(tests))
        .isEqualTo(Files.readString(LOGS.resolve(name.replace(".log", ".txt"))));
    assertThat(tests.getFailed()).isEqualTo(tests.getFailures().size());
    assertThat(
            testsIn(
                log.replaceAll("(?m)^", "2026-03-02T08:00:00.1234567Z ").replace("\n", "\r\n"), 1))
        .isEqualTo(tests);
    byte[] bytes = log.getBytes(UTF_8);
    assertThat(tests.getFlaky().isEmpty() || RerunSigns.in(bytes, 0, bytes.length)).isTrue();
  }

  @ParameterizedTest
  @MethodSource("logs")
  void findsTheSameWhenSavedAndRestoredAtAnyPlace(String name) throws IOException {
    String log = Files.readString(LOGS.resolve(name));
    var random = new Random(name.hashCode());
    var source = new SourceEvents("one", "import");
    Reading reading = Reading.by(Diagnosed.RULES);
    var fold = new BuildFold(reading, "one");
    fold.accept(source.started(0, SourceKind.IMPORT, null));
    for (int from = 0, to; from < log.length(); from = to) {
      to = Math.min(log.length(), from + 1 + random.nextInt(120));
      fold.accept(source.printed(log.substring(from, to)));
      fold = new BuildFold(reading, fold.save());
    }
    fold.accept(source.ended(0, 1));

    assertThat(fold.verdict().orElseThrow().getOutcome().getTests()).isEqualTo(testsIn(log, 1));
  }

  static Verdict verdictOn(String log, int exitCode) {
    var source = new SourceEvents("one", "import");
    return Diagnosed.verdict(
        source.started(0, SourceKind.IMPORT, null), source.printed(log), source.ended(0, exitCode));
  }

  static TestResults testsIn(String log, int exitCode) {
    return verdictOn(log, exitCode).getOutcome().getTests();
  }

  private static String described(TestResults tests) {
    var text = new StringBuilder();
    tests.getFailures().forEach(test -> text.append(described("failed", test)));
    tests.getFlaky().forEach(test -> text.append(described("flaky", test)));
    tests.getRerun().forEach(command -> text.append("$ " + command + "\n"));
    return text.toString();
  }

  private static String described(String fate, FailedTest test) {
    return "%s %s | %s | line %d | %s:%d\n"
        .formatted(
            fate,
            test.getName(),
            test.getMessage(),
            test.getLine(),
            test.getFile(),
            test.getFileLine());
  }
}
