package dev.faultline.collector.imports;

import static org.assertj.core.api.Assertions.assertThat;

import dev.faultline.collector.imports.ImportPlan.Build;
import dev.faultline.collector.imports.RunFacts.Revision;
import dev.faultline.collector.imports.RunFacts.Times;
import dev.faultline.collector.source.Description;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ImportPlanTest {
  private static final Instant NOW = Instant.parse("2026-12-01T00:00:00Z");
  private static final Instant MARCH = Instant.parse("2026-03-04T08:00:00Z");
  private static final String STAMPED = "2026-05-01T10:00:00Z make\n2026-05-01T10:07:00Z done\n";

  @TempDir Path folder;

  @Test
  void theSameTextWithAnyOtherFactIsAnotherBuild() throws IOException {
    String file = write("log", "same\n");
    List<RunFacts> facts =
        List.of(
            RunFacts.NONE,
            RunFacts.endedAt(MARCH),
            RunFacts.endedAt(MARCH.plusSeconds(1)),
            new RunFacts(Revision.NONE, new Times(null, null, Duration.ofDays(2)), false),
            new RunFacts(
                new Revision(null, null, "abc", null, false, null, null), Times.NONE, false),
            new RunFacts(
                new Revision(null, "abc", null, null, false, null, null), Times.NONE, false));

    assertThat(facts.stream().map(given -> plan(log(file, given)).get(0).id()))
        .doesNotHaveDuplicates();
  }

  @Test
  void withAGivenTimeANewDownloadIsTheSameBuildButTwoFilesInOneImportAreTwo() throws IOException {
    SavedLog first = log(write("a/log", "same\n"), RunFacts.endedAt(MARCH));
    SavedLog second = log(write("b/log", "same\n"), RunFacts.endedAt(MARCH));

    assertThat(plan(second)).isEqualTo(plan(first));
    assertThat(plan(first, second)).doesNotHaveDuplicates().isEqualTo(plan(second, first));
    assertThat(plan(first, first)).containsOnly(plan(first).get(0));
  }

  @Test
  void aStepOfANamedBuildKeepsTheIdThatTheFirstReleaseGaveIt() throws IOException {
    var said = new Description("b7", "ci-1", "nightly", null, Map.of("team", "core"));

    assertThat(plan(new SavedLog(write("log", "error: x\n"), said, RunFacts.NONE, 2, null)))
        .map(build -> build.id().sourceId())
        .containsExactly("import-299f72af4540afb0883f");
  }

  @Test
  void aGivenTimeBeatsTheLogsOwnWhichInHistoryBeatsTheFiles() throws IOException {
    SavedLog named = log(write("log", STAMPED), RunFacts.NONE);
    SavedLog dated = log(named.file(), RunFacts.endedAt(MARCH));

    assertThat(plan(dated.foundAt(named.file()), named.foundAt(named.file()), named))
        .map(build -> build.started() + " " + build.ended() + " " + build.undated())
        .containsExactly(
            MARCH + " " + MARCH + " false",
            "2026-05-01T10:00:00Z 2026-05-01T10:07:00Z false",
            NOW + " " + NOW + " false");
  }

  @Test
  void historyIsUndatedIfOnlyAProgramInItPrintedTimes() throws IOException {
    String file = write("log", "a\nb\nc\nd\n" + STAMPED);

    assertThat(plan(log(file, RunFacts.NONE).foundAt(file)).get(0))
        .returns(NOW, Build::ended)
        .returns(true, Build::undated);
  }

  @Test
  void aFolderGivesItsLogsAtAnyDepthAndSaysWhatItSkips() throws IOException {
    for (String name : List.of("7/log", "7/junit.xml", ".git/HEAD", "runs.csv", "dmesg.txt")) {
      write(name, "text\n");
    }
    write("a b/consoleText", "\u001b[31mred\u001b[0m\r\n\0\0\0");
    write("empty.log", "");
    byte[] noise = new byte[4096];
    new Random(1).nextBytes(noise);
    Files.write(folder.resolve("core"), noise);
    Files.write(folder.resolve("cut.gz"), new byte[] {0x1f, (byte) 0x8b, 8, 0});
    Files.createSymbolicLink(folder.resolve("loop"), folder);

    assertThat(LogFolder.entries(log(folder.toString(), RunFacts.NONE)))
        .map(e -> e instanceof Entry.Log log ? log.log().file() : ((Entry.Skipped) e).message())
        .map(text -> text.replace(folder + "/", ""))
        .containsExactly(
            ".git: it is hidden",
            "7/junit.xml: by its name it is not a log",
            "7/log",
            "a b/consoleText",
            "core: it is not text",
            "cut.gz",
            "dmesg.txt: by its name it is a kernel log, which goes with --kernel",
            "empty.log: it is empty",
            "loop: it is a link to a folder",
            "runs.csv: it is a table; if it lists logs, give it with --manifest");
  }

  private String write(String name, String text) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    return Files.setLastModifiedTime(Files.writeString(file, text), FileTime.from(NOW)).toString();
  }

  private static SavedLog log(String file, RunFacts facts) {
    return new SavedLog(file, Description.NONE, facts, null, null);
  }

  private static List<Build> plan(SavedLog... logs) {
    var plan = new ImportPlan(() -> NOW);
    List<Build> builds = new ArrayList<>();
    for (SavedLog log : logs) {
      try (var file = LogFile.read(log)) {
        builds.addAll(plan.buildsIn(log, file));
      }
    }
    return builds;
  }
}
