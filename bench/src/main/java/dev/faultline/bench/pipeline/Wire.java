package dev.faultline.bench.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.faultline.bench.Rig;
import dev.faultline.kafka.KafkaConnection;
import dev.faultline.kafka.Topics;
import dev.faultline.schemas.BuildEvent;
import dev.faultline.schemas.HostEvent;
import java.util.Map;
import java.util.concurrent.atomic.AtomicReference;
import org.apache.kafka.clients.producer.Producer;
import org.apache.kafka.clients.producer.ProducerConfig;
import org.apache.kafka.clients.producer.ProducerRecord;

/** A producer with the agents' settings, shared by all simulated hosts. */
final class Wire implements AutoCloseable {
  private final KafkaConnection kafka;
  private final Contender contender;
  private final Producer<byte[], byte[]> producer;
  private final AtomicReference<Exception> failure = new AtomicReference<>();

  Wire(KafkaConnection kafka, Contender contender) {
    this.kafka = kafka;
    this.contender = contender;
    // Different hosts' events share no batch, and so are not compressed together.
    producer = kafka.producer(Map.of(ProducerConfig.BATCH_SIZE_CONFIG, 0));
  }

  void send(BuildEvent event) {
    send(Topics.BUILDS, event.getBuildId(), contender.builds().apply(event));
  }

  void send(HostEvent event) {
    send(Topics.HOSTS, event.getHost(), contender.hosts().apply(event));
  }

  private void send(String topic, String key, byte[] value) {
    var unused =
        producer.send(
            new ProducerRecord<>(topic, key.getBytes(UTF_8), value),
            (where, error) -> failure.compareAndSet(null, error));
  }

  /** Returns all since the broker's start, which must be too recent for any compaction. */
  Traffic traffic() {
    return new Traffic(Rig.bytesOnDisk(kafka));
  }

  void flush() {
    producer.flush();
    if (failure.get() != null) {
      throw new IllegalStateException("Kafka refused an event", failure.get());
    }
  }

  @Override
  public void close() {
    producer.close();
  }
}
