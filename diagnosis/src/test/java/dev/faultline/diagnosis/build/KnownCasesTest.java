package dev.faultline.diagnosis.build;

import static org.assertj.core.api.Assertions.assertThat;

import dev.faultline.diagnosis.kernel.SavedKernelLogs;
import dev.faultline.schemas.Incident;
import dev.faultline.schemas.LogChunk;
import dev.faultline.schemas.SourceKind;
import dev.faultline.schemas.document.Documents;
import dev.faultline.testkit.Checkout;
import dev.faultline.testkit.SavedCase;
import dev.faultline.testkit.SourceEvents;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Diagnoses logs whose right answers are known. The README beside them describes their form. */
class KnownCasesTest {
  private static final Path CASES = Checkout.resolve("diagnosis/src/test/resources/cases");

  static List<String> cases() throws IOException {
    try (var folders = Files.list(CASES)) {
      return folders.filter(Files::isDirectory).map(f -> "" + f.getFileName()).sorted().toList();
    }
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("cases")
  void givesTheKnownAnswer(String name) throws IOException {
    SavedCase known = SavedCase.in(CASES.resolve(name));
    var diagnosis = new LocalDiagnosis(Diagnosed.RULES, name);
    var source = new SourceEvents(name, "log");
    byte[] log = Files.readAllBytes(known.folder().resolve("build.log"));
    Path kernel = known.folder().resolve("kernel.log");

    diagnosis.accept(source.started(0, SourceKind.IMPORT, null));
    diagnosis.accept(source.event(0, new LogChunk(0L, ByteBuffer.wrap(log))));
    if (Files.exists(kernel)) {
      try (InputStream in = Files.newInputStream(kernel)) {
        diagnosis.accept(source.event(0, SavedKernelLogs.read(in)));
      }
    }
    var status = known.expected().get("exit_code");
    diagnosis.accept(source.ended(0, status == null ? null : status.asInt()));

    known.check(Documents.of(diagnosis.verdict()));
    Incident incident = diagnosis.verdict().getIncident();
    if (incident != null) {
      assertThat(incident.getAdvice()).as("advice").isNotEmpty();
    }
  }
}
