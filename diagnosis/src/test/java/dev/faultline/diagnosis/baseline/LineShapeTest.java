package dev.faultline.diagnosis.baseline;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class LineShapeTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          src/a.c:12:3: error: bad            | /home/u/w-1.2/src/a.c:140:17: error: bad
          D:\\a\\x\\a.cs(3,4): error CS0618   | D:\\b\\a.cs(31,4): error CS0618
          took 980 ms                         | took 1.2 s
          Downloaded x (3.1 kB at 20 kB/s)    | Downloaded x (1.4 MB at 2 MB/s)
          HEAD is now at 3f2a1bc              | HEAD is now at ab12f09
          Mon Mar 3 09:01:02 ERROR lost       | Sat Dec 27 23:59:59 ERROR lost
          ERROR 12:30:01 lost                 | ERROR 09:11:45 lost
          ERROR 2025-03-01 lost               | ERROR 2026-11-21 lost
          id 454f391f-76f2-4454-abcd-47d29b85 | id a54f391f-e6f2-4e54-8337-b7d29b85
          as: /tmp/ccAbCdEf.s: bad            | as: /tmp/ccZyXwVu.s: bad
          rm tmp.QwErTyUiOp failed            | rm tmp.AsDfGhJkLz failed
          open /var/x/tmpab_cdefg failed      | open /var/y/tmpzzkwpqrs failed
          junit8237461928374 is gone          | junit1029384756 is gone
          pod web-x7k2p failed                | pod web-b9q4z failed
          at 0x7ffd2b84 in pid 4711           | at 0xa0 in pid 12
          connect 10.0.0.1:33095 refused      | connect 127.0.0.1:80 refused
          using node v20.1.0                  | using node v22.11.3
          3 failed, 40 passed                 | 12 failed, 7 passed
          GET /a 200 153 bytes                | GET /a 200 412 bytes
          see http://a.org/x 120 times        | see http://a.org/x 340 times
          """)
  void whatVariesBetweenRunsIsMasked(String one, String other) {
    assertThat(LineShape.of(one)).isEqualTo(LineShape.of(other));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          src/a.c:1: error: bad            | src/b.c:1: error: bad
          src/part1.c:1: error: bad        | src/part2.c:1: error: bad
          /tmp/build/a.c:1: error: bad     | /tmp/build/b.c:1: error: bad
          FAILED t/a.py::test_1            | FAILED t/a.py::test_2
          test72 FAILED                    | test73 FAILED
          --- FAIL: TestCart/empty         | --- FAIL: TestUser/empty
          error[E0282]: no                 | error[E0283]: no
          error TS2345: no                 | error TS2322: no
          error C2065: no                  | error C2143: no
          [Errno 28] bad                   | [Errno 13] bad
          exited with code 0               | exited with code 137
          make: *** [all] Error 1          | make: *** [all] Error 127
          HTTP/1.1 200                     | HTTP/1.1 503
          GET https://a.org:443/x 200      | GET https://a.org:443/x 404
          request ended, status: 404       | request ended, status: 500
          0 failed, 40 passed              | 2 failed, 38 passed
          Tests run: 4, Failures: 0, x     | Tests run: 4, Failures: 1, x
          ✓ adds up                        | ✗ adds up
          """)
  void whatTellsFailuresApartStays(String one, String other) {
    assertThat(LineShape.of(one)).isNotEqualTo(LineShape.of(other));
  }

  @Test
  void aSampleKnowsItsLinesWhateverTheirPrefixesAndColours() {
    byte[] log =
        "2025-07-04T14:32:10.1922080Z \033[31mError: no cache 12\033[0m\r\n".getBytes(UTF_8);
    var sampler = new Sampler();
    sampler.accept(log, 0, log.length);
    var baseline = new Baseline(List.of(sampler.finish("green")));

    assertThat(baseline.of(LineShape.of("Error: no cache 7"))).isEqualTo(Novelty.USUAL);
    assertThat(baseline.of(LineShape.of("Error: no compiler"))).isEqualTo(Novelty.NEW);
    assertThat(Baseline.NONE.of(LineShape.of("Error: no compiler"))).isEqualTo(Novelty.UNKNOWN);
  }
}
