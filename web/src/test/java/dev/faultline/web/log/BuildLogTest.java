package dev.faultline.web.log;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.faultline.schemas.LogStep;
import dev.faultline.schemas.state.LogPart;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.util.List;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class BuildLogTest {
  private static final Sought NEWS = new Sought(null, null, true);

  @Test
  void anyWindowHasItsLinesHoweverThePagesWereCut() {
    var random = new Random(1);
    for (int round = 0; round < 200; round++) {
      List<String> lines =
          IntStream.rangeClosed(1, 40).mapToObj(i -> "é".repeat(random.nextInt(30)) + i).toList();
      String text = String.join("\n", lines) + (random.nextBoolean() ? "\n" : "");
      var log = new HeldLog(text.getBytes(UTF_8), 1 + random.nextInt(80));
      int first = 1 + random.nextInt(40);
      int last = first + random.nextInt(20);

      assertThat(log.window(first, last).rows())
          .map(row -> ((Row.Shown) row).text())
          .isEqualTo(lines.subList(first - 1, Math.min(last, 40)));
    }
  }

  @Test
  void marksGapsAndPagesThatAreOnTheirWay() throws IOException {
    var log = new HeldLog("a\nb\nc\nd\ne\nf\ng\nh\ni\nj\nk\nl\nm\nn\n".getBytes(UTF_8), 4);
    log.drop(1);
    log.drop(2);
    log.pages.remove(6);
    log.pages.remove(4);

    assertThat(log.window(1, 14).rows())
        .map(row -> row instanceof Row.Shown line ? line.text() : (Object) row)
        .containsExactly(
            "a",
            "b",
            new Row.Gap(3, 6, 8),
            "g",
            "h",
            new Row.Awaited(9, 10),
            "k",
            "l",
            new Row.Awaited(13, 14));
    assertThat(log.window(6, 6).rows()).containsExactly(new Row.Gap(5, 6, 4));
    assertThat(new String(download(log), UTF_8).lines())
        .filteredOn(line -> line.startsWith("[faultline: "))
        .hasSize(4);
  }

  @Test
  void aDownloadHasTheExactBytes() throws IOException {
    byte[] bytes = new byte[5_000];
    new Random(2).nextBytes(bytes);

    assertThat(download(new HeldLog(bytes, 100))).isEqualTo(bytes);
    assertThat(Download.fileName("../a/\"b\"\r\n.exe")).isEqualTo("a-b-exe.log");
  }

  @Test
  void aHugeLineIsSkippedUnreadButStillSearched() {
    String filler = "x".repeat((128 << 10) * 60 - 3);
    var log = new HeldLog(filler + "needle" + filler + "\nafter\n");

    assertThat(log.lines(Sought.NOTHING)).map(Row.Shown::cut).containsExactly(true, false);
    assertThat(log.pagesRead).isLessThan(15);

    var needle = new Sought("NEEDLE", null, false);
    assertThat(scan(log, needle, 1).total()).isEqualTo(1);
    assertThat(log.lines(needle).get(0).spans()).contains(new Row.Span("needle", null, true));
  }

  @Test
  void aProgressBarOfSeveralPagesShowsItsEnd() {
    var log = new HeldLog("downloading\r".repeat(40_000) + "done\n");

    assertThat(log.lines(Sought.NOTHING)).map(Row.Shown::text).containsExactly("done");
  }

  @Test
  void everyMatchCanBeReachedFromItsNeighbours() {
    var log = new HeldLog("hit\nmiss\n".repeat(2_000));
    var hit = new Sought("hit", null, false);

    Matches middle = scan(log, hit, 2_000);
    assertThat(middle.total()).isEqualTo(2_000);
    assertThat(middle.current()).isEqualTo(1_001);
    assertThat(middle.step(-1)).contains(new Place(0, 1_999));
    assertThat(middle.step(1)).contains(new Place(0, 2_003));
    assertThat(middle.earlier()).contains(new Place(0, 1_001));
    assertThat(middle.later()).contains(new Place(0, 3_001));
    assertThat(middle.kept()).hasSizeLessThan(2 * Matches.NEAR + 5);
    assertThat(scan(log, hit, 1).step(-1)).contains(new Place(0, 3_999));
    assertThat(scan(log, hit, 4_000).step(1)).contains(new Place(0, 1));
  }

  @Test
  void aScanThatRunsOutOfTimeSaysWhere() {
    Matches matches = new HeldLog("a\n").open().scan(NEWS, new Place(0, 1), () -> false);

    assertThat(matches.stoppedAt()).contains(new Place(0, 1));
  }

  @Test
  void onlyLinesThatNoGreenRunPrintedAreNew() {
    var log =
        new HeldLog(
            "2026-03-02T10:00:00.0000000Z \033[31merror: no cache in 12 s\033[0m\n\nboom\n");
    assertThat(log.lines(Sought.NOTHING)).noneMatch(Row.Shown::isNew);

    log.afterGreen("2026-03-01T09:00:00.0000000Z error: no cache in 7 s\n");
    assertThat(log.lines(Sought.NOTHING)).map(Row.Shown::isNew).containsExactly(false, false, true);
    assertThat(scan(log, NEWS, 1).kept().values()).containsExactly(new Place(0, 3));
  }

  @Test
  void aWindowInTheMiddleReadsALoggersLinesAsTheWholeLogDoes() {
    String text =
        "compiling\n".repeat(50)
            + IntStream.range(0, 50)
                .mapToObj(i -> "2026-03-01 10:00:00,123 - server - INFO - listening\n")
                .collect(Collectors.joining());
    var log = new HeldLog(text.getBytes(UTF_8), 100).afterGreen(text);

    assertThat(log.window(80, 90).rows()).hasSize(11).noneMatch(row -> ((Row.Shown) row).isNew());
  }

  @Test
  void sectionsHoldEachLineOnce() {
    var steps = List.of(new LogStep(3L, "a"), new LogStep(3L, "b"), new LogStep(12L, "late"));

    assertThat(Section.of(new LogPart("id", "make", 90L, 9L, steps)))
        .containsExactly(new Section("Start of the log", 1, 2), new Section("b", 3, 9));
  }

  private static Matches scan(HeldLog log, Sought sought, long from) {
    return log.open().scan(sought, new Place(0, from), () -> true);
  }

  private static byte[] download(HeldLog held) throws IOException {
    var out = new ByteArrayOutputStream();
    BuildLog log = held.open();
    Download.write(log, log.parts(), out);
    return out.toByteArray();
  }
}
