package dev.faultline.search.indexer;

import static org.assertj.core.api.Assertions.assertThat;

import java.time.Duration;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class IndexerSettingsTest {
  @ParameterizedTest
  @CsvSource({"90, 30, 30", "7, 30, 7"})
  void noLogOutlivesItsIncident(int days, int logDays, int expected) {
    var settings = new IndexerSettings(Duration.ofDays(days), Duration.ofDays(logDays), null);
    assertThat(settings.logRetention()).hasDays(expected);
  }
}
