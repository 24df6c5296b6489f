package dev.faultline.bench.fit;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import dev.faultline.diagnosis.input.LogInput;
import dev.faultline.schemas.LogLine;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A failed log, and the lines that say why.
 *
 * @param set the name of the folder that it came from
 * @param project logs of one project are much alike, so they are held out together
 * @param category the right one, which only cases have
 */
record Labelled(
    String set,
    String project,
    Path log,
    @Nullable Path green,
    List<Span> spans,
    @Nullable String category) {
  record Span(long first, long last) {}

  private static final ObjectMapper JSON = new ObjectMapper();

  /** Labels often take these in, but nobody is helped by being shown one. */
  private static final Pattern BARE_STATUS =
      Pattern.compile("(?i)(with exit code:?|exited with( code:?)?) \\d+\\.?$");

  /** Reads a folder that has a labels.jsonl, or else one of cases. */
  static List<Labelled> in(Path folder) throws IOException {
    List<Labelled> all = new ArrayList<>();
    String set = folder.getFileName().toString();
    if (Files.exists(folder.resolve("labels.jsonl"))) {
      for (String line : Files.readAllLines(folder.resolve("labels.jsonl"))) {
        JsonNode label = JSON.readTree(line);
        all.add(
            new Labelled(
                set,
                label.get("group").asText(),
                folder.resolve(label.get("log").asText()),
                label.has("green") ? folder.resolve(label.get("green").asText()) : null,
                label.get("spans").valueStream().map(s -> span(s.get(0), s.get(1))).toList(),
                null));
      }
      return all;
    }
    try (var cases = Files.list(folder)) {
      for (Path one : cases.filter(Files::isDirectory).sorted().toList()) {
        JsonNode expected = JSON.readTree(one.resolve("expected.json").toFile());
        List<Span> lines = expected.path("cause_lines").valueStream().map(n -> span(n, n)).toList();
        Path green = one.resolve("green.log");
        // With a kernel log, it is not the ranking that decides.
        if (!lines.isEmpty() && !Files.exists(one.resolve("kernel.log"))) {
          all.add(
              new Labelled(
                  set,
                  one.getFileName().toString(),
                  one.resolve("build.log"),
                  Files.exists(green) ? green : null,
                  lines,
                  expected.get("category").asText()));
        }
      }
    }
    return all;
  }

  private static Span span(JsonNode first, JsonNode last) {
    return new Span(first.asLong(), last.asLong());
  }

  static byte[] read(Path file) {
    try (InputStream in = LogInput.open(file)) {
      return in.readAllBytes();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  boolean isCase() {
    return category != null;
  }

  boolean isRight(LogLine line) {
    return spans.stream().anyMatch(s -> s.first <= line.getNumber() && line.getNumber() <= s.last)
        && (isCase() || !BARE_STATUS.matcher(line.getText()).find());
  }

  long firstLine() {
    return spans.stream().mapToLong(Span::first).min().orElseThrow();
  }
}
