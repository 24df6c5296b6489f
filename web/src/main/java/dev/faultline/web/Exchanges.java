package dev.faultline.web;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpHandler;
import dev.faultline.web.http.Response;
import java.io.IOException;

/** Joins the JDK's server to the router, which knows no server. */
record Exchanges(Router router) implements HttpHandler {
  @Override
  public void handle(HttpExchange exchange) throws IOException {
    String method = exchange.getRequestMethod();
    String host = exchange.getRequestHeaders().getFirst("Host");
    Response response = router.respond(method, host, exchange.getRequestURI());
    response.headers().forEach(exchange.getResponseHeaders()::set);
    if (method.equals("HEAD") || response.length() == 0) {
      exchange.sendResponseHeaders(response.status(), -1);
    } else {
      exchange.sendResponseHeaders(response.status(), Math.max(0, response.length()));
      response.body().writeTo(exchange.getResponseBody());
    }
    // Not after a failure: the server then drops the connection, so half a download is no success.
    exchange.close();
  }
}
