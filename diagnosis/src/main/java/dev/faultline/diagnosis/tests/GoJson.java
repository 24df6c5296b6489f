package dev.faultline.diagnosis.tests;

import com.fasterxml.jackson.core.JsonFactory;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.core.JsonToken;
import dev.faultline.schemas.state.Fate;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** The events of go test -json. */
final class GoJson extends Runner {
  private static final class Parsers {
    static final JsonFactory JSON = new JsonFactory();
  }

  private final GoTest go;

  GoJson(Memory memory, GoTest go) {
    super(memory, "go-json", "{\"Time\":", "{\"Action\":");
    this.go = go;
  }

  @Override
  boolean read(Row row) {
    String text = row.text();
    if (!row.startsWith("{\"") || !text.contains("\"Action\":\"")) {
      return false;
    }
    boolean matters =
        text.contains(".go:")
            || text.contains("\"Action\":\"fail\"")
            || text.contains("panic: ")
            || text.contains("Error: ")
            || (text.contains("\"Action\":\"pass\"") && !ledger.listed().isEmpty());
    if (matters) {
      event(fields(text), row);
    }
    return true;
  }

  private void event(Map<String, String> fields, Row row) {
    String path = fields.getOrDefault("Package", "");
    String name = fields.getOrDefault("Test", "");
    String action = fields.getOrDefault("Action", "");
    String output = fields.getOrDefault("Output", "").strip();
    String key = name + " " + path;
    if (name.isEmpty()) {
      if (action.equals("fail") || action.equals("pass")) {
        ledger.endRun(go, test -> false, 0, false);
      }
    } else if (action.equals("fail") || output.startsWith("panic: test timed out")) {
      go.output(key, output, row);
      notes.deliver(key, go.fail(path, name, row));
    } else if (action.equals("output")) {
      go.output(key, output, row);
    } else if (action.equals("pass") && !ledger.isOfThisRun(ledger.find(go, path, name))) {
      // With -count, a pass in the same run does not make up for a failure.
      ledger.passed(go, path, name, Fate.FLAKY);
    }
  }

  private static Map<String, String> fields(String json) {
    Map<String, String> fields = new HashMap<>();
    try (JsonParser parser = Parsers.JSON.createParser(json)) {
      for (JsonToken token = parser.nextToken(); token != null; token = parser.nextToken()) {
        if (token == JsonToken.VALUE_STRING) {
          fields.put(parser.currentName(), parser.getText());
        }
      }
    } catch (IOException cutShort) {
      return fields; // A long line has lost its middle, but its first fields are whole.
    }
    return fields;
  }

  @Override
  boolean follow(Row row) {
    return false;
  }

  @Override
  List<String> rerun(List<Failure> tests) {
    return go.rerun(tests);
  }
}
