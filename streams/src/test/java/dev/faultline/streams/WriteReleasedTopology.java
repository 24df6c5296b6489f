package dev.faultline.streams;

import static dev.faultline.common.Units.GIB;
import static dev.faultline.testkit.SourceEvents.heartbeat;
import static dev.faultline.testkit.SourceEvents.killOf;
import static dev.faultline.testkit.SourceEvents.onHost;

import com.fasterxml.jackson.databind.node.JsonNodeFactory;
import com.fasterxml.jackson.databind.node.ObjectNode;
import dev.faultline.kafka.Topics;
import dev.faultline.schemas.BuildEvent;
import dev.faultline.schemas.HostEvent;
import dev.faultline.schemas.MemoryUse;
import dev.faultline.schemas.codec.Codec;
import dev.faultline.testkit.Release;
import dev.faultline.testkit.SourceEvents;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import org.apache.kafka.common.utils.Bytes;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/**
 * Writes the stores as they are in the middle of some builds, and the events that are still to
 * come. docs/formats.md says when to run it.
 */
class WriteReleasedTopology {
  private final SourceEvents killed = new SourceEvents("killed", "run-1");
  private final SourceEvents typo = new SourceEvents("typo", "run-2");
  private final SourceEvents green = new SourceEvents("green", "run-3");

  @Test
  void write(@TempDir Path folder) throws IOException {
    try (var pipeline = new Pipeline(folder)) {
      pipeline.send(heartbeat(0), green.started(1), green.ended(2, 0));
      pipeline.send(
          killed.started(3),
          killed.attached(3),
          killed.sampled(4, facts -> facts.setMemory(new MemoryUse(GIB, GIB, List.of()))),
          // Cut inside a line, and inside an escape code.
          killed.printed("[1/9] Building CXX object a.o\n[2/9] Building CXX object tables.o\n"),
          killed.printed("FAILED: tables.o\ng++: fatal error: Killed \033[3"));
      pipeline.send(
          typo.started(5), typo.printed("cc -c main.c\nmain.c:3:1: error: expected a semicolon\n"));
      Release.current().write(ReleasedTopologyTest.STORES, stores(pipeline));
    }
    List<Object> rest =
        List.of(
            killed.printed(
                "1msignal terminated program cc1plus\nninja: build stopped: subcommand failed.\n"),
            onHost(6, killOf(killed.process(70, "cc1plus", 1000, "tables.o")).build()),
            killed.ended(7, 1),
            killed.detached(7, true),
            typo.printed("make: *** [Makefile:2: main.o] Error 1\n"),
            typo.ended(8, 2));
    Release.current()
        .write(
            ReleasedTopologyTest.EVENTS, rest.stream().map(WriteReleasedTopology::event).toList());
  }

  private static List<ObjectNode> stores(Pipeline pipeline) {
    List<ObjectNode> lines = new ArrayList<>();
    for (String store : pipeline.stores()) {
      for (Map.Entry<Object, byte[]> entry : pipeline.entriesOf(store).entrySet()) {
        String key =
            entry.getKey() instanceof Bytes bytes
                ? HexFormat.of().formatHex(bytes.get())
                : entry.getKey().toString();
        lines.add(line(store, key, entry.getValue()));
      }
    }
    return lines;
  }

  private static ObjectNode event(Object event) {
    if (event instanceof BuildEvent build) {
      return line(Topics.BUILDS, build.getBuildId(), Codec.of(BuildEvent.class).encode(build));
    }
    return line(
        Topics.HOSTS, SourceEvents.HOST, Codec.of(HostEvent.class).encode((HostEvent) event));
  }

  private static ObjectNode line(String place, String key, byte[] value) {
    return JsonNodeFactory.instance
        .objectNode()
        .put("in", place)
        .put("key", key)
        .put("value", value);
  }
}
