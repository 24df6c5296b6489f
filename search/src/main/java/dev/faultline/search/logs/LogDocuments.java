package dev.faultline.search.logs;

import static dev.faultline.search.index.Index.LOGS;

import co.elastic.clients.elasticsearch._types.query_dsl.Query;
import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.faultline.common.Hashes;
import dev.faultline.schemas.codec.Codec;
import dev.faultline.schemas.state.GreenSample;
import dev.faultline.schemas.state.LogCover;
import dev.faultline.schemas.state.LogPage;
import dev.faultline.schemas.state.StoredLog;
import dev.faultline.search.aggregation.Where;
import dev.faultline.search.index.Change;
import java.time.Instant;
import java.util.Base64;

/** The documents of the logs index: one for each cover, page and green sample. */
public final class LogDocuments {
  /** The id of the build's incident, which unlike a build's id is short. */
  public static final String LOG = "log";

  static final String PART = "part";
  static final String OFFSET = "offset";
  static final String END = "end";
  static final String FIRST_LINE = "first_line";
  static final String LAST_LINE = "last_line";
  static final String TERMS = "terms";
  private static final String KIND = "kind";
  public static final Query COVERS = Where.is(KIND, "cover");
  public static final Query PAGES = Where.is(KIND, "page");
  public static final Query SAMPLES = Where.is(KIND, "sample");

  private static final Codec<StoredLog> CODEC = Codec.of(StoredLog.class);

  private LogDocuments() {}

  public static Change change(StoredLog record, Instant ingested) {
    String build = record.getBuildId();
    if (record.getBody() instanceof LogPage page) {
      String place = Hashes.id(build, page.getSourceId(), Long.toString(page.getOffset()));
      return change(place, record.getVersion(), of(build, page), ingested);
    } else if (record.getBody() instanceof GreenSample sample) {
      // Each sending must prolong its life, even under the same version.
      ObjectNode document = whole("sample", sample.getBuildId(), record);
      return change(sampleId(sample.getBuildId()), ingested.toEpochMilli(), document, ingested);
    }
    // What was read from the log is the bulk of a cover, and can be read again from the pages.
    StoredLog lean = StoredLog.newBuilder(record).build();
    ((LogCover) lean.getBody()).getEvidence().getSources().forEach(source -> source.setLog(null));
    return change(Hashes.id(build), record.getVersion(), whole("cover", build, lean), ingested);
  }

  static String sampleId(String buildId) {
    return Hashes.id(buildId, "sample");
  }

  static LogPage page(ObjectNode document) {
    long firstLine = document.path(FIRST_LINE).asLong();
    return new LogPage(
        document.path("source").asText(),
        document.path(OFFSET).asLong(),
        firstLine,
        document.path(LAST_LINE).asLong() - firstLine,
        ExactText.bytes(document.path("text").asText()),
        document.path("missing").asLong());
  }

  /** Reads a cover or a sample. */
  static StoredLog record(ObjectNode document) {
    return CODEC.decode(Base64.getDecoder().decode(document.path("record").asText()));
  }

  private static ObjectNode of(String build, LogPage page) {
    return document("page", build)
        .put(PART, Hashes.id(page.getSourceId()))
        .put("source", page.getSourceId())
        .put(OFFSET, page.getOffset())
        .put(END, page.getOffset() + page.getData().remaining() + page.getMissing())
        .put("missing", page.getMissing())
        .put(FIRST_LINE, page.getFirstLine())
        .put(LAST_LINE, page.getFirstLine() + page.getNewlines())
        .put("text", ExactText.of(page.getData()))
        .put(TERMS, Terms.of(Escapes.plain(page.getData())));
  }

  private static ObjectNode whole(String kind, String build, StoredLog record) {
    return document(kind, build)
        .put("record", Base64.getEncoder().encodeToString(CODEC.encode(record)));
  }

  private static ObjectNode document(String kind, String build) {
    return JsonNodeFactory.instance.objectNode().put(KIND, kind).put(LOG, Hashes.id(build));
  }

  private static Change change(String id, long version, ObjectNode document, Instant ingested) {
    document.putObject("event").put("id", id).put("ingested", ingested.toString());
    return new Change(LOGS, id, version, document);
  }
}
