package dev.faultline.bench.pipeline;

import dev.faultline.collector.source.EventCodecs;
import dev.faultline.schemas.BuildEvent;
import dev.faultline.schemas.HostEvent;
import dev.faultline.testkit.Faultline;
import dev.faultline.testkit.ReleasedProgram;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;
import java.util.stream.Stream;
import org.apache.avro.Schema;
import org.apache.avro.message.BinaryMessageEncoder;
import org.apache.avro.specific.SpecificData;
import org.apache.avro.specific.SpecificRecord;

/** A release whose topology is measured, and how its own hosts would write their events. */
record Contender(
    boolean isPeer, Function<BuildEvent, byte[]> builds, Function<HostEvent, byte[]> hosts) {
  static Contender today() {
    return new Contender(false, EventCodecs.builds()::encode, EventCodecs.hosts()::encode);
  }

  /** Returns release 0.1.0. */
  static Contender peer() {
    return new Contender(true, asReleased(BuildEvent.class), asReleased(HostEvent.class));
  }

  ProcessBuilder command(String... args) {
    return isPeer ? ReleasedProgram.instead(Faultline.command(args)) : Faultline.command(args);
  }

  /** Fields have only been added at the ends of records, so the old schema writes today's. */
  private static <T extends SpecificRecord> Function<T, byte[]> asReleased(Class<T> type) {
    var model = new SpecificData();
    SpecificData.getForClass(type).getConversions().forEach(model::addLogicalTypeConversion);
    var encoder = new BinaryMessageEncoder<T>(model, releasedSchema(type.getName()));
    return event -> {
      try {
        return encoder.encode(event).array();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      }
    };
  }

  private static Schema releasedSchema(String name) {
    Path folder =
        ReleasedProgram.home()
            .resolve("schemas/src/main/resources/dev/faultline/schemas/codec/released");
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.toList()) {
        Schema schema = new Schema.Parser().parse(file.toFile());
        if (schema.getFullName().equals(name)) {
          return schema;
        }
      }
      throw new IllegalStateException(folder + " has no " + name);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }
}
