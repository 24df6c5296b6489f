package dev.faultline.cli.faults;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.faultline.kafka.KafkaConnection;
import dev.faultline.kafka.Topics;
import dev.faultline.schemas.BuildEvent;
import dev.faultline.schemas.codec.Codec;
import dev.faultline.streams.deadletter.DeadLetterQueue;
import dev.faultline.testkit.SourceEvents;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.TreeSet;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Future;
import org.apache.kafka.clients.admin.Admin;
import org.apache.kafka.clients.producer.KafkaProducer;
import org.apache.kafka.clients.producer.ProducerRecord;
import org.apache.kafka.clients.producer.RecordMetadata;
import org.apache.kafka.common.PartitionInfo;
import org.apache.kafka.common.serialization.ByteArraySerializer;

/** Writes records that nothing can decode to every topic, and knows which must be set aside. */
final class Garbage {
  private static final Set<String> READ_BY_SERVICES =
      Set.of(Topics.BUILDS, Topics.HOSTS, Topics.VERDICTS, Topics.LOGS, Topics.AGENTS);

  private record Letter(String topic, String key, int bytes) {}

  private final KafkaConnection kafka;
  private final Set<Letter> due = new HashSet<>();

  Garbage(KafkaConnection kafka) {
    this.kafka = kafka;
  }

  /** Writes under the given keys, and to each partition under one that is not even text. */
  void scatter(List<String> keys, Random random) throws ExecutionException, InterruptedException {
    try (Admin admin = kafka.admin();
        var producer =
            new KafkaProducer<>(
                kafka.producerConfig(), new ByteArraySerializer(), new ByteArraySerializer())) {
      Set<String> topics = new TreeSet<>(admin.listTopics().names().get());
      assertThat(topics)
          .anyMatch(t -> t.endsWith("-changelog"))
          .anyMatch(t -> t.endsWith("-repartition"));
      List<Future<RecordMetadata>> sent = new ArrayList<>();
      for (String topic : topics) {
        for (String key : keys) {
          sent.add(producer.send(record(topic, null, key.getBytes(UTF_8), random)));
        }
        for (PartitionInfo partition : producer.partitionsFor(topic)) {
          sent.add(producer.send(record(topic, partition.partition(), new byte[] {0, -1}, random)));
        }
      }
      for (Future<RecordMetadata> each : sent) {
        each.get();
      }
    }
  }

  /** Checks that the services have set aside all the garbage that they read, and nothing else. */
  void assertSetAside() {
    Set<Letter> found = new HashSet<>();
    new DeadLetterQueue(kafka)
        .list(Long.MAX_VALUE)
        .forEach(letter -> found.add(new Letter(letter.topic(), letter.key(), letter.bytes())));
    assertThat(found).as("dead letters").containsExactlyInAnyOrderElementsOf(due);
  }

  private ProducerRecord<byte[], byte[]> record(
      String topic, Integer partition, byte[] key, Random random) {
    // In a store, a record of a strange schema is taken for a later release's, and is kept.
    byte[] value =
        topic.endsWith("-changelog") || random.nextBoolean() ? noise(random) : tornEvent(random);
    String text = new String(key, UTF_8);
    if (READ_BY_SERVICES.contains(topic) || topic.endsWith("-repartition")) {
      due.add(new Letter(topic, text, value.length));
    } else if (topic.equals(Topics.DEAD_LETTERS)) {
      due.add(new Letter("", text, value.length));
    }
    return new ProducerRecord<>(topic, partition, key, value);
  }

  private static byte[] noise(Random random) {
    byte[] noise = new byte[random.nextInt(4) == 0 ? 0 : random.nextInt(2000)];
    random.nextBytes(noise);
    return noise;
  }

  private static byte[] tornEvent(Random random) {
    byte[] event = Codec.of(BuildEvent.class).encode(new SourceEvents("cut", "off").started(1));
    return Arrays.copyOf(event, random.nextInt(event.length / 2));
  }
}
