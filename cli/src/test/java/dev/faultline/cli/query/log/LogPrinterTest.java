package dev.faultline.cli.query.log;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.faultline.schemas.LogStep;
import dev.faultline.schemas.state.LogCover;
import dev.faultline.schemas.state.LogPage;
import dev.faultline.schemas.state.StoredLog;
import dev.faultline.testkit.StoredLogRecords;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class LogPrinterTest {
  private final List<LogPage> pages = new ArrayList<>();
  private LogCover cover;
  private boolean whole;

  @Test
  void everyRangeGivesExactlyItsLinesWhereverPagesEnd() throws IOException {
    List<String> lines = List.of("a\r\n", "\n", "\033[2J\377 a long line\n", "b\n", "c\n", "end");
    for (int pageBytes : List.of(1, 3, 100)) {
      store(Map.of("log", String.join("", lines)), pageBytes);
      for (int first = 1; first <= lines.size(); first++) {
        for (int last = first; last <= lines.size(); last++) {
          assertThat(print(null, first + "-" + last, false))
              .isEqualTo(String.join("", lines.subList(first - 1, last)));
          assertThat(whole).isTrue();
        }
      }
    }
  }

  @Test
  void aTerminalGetsColoursAndNoOtherControl() throws IOException {
    store(Map.of("log", "\033[31mred\033[2J\033]52;c;x\007\033c\302\233\b!\r\n1%\r2%\t\033"), 100);
    assertThat(new String(print(null, null, true).getBytes(ISO_8859_1), UTF_8))
        .isEqualTo("\033[31mred\ufffd\ufffd!\n1%\n2%\t\ufffd\033[0m\n");
  }

  @Test
  void aGapIsMarkedAndAMissingPageIsAFailure() throws IOException {
    store(Map.of("log", "a\nb\nc\nd\n"), 2);
    pages.set(1, new LogPage("log", 2L, 2L, 1L, ByteBuffer.allocate(0), 2L));
    assertThat(print(null, null, false)).matches("a\n\\[faultline: a gap of .* line 2.*]\nc\nd\n");
    assertThat(print(null, "3-", false)).isEqualTo("c\nd\n");
    assertThat(whole).isTrue();
    for (int i = 0; i < pages.size(); i++) {
      LogPage late = pages.remove(i);
      assertThat(print(null, null, false)).contains("from " + (i + 1) + " have not been stored");
      assertThat(whole).isFalse();
      pages.add(i, late);
    }
  }

  @Test
  void aStepIsAPartOrASection() throws IOException {
    store(new TreeMap<>(Map.of("build", "b1\nb2\n", "test", "t1\nt2\nt3\nt4\n")), 4);
    cover.setCauseSource("test");
    cover
        .getParts()
        .get(1)
        .setSteps(List.of(new LogStep(2L, "Run unit"), new LogStep(4L, "Run e2e")));
    assertThat(new Contents(cover).listed())
        .endsWith("   3  2-3                Run unit", "   4  4-4                Run e2e");
    assertThat(print(null, null, false)).isEqualTo("b1\nb2\nt1\nt2\nt3\nt4\n");
    assertThat(print("build", null, false)).isEqualTo("b1\nb2\n");
    assertThat(print("UNIT", null, false)).isEqualTo(print("3", null, false)).isEqualTo("t2\nt3\n");
    assertThat(print("Run unit", "3-9", false)).isEqualTo("t3\n");
    assertThat(print(null, "2", false)).isEqualTo("t2\n");
    assertThatThrownBy(() -> print("Run", null, false)).hasMessageContaining("several");
    assertThatThrownBy(() -> print("lint", null, false)).hasMessageContaining("no step 'lint'");
    assertThatThrownBy(() -> print(null, "5-", false)).hasMessageContaining("lines 1 to 4");
  }

  private void store(Map<String, String> parts, int pageBytes) {
    Map<String, byte[]> sources = new LinkedHashMap<>();
    parts.forEach((name, text) -> sources.put(name, text.getBytes(ISO_8859_1)));
    List<StoredLog> records = StoredLogRecords.of("b", sources, pageBytes);
    cover = (LogCover) records.remove(0).getBody();
    pages.clear();
    records.forEach(record -> pages.add((LogPage) record.getBody()));
  }

  private String print(String name, String lines, boolean terminal) throws IOException {
    var out = new ByteArrayOutputStream();
    var printer = new LogPrinter(out, terminal, true);
    whole = true;
    for (var step :
        new Contents(cover).select(name, lines == null ? null : LineRange.parse(lines))) {
      Stream<LogPage> held =
          pages.stream()
              .filter(page -> page.getSourceId().equals(step.part().getSourceId()))
              .filter(page -> page.getFirstLine() + page.getNewlines() >= step.lines().first())
              .filter(page -> page.getFirstLine() <= step.lines().last());
      whole &= printer.print(step, held);
    }
    return out.toString(ISO_8859_1);
  }
}
