package dev.faultline.web.http;

import dev.faultline.common.UserError;
import dev.faultline.search.client.Failure;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Supplier;

/** Runs a page's queries side by side, and turns Elasticsearch's failures into problems. */
public final class Queries implements AutoCloseable {
  private static final int THREADS = 16;
  private static final int PATIENCE_SECONDS = 20;
  private static final String UNAVAILABLE = "Elasticsearch does not answer";

  private final ExecutorService threads = Executors.newFixedThreadPool(THREADS);

  /** Starts the query at once. The supplier waits for its answer, or throws a {@link Problem}. */
  public <T> Supplier<T> start(Callable<T> query) {
    Future<T> answer = threads.submit(query);
    return () -> await(answer);
  }

  public <T> T run(Callable<T> query) {
    return start(query).get();
  }

  private static <T> T await(Future<T> answer) {
    try {
      return answer.get(PATIENCE_SECONDS, TimeUnit.SECONDS);
    } catch (ExecutionException e) {
      throw e.getCause() instanceof UserError error ? problem(error) : new IllegalStateException(e);
    } catch (TimeoutException e) {
      answer.cancel(true);
      throw new Problem(
          503,
          UNAVAILABLE,
          "It took over " + PATIENCE_SECONDS + " s. Try again, or with a shorter time range.");
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
      throw new Problem(503, "The server is stopping", "Try again when it is back.");
    }
  }

  private static Problem problem(UserError error) {
    String detail = String.valueOf(error.getMessage());
    if (error.isUsage()) {
      return Problem.badRequest(detail);
    }
    return switch (Failure.of(error)) {
      case UNAVAILABLE -> new Problem(503, UNAVAILABLE, detail);
      case NOT_FOUND -> new Problem(503, "Faultline is not set up yet", detail);
      case REFUSED, TOO_LARGE, REJECTED ->
          new Problem(502, "Elasticsearch refused the request", detail);
    };
  }

  @Override
  public void close() {
    threads.shutdownNow();
  }
}
