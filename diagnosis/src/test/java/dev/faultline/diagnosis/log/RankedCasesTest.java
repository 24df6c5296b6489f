package dev.faultline.diagnosis.log;

import static org.assertj.core.api.Assertions.assertThat;

import dev.faultline.diagnosis.baseline.Baseline;
import dev.faultline.diagnosis.baseline.Sampler;
import dev.faultline.diagnosis.build.LocalDiagnosis;
import dev.faultline.diagnosis.rules.RuleSet;
import dev.faultline.schemas.LogChunk;
import dev.faultline.schemas.SourceKind;
import dev.faultline.schemas.document.Documents;
import dev.faultline.testkit.Checkout;
import dev.faultline.testkit.SavedCase;
import dev.faultline.testkit.SourceEvents;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** What the built-in model must get right, whatever logs it has been fitted on. */
class RankedCasesTest {
  private static final Path CASES = Checkout.resolve("diagnosis/src/test/resources/ranking");

  static List<String> cases() throws IOException {
    try (var folders = Files.list(CASES)) {
      return folders.filter(Files::isDirectory).map(f -> "" + f.getFileName()).sorted().toList();
    }
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("cases")
  void namesTheKnownLine(String name) throws IOException {
    SavedCase known = SavedCase.in(CASES.resolve(name));
    Path green = known.folder().resolve("green.log");
    Baseline baseline = Files.exists(green) ? baselineOf(green) : Baseline.NONE;
    var diagnosis = new LocalDiagnosis(RuleSet.builtIn(), baseline, name);
    var source = new SourceEvents(name, "log");
    byte[] log = Files.readAllBytes(known.folder().resolve("build.log"));

    diagnosis.accept(source.started(0, SourceKind.IMPORT, null));
    diagnosis.accept(source.event(0, new LogChunk(0L, ByteBuffer.wrap(log))));
    diagnosis.accept(source.ended(0, 1));

    known.check(Documents.of(diagnosis.verdict()));
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("cases")
  void notEvenItselfAsABaselineChangesWhatALogSaysOfItsOutcome(String name) throws IOException {
    Path log = CASES.resolve(name).resolve("build.log");
    LogFold fold = Logs.fold(RuleSet.builtIn(), Files.readAllBytes(log));

    assertThat(fold.findings(baselineOf(log)))
        .usingRecursiveComparison()
        .comparingOnlyFields("stated", "looksFailed", "exitCode")
        .isEqualTo(fold.findings(Baseline.NONE));
  }

  private static Baseline baselineOf(Path log) throws IOException {
    byte[] bytes = Files.readAllBytes(log);
    var sampler = new Sampler();
    sampler.accept(bytes, 0, bytes.length);
    return new Baseline(List.of(sampler.finish("green")));
  }
}
