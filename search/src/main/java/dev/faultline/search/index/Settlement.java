package dev.faultline.search.index;

import java.util.Set;

/** What became of one item of a bulk. */
public record Settlement(Kind kind, String reason) {
  /** What the writer has to do next. */
  public enum Kind {
    /** The index holds this revision or a later one. */
    DONE,
    /** The node has too much to do: send it again soon. */
    BUSY,
    /** Send it again once the index or the cluster is mended. */
    RETRY,
    /** The document is at fault, and will never be accepted. */
    REJECTED,
    /** The login may not write. */
    REFUSED
  }

  static final Settlement DONE = new Settlement(Kind.DONE, "");

  /** Errors with a 4xx status that are the index's state, and not the document's fault. */
  private static final Set<String> PASSING =
      Set.of("cluster_block_exception", "index_closed_exception");

  private static final Set<String> NEED_SETUP =
      Set.of("index_not_found_exception", "strict_dynamic_mapping_exception");

  static Settlement ofError(int status, String type, String reason) {
    String text = type + ": " + reason;
    if (status == 409) {
      return DONE;
    } else if (NEED_SETUP.contains(type)) {
      return new Settlement(Kind.RETRY, text + "; run 'faultline setup'");
    } else if (status >= 500 || PASSING.contains(type)) {
      return new Settlement(Kind.RETRY, text);
    } else if (status == 429) {
      return new Settlement(Kind.BUSY, text);
    }
    return new Settlement(status == 401 || status == 403 ? Kind.REFUSED : Kind.REJECTED, text);
  }
}
