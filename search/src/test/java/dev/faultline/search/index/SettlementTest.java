package dev.faultline.search.index;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class SettlementTest {
  @ParameterizedTest
  @CsvSource({
    "409, version_conflict_engine_exception, DONE",
    "429, es_rejected_execution_exception, BUSY",
    "429, cluster_block_exception, RETRY",
    "503, unavailable_shards_exception, RETRY",
    "403, cluster_block_exception, RETRY",
    "400, index_closed_exception, RETRY",
    "404, index_not_found_exception, RETRY",
    "400, strict_dynamic_mapping_exception, RETRY",
    "400, document_parsing_exception, REJECTED",
    "403, security_exception, REFUSED"
  })
  void onlyADocumentsOwnFaultGivesItUp(int status, String type, Settlement.Kind expected) {
    assertThat(Settlement.ofError(status, type, "").kind()).isEqualTo(expected);
  }
}
