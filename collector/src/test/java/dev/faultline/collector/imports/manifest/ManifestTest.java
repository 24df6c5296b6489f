package dev.faultline.collector.imports.manifest;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.faultline.collector.imports.Entry;
import dev.faultline.collector.imports.RunFacts;
import dev.faultline.collector.imports.RunFacts.Revision;
import dev.faultline.collector.imports.RunFacts.Times;
import dev.faultline.collector.imports.SavedLog;
import dev.faultline.collector.source.Description;
import dev.faultline.common.UserError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class ManifestTest {
  private static final String CLEAN =
      """
      log,job,commit,branch,host,started,ended,status
      logs/a.log,nightly,3f2a9c0,main,ci-1,2026-03-04 08:00,2026-03-04 08:12,0
      logs/b.log,caf\u00e9,1234e56,fix/x,ci-2,2026-03-15 23:50,2026-03-16 00:05,1
      """;

  private static final String JSON =
      """
      {"log":"logs/a.log","job":"nightly","commit":"3f2a9c0","branch":"main","host":{"name":"ci-1"},"started":1772611200.0,"duration":720,"status":0}
      {"file":"logs/b.log","jobName":"caf\u00e9","headSha":"1234e56","ref":"fix/x","host":"ci-2","finished_at":"2026-03-16T00:05:00Z","duration_ms":900000,"status":"completed","conclusion":"failure","step":null}
      """;

  @TempDir Path folder;

  @BeforeEach
  void writeLogs() throws IOException {
    Files.createDirectory(folder.resolve("logs"));
    Files.writeString(folder.resolve("logs/a.log"), "a\n");
    Files.writeString(folder.resolve("logs/b.log"), "b\n");
  }

  @Test
  void readsEachFactOfARow() throws IOException {
    var revision = new Revision(null, "fix/x", "1234e56", null, false, null, null);
    var times =
        new Times(
            Instant.parse("2026-03-15T23:50:00Z"), Instant.parse("2026-03-16T00:05:00Z"), null);
    var said = new Description(null, "ci-2", "caf\u00e9", null, Map.of());

    assertThat(logs(read(CLEAN)))
        .hasSize(2)
        .endsWith(
            new SavedLog(
                folder + "/logs/b.log", said, new RunFacts(revision, times, true), 1, null));
  }

  static Stream<String> savedForms() {
    List<String> rows = CLEAN.lines().toList();
    return Stream.of(
        CLEAN.replace(',', ';').replace("\n", ";\r\n;;;;\r\n"),
        CLEAN.replace(',', '\t').replace('\n', '\r'),
        "sep=:\n" + CLEAN.replaceAll("[^,\n]+", "\"$0\"").replace(',', ':'),
        "\"Builds, March\",,\nFile,export.csv\n\n" + CLEAN.replace(",", " , "),
        CLEAN.replace(
            rows.get(0), "Log File,JOB_NAME,Git SHA,Ref,Runner,Start time (UTC),End time,Result"),
        CLEAN.replace("logs/", ".\\logs\\").replace("/b", "\\b").replace("\u00e9", "e\u0301"),
        CLEAN.replace("logs/", "C:\\Users\\ci\\export\\logs\\"),
        CLEAN.replace(",0\n", ",PASSED\n").replace(",1\n", ",\u274c Failed\n"),
        CLEAN.replace(",1\n", ",1.0\n").replace("3f2a9c0", "=\"3F2A9C0\""),
        CLEAN.replaceAll("2026-03-(\\d\\d)", "$1/03/2026"),
        CLEAN
            .replace("started,", "date,started,")
            .replaceAll("(2026-03-\\d\\d) (\\S+,)\\S+ ", "$1,$2"),
        String.join("\n", rows.get(0), rows.get(2), rows.get(0), rows.get(1)),
        CLEAN.replace("nightly", "\u001b[32mnightly\u001b[0m") + "Total,,,,,,,1\n",
        JSON,
        "[\n" + JSON.replace("}\n", "},\n").replace(",\"", ",\n\"") + "]");
  }

  @ParameterizedTest
  @MethodSource("savedForms")
  void aFileAsItIsReallySavedGivesTheCleanFilesLogs(String text) throws IOException {
    List<Entry> entries = read(text);

    assertThat(faults(entries)).isEmpty();
    assertThat(logs(entries))
        .map(log -> log.toString().replace("/./", "/"))
        .isEqualTo(logs(read(CLEAN)).stream().map(SavedLog::toString).toList());
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-8", "UTF-16LE", "UTF-16BE"})
  void readsWhatAByteOrderMarkAnnounces(String encoding) throws IOException {
    assertThat(read(("\ufeff" + CLEAN).getBytes(encoding))).isEqualTo(read(CLEAN));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "3f2a9c0 | 1.23E+45 | commit '1.23E+45' has lost digits, since a spreadsheet",
        "3f2a9c0 | 12345678901234500000 | has lost digits",
        "2026-03-04 08:00 | 03/04/2026 08:00 | started '03/04/2026 08:00' could be",
        "2026-03-04 08:00 | ######## | is a spreadsheet's error",
        "08:12 | 07:12 | before it starts",
        "08:12,0 | 08:12,so-so | status 'so-so' is not a status",
        "nightly | night,ly | more cells than the header",
        "logs/a.log | logs/c.log | no such file",
        "logs/a.log | logs | is not a plain file",
        "logs/a.log | D:\\other\\c.log | is not on this machine",
        "logs/a.log | '' | it names no log",
      })
  void aBadRowIsNamedWithItsCauseAndCostsOnlyItself(String good, String bad, String message)
      throws IOException {
    List<Entry> entries = read("Title\n\n" + CLEAN.replace(good, bad));

    assertThat(faults(entries)).singleElement().asString().contains("runs, row 4: ", message);
    assertThat(logs(entries)).isEqualTo(logs(read(CLEAN)).subList(1, 2));
  }

  @Test
  void namesTheRowThatItsEncodingAQuoteOrItsJsonBreaks() throws IOException {
    assertThat(faults(read(CLEAN.getBytes(ISO_8859_1))))
        .singleElement()
        .asString()
        .contains("row 3: job", "is not UTF-8");
    assertThat(faults(read(CLEAN.replace("fix/x", "\"fix/x"))))
        .singleElement()
        .asString()
        .contains("row 3: a quote is never closed");
    List<Entry> entries = read("{\"log\": \"cut\n" + JSON);
    assertThat(faults(entries)).singleElement().asString().contains("line 1: it is not a whole");
    assertThat(logs(entries)).hasSize(2);
  }

  @Test
  void rowsThatContradictThemselvesOrEachOtherAreRefused() throws IOException {
    List<Entry> entries =
        read(
            """
            log,job,build id,status,exit code,label.team,notes
            logs/a.log,unit,7,failed,137,core,slow
            logs/b.log,lint,7,,,,
            logs/b.log,lint,8,passed,2,,
            ,deploy,9,skipped,,,
            """);

    assertThat(logs(entries))
        .singleElement()
        .returns(137, SavedLog::exitCode)
        .returns(
            new Description("7", null, "unit", null, Map.of("team", "core")),
            SavedLog::description);
    assertThat(faults(entries)).hasSize(2);
    assertThat(entries.toString())
        .contains(
            "row 3: build id '7' is also another job's, in row 2",
            "row 4: one column says that it passed",
            "row 5: its job did not run",
            "not used: notes");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "'' | is empty",
        "log,job | lists no log",
        "a.log,nightly | has no header with a 'log' column",
        "log,job,Job | has two columns named 'job'"
      })
  void aFileThatIsNoManifestIsRefusedWhole(String text, String message) {
    assertThatThrownBy(() -> read(text))
        .isInstanceOf(UserError.class)
        .hasMessageContaining(message);
  }

  private List<Entry> read(String text) throws IOException {
    return read(text.getBytes(UTF_8));
  }

  private List<Entry> read(byte[] bytes) throws IOException {
    String file = Files.write(folder.resolve("runs"), bytes).toString();
    return Manifest.entries(
        new SavedLog(file, Description.NONE, RunFacts.NONE, null, null), DatesTest.UTC);
  }

  private static List<SavedLog> logs(List<Entry> entries) {
    return entries.stream()
        .filter(Entry.Log.class::isInstance)
        .map(e -> ((Entry.Log) e).log())
        .toList();
  }

  private static List<String> faults(List<Entry> entries) {
    return entries.stream()
        .filter(Entry.Bad.class::isInstance)
        .map(e -> ((Entry.Bad) e).message())
        .toList();
  }
}
