package dev.faultline.web.log;

import dev.faultline.common.Text;
import dev.faultline.diagnosis.baseline.Baseline;
import dev.faultline.schemas.Incident;
import dev.faultline.schemas.state.LogCover;
import dev.faultline.schemas.state.LogPart;
import dev.faultline.web.http.Problem;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.BooleanSupplier;
import java.util.function.LongPredicate;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** One build's stored log, of at least one part, with what its verdict says of it. */
public final class BuildLog {
  /** A cause's message may be shortened, but not by its first characters. */
  private static final int CAUSE_CHARS = 24;

  private final LogCover cover;
  private final @Nullable Incident incident;
  private final Baseline baseline;
  private final PageSource source;

  BuildLog(LogCover cover, @Nullable Incident incident, Baseline baseline, PageSource source) {
    this.cover = cover;
    this.incident = incident;
    this.baseline = baseline;
    this.source = source;
  }

  LogCover cover() {
    return cover;
  }

  PageSource source() {
    return source;
  }

  public List<LogPart> parts() {
    return cover.getParts();
  }

  /** Returns the green builds whose samples are still stored. */
  public List<String> comparedWith() {
    return baseline.buildIds();
  }

  /** With no id, gives the part whose lines the incident counts, or else the last. */
  public int part(@Nullable String sourceId) {
    if (sourceId == null) {
      return indexOf(cover.getCauseSource()).orElse(parts().size() - 1);
    }
    return indexOf(sourceId)
        .orElseThrow(
            () ->
                new Problem(
                    404,
                    "No such part of the log",
                    "This log has no part '%s'. Leave out 'part' to open it at its cause."
                        .formatted(Text.clip(sourceId, 100))));
  }

  public Optional<Place> cause() {
    return Optional.ofNullable(incident == null ? null : incident.getLine())
        .map(line -> new Place(part(null), line));
  }

  /** Returns the cause, or else the end of the step that failed or of the log. */
  public Place trouble() {
    LogPart part = parts().get(part(null));
    String step = incident == null ? null : incident.getStep();
    long end =
        Section.of(part).stream()
            .filter(section -> section.name().equals(step))
            .mapToLong(Section::last)
            .max()
            .orElse(part.getLines());
    return cause().orElse(new Place(part(null), end));
  }

  /** Reads as many of these lines as the part has and one window may hold. */
  public Window window(int part, long first, long last, Sought sought, LongPredicate inFull) {
    LogPart read = parts().get(part);
    long end = Math.min(last, read.getLines());
    Emphasis emphasis = emphasis(part, sought, inFull);
    return first > end
        ? new Window(first, first - 1, List.of())
        : new WindowReader(source, read.getSourceId(), first, end, emphasis, new News(baseline))
            .read();
  }

  /** Reads the whole log for as long as there is time. */
  Matches scan(Sought sought, Place from, BooleanSupplier inTime) {
    var matches = new Matches(from);
    for (int i = 0; i < parts().size() && matches.stoppedAt().isEmpty(); i++) {
      scan(i, sought, matches, inTime);
    }
    return matches;
  }

  private void scan(int part, Sought sought, Matches matches, BooleanSupplier inTime) {
    LogPart read = parts().get(part);
    var cursor = new Cursor(source, read.getSourceId(), 1, read.getLines());
    // Judging every line would slow down a plain find for nothing.
    var news = new News(sought.news() ? baseline : Baseline.NONE);
    Emphasis emphasis = emphasis(part, sought, line -> false);
    for (Stretch met = cursor.next(); met != null; met = cursor.next()) {
      if (met instanceof Segment segment) {
        var place = new Place(part, segment.number());
        if (!inTime.getAsBoolean()) {
          matches.stopAt(place);
          return;
        }
        boolean isNew = news.isNew(segment);
        if (sought.matches(segment, isNew)) {
          matches.add(place, () -> new Painter().paint(segment, emphasis, isNew));
        }
      }
    }
  }

  private Emphasis emphasis(int part, Sought sought, LongPredicate inFull) {
    long line = cause().filter(cause -> cause.part() == part).map(Place::line).orElse(0L);
    String message = incident == null ? "" : Objects.toString(incident.getErrorMessage(), "");
    String start = message.substring(0, Math.min(message.length(), CAUSE_CHARS));
    Pattern cause = start.isBlank() ? null : Pattern.compile(start, Pattern.LITERAL);
    return new Emphasis(sought.marks(), line, cause, inFull);
  }

  private Optional<Integer> indexOf(@Nullable String sourceId) {
    return IntStream.range(0, parts().size())
        .filter(i -> parts().get(i).getSourceId().equals(sourceId))
        .boxed()
        .findFirst();
  }
}
