package dev.faultline.diagnosis.build;

import static dev.faultline.diagnosis.build.Diagnosed.imported;
import static org.assertj.core.api.Assertions.assertThat;

import dev.faultline.schemas.Incident;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** In each row's log, ¶ ends a line. */
class AdviceTest {
  private static final String KILL =
      "[9.0] Out of memory: Killed process 7 (%s) total-vm:900000kB, anon-rss:800000kB\n";

  @ParameterizedTest(name = "{0}")
  @CsvSource(
      delimiter = '§',
      quoteCharacter = '¤',
      textBlock =
          """
          Jest § node § + make -j8 addon¶> jest --ci¶Killed § halve --maxWorkers)
          Jest with a number § node § > jest --maxWorkers=8¶Killed § use --maxWorkers=4)
          MSBuild § dotnet § MSBUILD : error MSB4166: Child node "2" exited prematurely. § halve -maxcpucount)
          Gradle § java § Gradle build daemon disappeared unexpectedly § halve --max-workers)
          pytest-xdist § python3 § [gw1] node down: Not properly terminated § halve -n)
          Cargo § rustc § process didn't exit successfully: `rustc lib.rs` (signal: 9, SIGKILL: kill) § halve --jobs)
          make § cc1plus § g++: fatal error: Killed signal terminated program cc1plus § halve -j)
          a bundler by itself § node § > webpack¶Killed § Give the machine more memory, or
          """)
  void adviceOnMemoryNamesTheToolsOwnSetting(String tool, String victim, String log, String words) {
    Incident incident = imported(log.replace('¶', '\n') + "\n", 1, KILL.formatted(victim));

    assertThat(incident.getAdvice().get(0).getText()).contains(words);
  }

  @Test
  void aLaterErrorPointsToTheFirst() {
    String log =
        "a.c:1:1: error: unknown type name 'u8'\na.c:2:10: fatal error: zlib.h: No such file or directory\n";
    Incident incident = imported(log, 1);

    assertThat(incident.getAdvice().get(0).getText().contains("line 1 "))
        .isEqualTo(incident.getLine() > 1);
  }

  @Test
  void aProcessIsCalledByItsFullName() {
    String log = "ci.sh: line 9:     7 Killed   ./generate-lookup-tables out.c\n";
    Incident incident = imported(log, 137, KILL.formatted("generate-lookup"));

    assertThat(incident.getMessage()).startsWith("generate-lookup-tables was killed");
    assertThat(incident.getOom().getFullName()).isEqualTo("generate-lookup-tables");
    assertThat(incident.getOom().getVictim()).isEqualTo("generate-lookup");
  }

  @Test
  void aNameThatSeveralProgramsBeginWithStaysShort() {
    String log = "x86_64-linux-gnu-gcc -c a.c\nx86_64-linux-gnu-ld a.o\nKilled\n";

    assertThat(imported(log, 137, KILL.formatted("x86_64-linux-gn")).getMessage())
        .startsWith("x86_64-linux-gn was killed");
  }
}
