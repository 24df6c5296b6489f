package dev.faultline.search.client;

import co.elastic.clients.elasticsearch._types.ElasticsearchException;
import co.elastic.clients.elasticsearch._types.ErrorCause;
import co.elastic.clients.transport.TransportException;
import com.fasterxml.jackson.core.JacksonException;
import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.node.MissingNode;
import dev.faultline.common.Text;
import dev.faultline.common.UserError;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.util.Objects;
import java.util.stream.Stream;
import javax.net.ssl.SSLException;
import javax.net.ssl.SSLPeerUnverifiedException;
import org.elasticsearch.client.ResponseException;
import org.jspecify.annotations.Nullable;

/** Why a request failed, by what can be done about it. */
public enum Failure {
  /** Down, unreachable, overloaded or blocked: it may work later. */
  UNAVAILABLE,
  /** A credential, privilege or certificate is wrong: trying again cannot help. */
  REFUSED,
  /** An index or alias is missing. */
  NOT_FOUND,
  /** The request is larger than Elasticsearch, or a proxy before it, takes. */
  TOO_LARGE,
  /** Elasticsearch, or whatever answered in its place, did not accept the request. */
  REJECTED;

  private static final int NO_REPLY = 0;

  /** What the server answered, whichever of the client's layers threw it. */
  private record Reply(int status, @Nullable String type, String reason) {
    static Reply in(Throwable failure) {
      if (failure instanceof ElasticsearchException e) {
        ErrorCause root = e.error().rootCause().stream().findFirst().orElse(e.error());
        String reason = Objects.requireNonNullElse(root.reason(), String.valueOf(root.type()));
        return new Reply(e.status(), e.error().type(), reason);
      } else if (failure instanceof ResponseException e) {
        JsonNode error = errorIn(e);
        return new Reply(
            e.getResponse().getStatusLine().getStatusCode(),
            error.path("type").asText(),
            error.at("/root_cause/0/reason").asText(error.path("reason").asText("no reason")));
      }
      Throwable root = causes(failure).reduce((outer, inner) -> inner).orElse(failure);
      String reason =
          Objects.requireNonNullElse(root.getMessage(), root.getClass().getSimpleName());
      return new Reply(
          failure instanceof TransportException e ? e.statusCode() : NO_REPLY, null, reason);
    }

    /** A read-only cluster or index answers 403 too, though nothing is wrong with the login. */
    boolean isBlock() {
      return "cluster_block_exception".equals(type);
    }
  }

  /** Classifies what {@link Elasticsearch} threw. */
  public static Failure of(UserError error) {
    Throwable failure = Objects.requireNonNullElse(error.getCause(), error);
    Reply reply = Reply.in(failure);
    int status = reply.status();
    if (reply.isBlock()) {
      return UNAVAILABLE;
    } else if (status == 401 || status == 403 || isCertificateTrouble(failure)) {
      return REFUSED;
    } else if (status == 413) {
      return TOO_LARGE;
    } else if (status == 404) {
      return NOT_FOUND;
    } else if (failure instanceof JacksonException) {
      return REJECTED;
    }
    return status == NO_REPLY || status == 429 || status >= 500 ? UNAVAILABLE : REJECTED;
  }

  /** Whether Elasticsearch only asks for a slower pace. A full disk gives the same status. */
  public static boolean isOverload(UserError error) {
    Reply reply = Reply.in(Objects.requireNonNullElse(error.getCause(), error));
    return reply.status() == 429 && !reply.isBlock();
  }

  static String describe(ElasticsearchConnection connection, Exception failure) {
    String server = "Elasticsearch at " + connection;
    Reply reply = Reply.in(failure);
    int status = reply.status();
    String reason = Text.clip(reply.reason().lines().findFirst().orElse(""), 300);
    if (isCertificateTrouble(failure)) {
      return "TLS with "
          + server
          + " failed ("
          + reason
          + "); check --elasticsearch-ca and the URL";
    } else if (status == 401) {
      return server
          + (connection.authorization() == null ? " needs a login" : " refused the login")
          + "; check --elasticsearch-user and its password, or the API key";
    } else if (reply.isBlock()) {
      return server + " has a block in force (" + reason + ")";
    } else if (status == 413) {
      return server
          + " refused a request as too large; raise http.max_content_length, or a proxy's limit";
    } else if (status == 403) {
      return server + " denied access (" + reason + "); check this login's privileges";
    } else if (status == 404) {
      return server + " lacks Faultline's indices; create them with 'faultline setup'";
    } else if (failure instanceof JacksonException || (status >= 200 && status < 300)) {
      return connection + " does not answer as Elasticsearch does; check --elasticsearch";
    } else if (status == NO_REPLY) {
      return server
          + " does not answer ("
          + reason
          + "); start it ('faultline standalone'), or check --elasticsearch and its http or https";
    }
    return server + " answered " + status + ": " + reason;
  }

  private static boolean isCertificateTrouble(Throwable failure) {
    // A handshake that a stopping server cuts short is an SSLException too, but only an outage.
    return causes(failure)
        .anyMatch(
            cause ->
                cause instanceof GeneralSecurityException
                    || cause instanceof SSLPeerUnverifiedException
                    || (cause instanceof SSLException
                        && String.valueOf(cause.getMessage()).contains("plaintext")));
  }

  private static JsonNode errorIn(ResponseException reply) {
    try {
      return new ObjectMapper()
          .readTree(reply.getResponse().getEntity().getContent())
          .path("error");
    } catch (IOException | RuntimeException notJson) {
      return MissingNode.getInstance();
    }
  }

  private static Stream<Throwable> causes(Throwable failure) {
    return Stream.iterate(failure, Objects::nonNull, Throwable::getCause).limit(16);
  }
}
