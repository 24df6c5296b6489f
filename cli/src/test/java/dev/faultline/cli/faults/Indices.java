package dev.faultline.cli.faults;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;

/** Elasticsearch as a user's own script would see it. */
record Indices(String url) {
  static final String OUTCOMES = "faultline-builds";
  static final String INCIDENTS = "faultline-incidents";

  /** The most hits that Elasticsearch gives to one search. */
  static final int MAX_DOCUMENTS = 10_000;

  private static final HttpClient HTTP = HttpClient.newHttpClient();
  private static final ObjectMapper JSON = new ObjectMapper();

  /** Returns the documents of the builds whose ids begin so, by build id. */
  Map<String, List<JsonNode>> byBuild(String index, String idPrefix)
      throws IOException, InterruptedException {
    String query =
        "{\"size\": %d, \"query\": {\"prefix\": {\"build.id\": \"%s\"}}}"
            .formatted(MAX_DOCUMENTS, idPrefix);
    return send("POST", index + "/_search", query).at("/hits/hits").findValues("_source").stream()
        .collect(Collectors.groupingBy(document -> document.at("/build/id").asText()));
  }

  /** Sets or lifts an operator's block, on every index that builds are written to. */
  void blockWrites(boolean blocked) throws IOException, InterruptedException {
    send(
        "PUT",
        OUTCOMES + "," + INCIDENTS + ",faultline-logs/_settings",
        "{\"index.blocks.write\": " + blocked + "}");
  }

  private JsonNode send(String method, String path, String body)
      throws IOException, InterruptedException {
    HttpRequest request =
        HttpRequest.newBuilder(URI.create(url + "/" + path))
            .header("Content-Type", "application/json")
            .method(method, HttpRequest.BodyPublishers.ofString(body))
            .build();
    HttpResponse<String> response = HTTP.send(request, HttpResponse.BodyHandlers.ofString());
    if (response.statusCode() != 200) {
      throw new IOException(request + " gave " + response.body());
    }
    return JSON.readTree(response.body());
  }
}
