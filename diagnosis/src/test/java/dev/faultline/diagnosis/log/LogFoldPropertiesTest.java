package dev.faultline.diagnosis.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.faultline.diagnosis.baseline.Baseline;
import dev.faultline.diagnosis.rules.RuleSet;
import dev.faultline.schemas.codec.Codec;
import dev.faultline.schemas.state.LogState;
import dev.faultline.testkit.Checkout;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.stream.Stream;
import net.jqwik.api.Example;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.ShrinkingMode;

/** Logs are made of the markers below and the rules' own examples, damaged at random. */
class LogFoldPropertiesTest {
  private static final int MAX_STATE_BYTES = 48_000;
  private static final Codec<LogState> CODEC = Codec.of(LogState.class);
  private static final List<String> MARKERS =
      """
      [2/9] Building C object a.o
      [1/400] Performing build step for 'x'
      FAILED: [code=1] a.o
      [ 42%] Linking C executable a
      [1,204 / 6,311] Compiling a.cc; 9s
      make[1]: *** [Makefile:3: CMakeFiles/a.dir/a.o] Error 1
      ERROR: /s/BUILD:3:1: Compiling a.c failed: (from target //a:b)
      [INFO] --- surefire:3.2.5:test (default-test) @ core ---
      [ERROR] Failed to execute goal a:b:1:c (d) on project e: f
      > Task :a:b FAILED
      Execution failed for task ':a:b'.
      > web@1.0.0 build
      Compiling serde v1.0.1
      error: could not compile `serde`
      FAIL\ta/b\t0.1s
      + make -j4 -Xmx2g MAX_JOBS=3
      ##[group]Run make
      ##[endgroup]
      ##[error]Process completed with exit code 2.
      ##[section]Starting: Build
      section_start:1:after_script\r\033[0K$ report
      travis_time:start:1\r\033[0K$ make
      The command "make" exited with 2.
      The command "make" exited with 0.
      Done. Your build exited with 0.
      [Pipeline] { (Build)
      ~~~ Running commands
      Step 2/3 : RUN make
      Step 2/3: Build
      #6 [b 2/3] RUN make
      #6 0.25 Error: cannot frob
      #6 DONE 1.0s
      2025-07-04T14:32:10.192208Z 01E \033[31mfatal: nothing\033[0m
      [14:32:10]W:\t [Step 1/3] web:build: unable to go on
      {"log":"\\u001b[1mpanic: \\u00e9\\r\\n","stream":"stderr","time":"2025-07-04T14:32:10.1Z"}
      \033]8;;x\033\\link\033[8mha:////\033[0m
      """
          .lines()
          .toList();
  private static final List<String> EXAMPLES = examples();

  @Property(tries = 250, seed = "1", shrinking = ShrinkingMode.OFF)
  void findingsDependNeitherOnChunksNorOnSavingAndRestoring(@ForAll long seed) {
    var random = new Random(seed);
    byte[] log = log(random);
    var fold = new LogFold(RuleSet.builtIn());
    int longest = 1 << (4 + random.nextInt(9));
    for (int at = 0; at < log.length; ) {
      int length = Math.min(random.nextInt(longest), log.length - at);
      fold.accept(log, at, length);
      at += length;
      if (random.nextInt(512) < longest) {
        fold = LogFold.restore(RuleSet.builtIn(), CODEC.decode(CODEC.encode(fold.save())));
      }
    }
    LogFold whole = Logs.fold(RuleSet.builtIn(), log);
    assertThat(fold.findings(Baseline.NONE)).isEqualTo(whole.findings(Baseline.NONE));
    assertThat(fold.save()).isEqualTo(whole.save());
  }

  @Property(tries = 100, seed = "2", shrinking = ShrinkingMode.OFF)
  void readingTheFindingsOrReadingOnLeavesASavedStateAlone(@ForAll long seed) {
    var random = new Random(seed);
    LogFold fold = Logs.fold(RuleSet.builtIn(), log(random));
    LogState saved = fold.save();
    byte[] before = CODEC.encode(saved);
    assertThat(fold.findings(Baseline.NONE)).isEqualTo(fold.findings(Baseline.NONE));
    assertThat(fold.save()).isEqualTo(saved);
    byte[] more = log(random);
    fold.accept(more, 0, more.length);
    LogFold.restore(RuleSet.builtIn(), saved).accept(more, 0, more.length);
    assertThat(CODEC.encode(saved)).isEqualTo(before);
  }

  @Property(tries = 100, seed = "3", shrinking = ShrinkingMode.OFF)
  void aStateSurvivesAChangeOfRules(@ForAll long seed) {
    LogState saved = Logs.fold(RuleSet.builtIn(), log(new Random(seed))).save();
    assertThat(LogFold.restore(Logs.RULES, saved).findings(Baseline.NONE).causes())
        .allMatch(cause -> cause.ruleId() == null || Logs.RULES.find(cause.ruleId()) != null);
  }

  @Property(tries = 300, seed = "4")
  void anyBytesGiveLinesWithinTheLog(@ForAll byte[] log) {
    assertThat(Logs.fold(RuleSet.builtIn(), log).findings(Baseline.NONE).tail())
        .allMatch(line -> line.getNumber() >= 1 && line.getNumber() <= log.length);
  }

  @Example
  void theStateStaysSmallWhenEveryPartOfItIsAsLongAsItCanBe() {
    String wide = "語".repeat(300);
    var fold = new LogFold(RuleSet.builtIn());
    int largest = 0;
    for (int i = 0; i < EXAMPLES.size(); i++) {
      String step = "#%d [a 1/2] %s\n[%d/9999] Building %s\n".formatted(i + 1, wide, i, wide + i);
      String line = "#%d 0.1 %s %s\n".formatted(i + 1, EXAMPLES.get(i), wide);
      byte[] bytes = (step + line + (wide + "\n").repeat(5) + wide.repeat(9)).getBytes(UTF_8);
      fold.accept(bytes, 0, bytes.length);
      LogState state = fold.save();
      state.setTests(null);
      largest = Math.max(largest, CODEC.encode(state).length);
      fold.skip(1);
    }
    assertThat(largest).isBetween(8_000, MAX_STATE_BYTES);
  }

  @Example
  void thousandsOfFailedTestsWithLongNamesLeaveASmallState() {
    var log = new StringBuilder();
    for (int i = 0; i < 6000; i++) {
      log.append("FAILED a.py::test_%d[%s] - %2$s\n".formatted(i, "語".repeat(200)));
    }
    LogState state = Logs.fold(RuleSet.builtIn(), log.toString().getBytes(UTF_8)).save();
    assertThat(CODEC.encode(state).length).isLessThan(100_000);
  }

  private static byte[] log(Random random) {
    var log = new ByteArrayOutputStream();
    for (int lines = random.nextInt(80); lines > 0; lines--) {
      List<String> source = random.nextBoolean() ? MARKERS : EXAMPLES;
      byte[] line = source.get(random.nextInt(source.size())).getBytes(UTF_8);
      int from = random.nextInt(line.length);
      switch (random.nextInt(12)) {
        case 0, 1 -> log.write(line, 0, from);
        case 2 -> log.write(line, from, line.length - from);
        case 3 -> {
          line[from] = (byte) random.nextInt();
          log.writeBytes(line);
        }
        case 4 -> {
          for (int copies = random.nextInt(8) == 0 ? 300 : 2; copies > 0; copies--) {
            log.writeBytes(line);
          }
        }
        default -> log.writeBytes(line);
      }
      log.writeBytes(
          List.of("\n", "\n", "\n", "\r\n", "\r", "").get(random.nextInt(6)).getBytes(UTF_8));
    }
    return log.toByteArray();
  }

  /** The quoted lines of the rule files, most of which are examples. */
  private static List<String> examples() {
    List<String> examples = new ArrayList<>();
    try (Stream<Path> files = Files.list(Checkout.resolve("diagnosis/src/main/rules"))) {
      for (Path file : files.sorted().toList()) {
        Files.readAllLines(file).stream()
            .filter(line -> line.matches(" *(- |matches: \\[?)['\"].+['\"]]?"))
            .forEach(line -> examples.add(line.replaceAll("^[^'\"]*.|['\"]]?$", "")));
      }
    } catch (IOException e) {
      throw new AssertionError(e);
    }
    return examples;
  }
}
