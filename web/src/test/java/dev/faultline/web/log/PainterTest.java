package dev.faultline.web.log;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import dev.faultline.schemas.Incident;
import dev.faultline.web.log.Row.Span;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;

class PainterTest {
  static Stream<Arguments> lines() {
    return Stream.of(
        arguments("  indented\ttext\r", "  indented\ttext", Tone.PLAIN),
        arguments("10%\r55%\r100% done\r", "100% done", Tone.PLAIN),
        arguments("\033[2K\033[1Gone\033[2K\033[1Gtwo", "two", Tone.PLAIN),
        arguments("work -\b\\\b|\bdone", "work done", Tone.PLAIN),
        arguments("\033]8;;https://a.example\007link\033]8;;\033\\", "link", Tone.PLAIN),
        arguments("\033_bk;t=17\007hello", "hello", Tone.PLAIN),
        arguments("\033[8mha:////4K\033[0m[Pipeline] sh", "[Pipeline] sh", Tone.QUIET),
        arguments("\033[8mnothing hides", "nothing hides", Tone.PLAIN),
        arguments("\ufeff2026-03-01T10:00:00.1234567Z ##[group]Run make", "Run make", Tone.HEADING),
        arguments("2026-03-01T10:00:00.123456Z 01O text", "text", Tone.PLAIN),
        arguments("##[error]It broke", "Error: It broke", Tone.ERROR),
        arguments("::warning file=a.c,line=1::Odd", "Warning: Odd", Tone.WARNING),
        arguments("##[endgroup]", "##[endgroup]", Tone.MARKER),
        arguments("##[endgroup] and more", "##[endgroup] and more", Tone.PLAIN),
        arguments("section_end:1:a\r\033[0Ksection_start:1:b\r\033[0KTests", "Tests", Tone.PLAIN),
        arguments("last words\rtravis_fold:end:a\r\033[0K", "last words", Tone.PLAIN));
  }

  @ParameterizedTest(name = "{1}")
  @MethodSource("lines")
  void showsWhatAPersonWouldHaveSeen(String written, String shown, Tone tone) {
    Row.Shown line = paint(written, Sought.NOTHING);

    assertThat(line.text()).isEqualTo(shown);
    assertThat(line.tone()).isEqualTo(tone);
  }

  @ParameterizedTest
  @CsvSource({
    "01;31, c1 bold",
    "92, c2",
    "2, c0",
    "31;0,",
    "31;,",
    "33;39,",
    "38;5;196, c1",
    "38;5;245;4, c0 underlined",
    "38;2;10;200;210;3, c6 italic",
    "38:2::0:0:255, c4",
    "37;41, on c1",
    "7, on c7",
    "30;40, c0",
    "38, c0",
    "99999999999;?1,"
  })
  void turnsCodesIntoClasses(String codes, String style) {
    assertThat(paint("\033[" + codes + "mtext", Sought.NOTHING).spans())
        .containsExactly(new Span("text", style, false));
  }

  @Test
  void aColourLastsIntoAWindowThatBeginsAfterIt() {
    var line = (Row.Shown) new HeldLog("\033[31mone\ntwo\033[m.\n").window(2, 2).rows().get(0);

    assertThat(line.spans())
        .containsExactly(new Span("two", "c1", false), new Span(".", null, false));
  }

  @Test
  void marksAMatchAcrossColoursInAnyCase() {
    assertThat(paint("a \033[31mÉRROR\033[0m: b", new Sought("érror: B", null, false)).spans())
        .containsExactly(
            new Span("a ", null, false),
            new Span("ÉRROR", "c1", true),
            new Span(": b", null, true));
  }

  @Test
  void showsAnOverwrittenStateThatIsSoughtOrIsTheCause() {
    var log = new HeldLog("1%\rerror: reset\r100%\n");
    assertThat(log.lines(new Sought(null, "reset", false)).get(0).text()).isEqualTo("error: reset");

    log.incident = new Incident();
    log.incident.setLine(1L);
    log.incident.setErrorMessage("error: reset");
    assertThat(log.lines(Sought.NOTHING).get(0).text()).isEqualTo("error: reset");
  }

  @Test
  void boundsALinesLengthAndStyles() {
    Row.Shown line = paint("x" + "\033[31m😀\033[32m😀".repeat(2_000), Sought.NOTHING);

    assertThat(line.cut()).isTrue();
    assertThat(line.text()).hasSize(Emphasis.USUAL_CHARS - 1).endsWith("😀");
    assertThat(line.spans()).hasSizeLessThan(200);
  }

  private static Row.Shown paint(String written, Sought sought) {
    List<Row.Shown> lines = new HeldLog(written + "\n").lines(sought);
    assertThat(lines).hasSize(1);
    return lines.get(0);
  }
}
