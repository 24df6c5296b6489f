package dev.faultline.web;

import com.sun.net.httpserver.Filter;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.faultline.common.UserError;
import dev.faultline.search.client.Elasticsearch;
import dev.faultline.web.http.HostCheck;
import dev.faultline.web.http.Queries;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.time.Clock;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.atomic.LongAdder;

/** Serves the pages and the API until it is closed. It only reads, and outlasts outages. */
public final class WebServer implements AutoCloseable {
  private static final int THREADS = 64;
  private static final int BACKLOG = 512;

  static {
    // The JDK's server has no other settings. By default it lets a client keep a thread for ever.
    System.getProperties().putIfAbsent("sun.net.httpserver.maxReqTime", "20");
    System.getProperties().putIfAbsent("sun.net.httpserver.maxRspTime", "600");
    System.getProperties().putIfAbsent("sun.net.httpserver.nodelay", "true");
    System.getProperties().putIfAbsent("jdk.httpserver.maxConnections", "2048");
  }

  private final ExecutorService threads = Executors.newFixedThreadPool(THREADS);
  private final Queries queries = new Queries();
  private final CountDownLatch stopped = new CountDownLatch(1);
  private final LongAdder answered = new LongAdder();
  private final LongAdder failed = new LongAdder();
  private final HttpServer server;

  private WebServer(HttpServer server) {
    this.server = server;
  }

  /**
   * Starts to listen. The caller keeps the client, and closes it afterwards.
   *
   * @throws UserError if the address cannot be used
   */
  public static WebServer start(Elasticsearch elasticsearch, WebSettings settings, Clock clock) {
    var web = new WebServer(listen(settings));
    var hosts = new HostCheck(web.isOnLoopback(), settings.allowedHosts());
    var routes = new Exchanges(new Router(hosts, elasticsearch, web.queries, clock));
    web.server
        .createContext("/", routes)
        .getFilters()
        .add(Filter.afterHandler("counts answers", web::count));
    web.server.setExecutor(web.threads);
    web.server.start();
    return web;
  }

  private static HttpServer listen(WebSettings settings) {
    try {
      InetAddress address = InetAddress.getByName(settings.bind());
      return HttpServer.create(new InetSocketAddress(address, settings.port()), BACKLOG);
    } catch (IOException e) {
      throw new UserError(
          "cannot serve the pages on %s, port %d (%s); choose another --web-port or address"
              .formatted(settings.bind(), settings.port(), e.getMessage()),
          e);
    }
  }

  /** Returns the overview's address, with no slash at its end. */
  public String url() {
    InetAddress address = server.getAddress().getAddress();
    String host = address.isAnyLocalAddress() ? WebSettings.LOOPBACK : address.getHostAddress();
    return "http://%s:%d"
        .formatted(host.contains(":") ? "[" + host + "]" : host, server.getAddress().getPort());
  }

  /** Returns how many requests got a status below 500. */
  public long answeredRequests() {
    return answered.sum();
  }

  public long failedRequests() {
    return failed.sum();
  }

  private void count(HttpExchange exchange) {
    (exchange.getResponseCode() < 500 ? answered : failed).increment();
  }

  public boolean isOnLoopback() {
    return server.getAddress().getAddress().isLoopbackAddress();
  }

  public void awaitStop() throws InterruptedException {
    stopped.await();
  }

  @Override
  public synchronized void close() {
    if (stopped.getCount() > 0) {
      server.stop(0);
      threads.shutdownNow();
      queries.close();
      stopped.countDown();
    }
  }
}
