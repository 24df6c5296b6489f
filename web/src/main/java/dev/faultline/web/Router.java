package dev.faultline.web;

import dev.faultline.common.Resources;
import dev.faultline.common.Text;
import dev.faultline.search.client.Elasticsearch;
import dev.faultline.web.api.Api;
import dev.faultline.web.api.LogApi;
import dev.faultline.web.http.HostCheck;
import dev.faultline.web.http.Problem;
import dev.faultline.web.http.Queries;
import dev.faultline.web.http.Request;
import dev.faultline.web.http.Response;
import dev.faultline.web.log.Logs;
import dev.faultline.web.page.LogPages;
import dev.faultline.web.page.Pages;
import java.net.URI;
import java.time.Clock;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Hands each read under a known name to what answers its {@link Route}, and explains failures. */
final class Router {
  private static final Logger LOG = LoggerFactory.getLogger(Router.class);
  private static final String API = "/api";

  private final Response style = asset("style.css", "text/css; charset=utf-8");
  private final Response script = asset("viewer.js", "text/javascript; charset=utf-8");
  private final Response icon = asset("icon.svg", "image/svg+xml");
  private final HostCheck hosts;
  private final Pages pages;
  private final LogPages logPages;
  private final Api api;
  private final LogApi logApi;

  Router(HostCheck hosts, Elasticsearch elasticsearch, Queries queries, Clock clock) {
    this.hosts = hosts;
    var logs = new Logs(elasticsearch, queries, clock);
    pages = new Pages(elasticsearch, logs, queries, clock);
    logPages = new LogPages(logs);
    logApi = new LogApi(logs, elasticsearch, queries, clock);
    api = new Api(elasticsearch, queries, clock);
  }

  /** Takes the request's method, its Host header and its address. */
  Response respond(String method, @Nullable String host, URI address) {
    String path = String.valueOf(address.getPath());
    try {
      check(method, host);
      return answer(Request.of(address));
    } catch (Problem problem) {
      return explain(path, problem);
    } catch (RuntimeException bug) {
      LOG.error("Could not answer {}", Text.printable(Text.clip(path, 200)), bug);
      return explain(
          path,
          new Problem(500, "Something went wrong", "This is a bug; the server's log shows where."));
    }
  }

  private void check(String method, @Nullable String host) {
    if (!hosts.accepts(host)) {
      throw new Problem(
          421,
          "This server does not answer to that name",
          "Use localhost, or start 'faultline web' with --web-allow-host NAME.");
    }
    if (!List.of("GET", "HEAD").contains(method)) {
      throw new Problem(405, "This server only reads", "Use GET or HEAD.");
    }
  }

  private Response answer(Request request) {
    Route route = Route.of(request.path()).orElseThrow(Router::nothingThere);
    if (!route.parameters().isEmpty()) {
      request.allowOnly(route.parameters());
    }
    String id = route.idIn(request.path());
    return switch (route) {
      case OVERVIEW -> pages.overview(request);
      case SEARCH -> pages.search(request);
      case GROUP -> pages.group(id, request);
      case INCIDENT -> pages.incident(id);
      case LOG -> logPages.viewer(id, request);
      case LOG_LINES -> logPages.lines(id, request);
      case DOWNLOAD -> logPages.download(id, request);
      case API_RETRY -> api.retry(request);
      case API_SEARCH -> api.search(request);
      case API_INCIDENT -> api.incident(id);
      case API_LOG -> logApi.range(id, request);
      case API_LOG_SEARCH -> logApi.search(request);
      case SCRIPT -> script;
      case STYLE -> style;
      case ICON -> icon;
    };
  }

  /** Gives it the form that whoever asked for this path can read. */
  private static Response explain(String path, Problem problem) {
    return (path + "/").startsWith(API + "/") ? Api.explain(problem) : Pages.explain(problem);
  }

  private static Problem nothingThere() {
    return new Problem(
        404,
        "Nothing is at this address",
        "There are /, /search, /groups/FINGERPRINT, /incidents/ID and /logs/ID, and for scripts"
            + " /api/retry, /api/search, /api/log-search, /api/incidents/ID and /api/logs/ID.");
  }

  private static Response asset(String name, String type) {
    return Response.asset(type, Resources.text(Router.class, name));
  }
}
