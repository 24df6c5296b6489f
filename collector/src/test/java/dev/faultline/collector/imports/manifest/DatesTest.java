package dev.faultline.collector.imports.manifest;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.faultline.common.UserError;
import java.time.Instant;
import java.time.ZoneId;
import java.time.ZoneOffset;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class DatesTest {
  private static final Instant NOW = Instant.parse("2026-12-01T00:00:00Z");
  static final Dates UTC = new Dates(ZoneOffset.UTC, null, NOW);

  @ParameterizedTest
  @ValueSource(
      strings = {
        "2026-03-15T14:05:00Z",
        "2026-03-15 14:05",
        "2026-03-15T14:05:00.000000Z",
        "2026-03-15T19:35:00+05:30",
        "2026-03-15 09:05:00-0500",
        "2026-03-15 15:05:00+01",
        "2026-03-15 14:05:00 UTC",
        "2026-03-15 15:05:00 +0100 CET",
        "2026-03-15T15:05+01:00[Europe/Berlin]",
        "2026/3/15 14:05",
        "2026\u5e743\u670815\u65e5 14:05",
        "15/03/2026 14:05",
        "15.03.26, 14:05",
        "3/15/26 2:05 PM",
        "3/15/2026 2:05:00\u202fp.m.",
        "15-Mar-26 14:05",
        "Sun, 15 Mar 2026 14:05:00 GMT",
        "Sun Mar 15 14:05:00 UTC 2026",
        "Sun Mar 15 15:05:00 2026 +0100",
        "Sun Mar 15 2026 15:05:00 GMT+0100 (Central European Standard Time)",
        "Sunday, March 15th, 2026 at 2:05pm",
        "20260315T140500Z",
        "46096.5868055556",
        "46096,5868055556",
        "1773583500",
        "1773583500000"
      })
  void readsOneMomentInManySpellings(String text) {
    assertThat(UTC.parse(text)).isEqualTo("2026-03-15T14:05:00Z");
  }

  @ParameterizedTest
  @CsvSource({
    "03/04/2026, could be 2026-04-03 (dmy) or 2026-03-04 (mdy); say which with --date-order",
    "15-03-26, could be 2026-03-15 (dmy) or 2015-03-26 (ymd)",
    "2026-03-15 14:05 IST, with a zone as +01:00",
    "2026-02-30, is not a date",
    "2026-03-15 25:00, is not a time that exists",
    "15-Mar, is not a date",
    "14:05, is not a date",
    "2062-03-15, when no build can have run",
    "1.77358E+12, has lost digits",
  })
  void namesWhatCannotBeKnown(String text, String message) {
    assertThatThrownBy(() -> UTC.parse(text))
        .isInstanceOf(UserError.class)
        .hasMessageContaining(message);
  }

  @Test
  void otherDatesSettleTheOrderUnlessTheyDisagree() {
    assertThat(UTC.settledBy(Stream.of("2026-01-20", "15/03/2026 08:00")).parse("03/04/2026"))
        .isEqualTo("2026-04-03T00:00:00Z");
    assertThat(UTC.settledBy(Stream.of("3/15/2026")).parse("03/04/2026 12:10 AM"))
        .isEqualTo("2026-03-04T00:10:00Z");
    assertThatThrownBy(() -> UTC.settledBy(Stream.of("3/15/2026", "15/3/2026")).parse("3/4/2026"))
        .hasMessageContaining("--date-order");
  }

  @Test
  void theUsersZoneAndOrderHoldWhereTheTextHasNone() {
    var berlin = new Dates(ZoneId.of("Europe/Berlin"), DateOrder.DMY, NOW);

    assertThat(berlin.parse("03/07/2026 12:00")).isEqualTo("2026-07-03T10:00:00Z");
    assertThat(berlin.parse("2026-07-03T12:00Z")).isEqualTo("2026-07-03T12:00:00Z");
  }
}
