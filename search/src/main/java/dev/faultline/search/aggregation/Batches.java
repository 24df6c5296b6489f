package dev.faultline.search.aggregation;

import co.elastic.clients.elasticsearch._types.FieldValue;
import co.elastic.clients.elasticsearch.core.search.Hit;
import com.fasterxml.jackson.databind.node.ObjectNode;
import java.util.Iterator;
import java.util.List;
import java.util.NoSuchElementException;
import java.util.function.Function;

/** The hits of a sorted search, each batch of which is asked for after the last one's last hit. */
final class Batches implements Iterator<List<Hit<ObjectNode>>> {
  private final int size;
  private final Function<List<FieldValue>, List<Hit<ObjectNode>>> after;
  private List<Hit<ObjectNode>> batch = List.of();
  private List<FieldValue> last = List.of();
  private boolean ended;

  Batches(int size, Function<List<FieldValue>, List<Hit<ObjectNode>>> after) {
    this.size = size;
    this.after = after;
  }

  @Override
  public boolean hasNext() {
    if (batch.isEmpty() && !ended) {
      batch = after.apply(last);
      ended = batch.size() < size;
    }
    return !batch.isEmpty();
  }

  @Override
  public List<Hit<ObjectNode>> next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    List<Hit<ObjectNode>> taken = batch;
    last = taken.get(taken.size() - 1).sort();
    batch = List.of();
    return taken;
  }
}
