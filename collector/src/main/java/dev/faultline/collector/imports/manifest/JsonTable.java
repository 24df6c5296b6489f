package dev.faultline.collector.imports.manifest;

import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonProcessingException;
import com.fasterxml.jackson.core.JsonToken;
import com.fasterxml.jackson.core.json.JsonReadFeature;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.cfg.JsonNodeFeature;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;

/** Reads JSON objects: one to a line, spread over lines as jq prints them, or in an array. */
final class JsonTable {
  private static final Pattern START =
      Pattern.compile("(?:\\s*+(?://|#|```).*+)*+\\s*+(\\{|\\[\\s*[{\\]])");

  private static final JsonMapper JSON =
      JsonMapper.builder()
          .enable(JsonReadFeature.ALLOW_JAVA_COMMENTS, JsonReadFeature.ALLOW_YAML_COMMENTS)
          .enable(JsonReadFeature.ALLOW_TRAILING_COMMA)
          .enable(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
          .disable(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES)
          .build();

  private JsonTable() {}

  static boolean begins(String text) {
    return START.matcher(text).lookingAt();
  }

  static Table read(String text) throws IOException {
    try {
      var whole = new Table();
      addAll(text, 0, whole);
      return whole;
    } catch (JsonProcessingException somewhere) {
      return readEachLine(text);
    }
  }

  /** A broken line then costs only itself. */
  private static Table readEachLine(String text) throws IOException {
    var table = new Table();
    long before = 0;
    for (String line : text.lines().toList()) {
      try {
        addAll(line.replaceFirst(",\\s*$", ""), before, table);
      } catch (JsonProcessingException e) {
        String reason = e.getOriginalMessage().replaceFirst("(?s)(: | \\().*", "");
        table.faults.put(before + 1, "it is not a whole JSON object (" + reason + "); mend it");
      }
      before++;
    }
    return table;
  }

  private static void addAll(String text, long linesBefore, Table table) throws IOException {
    try (JsonParser parser = JSON.createParser(text)) {
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        long line = linesBefore + parser.currentTokenLocation().getLineNr();
        if (token == JsonToken.START_OBJECT) {
          Map<String, String> cells = new LinkedHashMap<>();
          flatten("", parser.readValueAsTree(), cells);
          table.add(line, cells);
        } else if (token.isScalarValue()) {
          table.faults.put(line, "it is not a JSON object; write it as {\"log\": ...}");
        }
      }
    }
  }

  /** So {"host": {"name": ...}} is the column host.name, and labels are labels.KEY. */
  private static void flatten(String prefix, JsonNode object, Map<String, String> cells) {
    for (Map.Entry<String, JsonNode> field : object.properties()) {
      JsonNode value = field.getValue();
      if (value.isObject()) {
        flatten(prefix + field.getKey() + ".", value, cells);
      } else {
        cells.put(prefix + field.getKey(), value.isArray() ? value.toString() : value.asText(""));
      }
    }
  }
}
