package dev.faultline.cli.explain;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.faultline.common.UserError;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;

@Timeout(value = 60, threadMode = Timeout.ThreadMode.SEPARATE_THREAD)
class ReadAheadTest {
  @Test
  void keepsTheOrderWhenALaterFileIsDoneFirst() {
    var lastBegun = new CompletableFuture<String>();
    Function<String, String> reader =
        file -> {
          if (file.equals("long")) {
            lastBegun.join();
          } else if (file.equals("last")) {
            lastBegun.complete(file);
          }
          return file;
        };

    try (var results = new ReadAhead<>(List.of("long", "short", "last"), 2, reader)) {
      assertThat(List.of(results.next(), results.next(), results.next()))
          .containsExactly("long", "short", "last");
    }
  }

  @Test
  void throwsAFilesErrorInItsTurnAndGoesOn() {
    var missing = new UserError("no such file");
    Function<String, String> reader =
        file -> {
          if (file.equals("missing")) {
            throw missing;
          }
          return file;
        };

    try (var results = new ReadAhead<>(List.of("a", "missing", "b"), 3, reader)) {
      assertThat(results.next()).isEqualTo("a");
      assertThatThrownBy(results::next).isSameAs(missing);
      assertThat(results.next()).isEqualTo("b");
    }
  }

  @Test
  void readsOnlyALittleAheadOfWhatWasTaken() {
    List<String> files = IntStream.range(0, 2000).mapToObj(Integer::toString).toList();
    var taken = new AtomicInteger();

    try (var leads = new ReadAhead<>(files, 2, file -> Integer.parseInt(file) - taken.get())) {
      for (; taken.get() < files.size(); taken.incrementAndGet()) {
        assertThat(leads.next()).isBetween(0, 32);
      }
    }
  }
}
