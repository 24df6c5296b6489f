package dev.faultline.web.log;

import dev.faultline.search.logs.Escapes;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Shows lines as a terminal would have left them. A colour lasts from one line to the next. */
final class Painter {
  /** So much is shown before a match that lies beyond a long line's cut. */
  private static final int LEAD_CHARS = 200;

  /** The times of GitHub, Azure, Jenkins, GitLab and Kubernetes, with the stream's name. */
  private static final Pattern TIME =
      Pattern.compile(
          "\ufeff?\\[?(\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d(?:\\.\\d+)?Z)]?"
              + "(?: \\d\\d[OE][ +]| std(?:out|err) [FP] | |(?=\\r?$))");

  /** Moves to the first column, as a carriage return does. */
  private static final Pattern HOME = Pattern.compile("\\e\\[[01]?G");

  private final Pen pen = new Pen();

  Row.Shown paint(Segment segment, Emphasis emphasis, boolean isNew) {
    String text = segment.text();
    Matcher time = TIME.matcher(text);
    boolean timed = !segment.continued() && time.lookingAt();
    List<StyledText> rows = rows(timed ? text.substring(time.end()) : text);
    Pattern sought = emphasis.soughtIn(segment.number());
    StyledText row = shown(rows, sought);
    Tone.Marked marker = Tone.of(row.text());

    int most = emphasis.maxChars(segment.number());
    int from = marker.length();
    Matcher match = sought == null ? null : sought.matcher(row.text());
    boolean found = match != null && match.find();
    if (match != null && found && match.end() > from + most) {
      from = whole(row.text(), Math.max(from, match.start() - LEAD_CHARS));
    }
    int to = whole(row.text(), Math.min(row.text().length(), from + most));

    List<Row.Span> spans = new ArrayList<>();
    if (from > marker.length() || (segment.continued() && row == rows.get(0))) {
      spans.add(new Row.Span("… ", "c0", false));
    } else if (!marker.tone().label().isEmpty()) {
      spans.add(new Row.Span(marker.tone().label(), "bold", false));
    }
    spans.addAll(row.spans(from, to, emphasis.marks()));
    Tone tone = marker.tone() == Tone.MARKER && (found || isNew) ? Tone.QUIET : marker.tone();
    boolean cut = to < row.text().length() || segment.unfinished();
    return new Row.Shown(segment.number(), timed ? time.group(1) : null, tone, spans, cut, isNew);
  }

  /** Only follows the colours of a line that is not shown. */
  void pass(Segment segment) {
    var unused = rows(segment.text());
  }

  /** Returns every state of the line, each of which replaced the one before. */
  private List<StyledText> rows(String text) {
    var row = new StyledText(pen.style());
    List<StyledText> rows = new ArrayList<>(List.of(row));
    Matcher escape = Escapes.SEQUENCE.matcher(text);
    int at = 0;
    while (at < text.length()) {
      char c = text.charAt(at);
      String code =
          c == '\033' && escape.region(at, text.length()).lookingAt() ? escape.group() : null;
      at += code == null ? 1 : code.length();
      if (c == '\r' || (code != null && HOME.matcher(code).matches())) {
        row = new StyledText(pen.style());
        rows.add(row);
      } else if (code == null) {
        row.write(c);
      } else if (code.startsWith("\033[") && code.endsWith("m") && !code.startsWith("\033[8mha:")) {
        pen.set(code.substring(2, code.length() - 1));
        row.setStyle(pen.style());
      }
    }
    return rows;
  }

  /** The last state is what a person saw, but one with the text that they seek comes first. */
  private static StyledText shown(List<StyledText> rows, @Nullable Pattern sought) {
    StyledText best = rows.get(0);
    int bestRank = 0;
    for (StyledText row : rows) {
      int rank = 0;
      if (sought != null && sought.matcher(row.text()).find()) {
        rank = 3;
      } else if (!row.isBlank()) {
        rank = Tone.of(row.text()).tone() == Tone.MARKER ? 1 : 2;
      }
      if (rank >= bestRank) {
        best = row;
        bestRank = rank;
      }
    }
    return best;
  }

  /** Moves a position out of the middle of a character. */
  private static int whole(CharSequence text, int at) {
    return at < text.length() && Character.isLowSurrogate(text.charAt(at)) ? at - 1 : at;
  }
}
