package dev.faultline.cli.host;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import dev.faultline.testkit.Faultline.Finished;
import dev.faultline.testkit.Programs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** What {@code run} and {@code explain --last} say with no agent or server. */
final class RunVerdictIT {
  private static final String ERROR = "a.c:1:1: error: unknown type name 'x'";

  private Sandbox box;

  @BeforeEach
  void enter(@TempDir Path folder) throws IOException {
    box = new Sandbox(folder);
    Files.writeString(folder.resolve("error"), ERROR + "\n");
  }

  @Test
  void explainsARealCompileErrorAndSavesLogAndReport() throws IOException {
    Programs.require("g++");
    Finished run =
        box.script(
            """
            echo 'int main() { return missing; }' >a.cc
            export LC_ALL=C JAVA_TOOL_OPTIONS=-Xbad _JAVA_OPTIONS=-Xmx1m JAVA_HOME=/nowhere
            ulimit -v 1000000
            run --log log --report=$'\\xc3\\xa9' --build-id b7 --step compile --host h1 --job nightly \\
              --label team=core -- g++ -c a.cc
            status=$?; mv $'\\xc3\\xa9' report; exit $status
            """);
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.out()).isEmpty();
    assertThat(run.err())
        .startsWith(box.read("log"))
        .contains("faultline: the build exited with 1");
    JsonNode report = box.json("report");
    assertThat(report.at("/error/type").asText()).isEqualTo("compile_error");
    assertThat(report.at("/error/message").asText()).contains("missing");
    assertThat(report.at("/build/id").asText()).isEqualTo("b7");
    assertThat(report.at("/build/job").asText()).isEqualTo("nightly");
    assertThat(report.at("/host/name").asText()).isEqualTo("h1");
    assertThat(report.at("/labels/team").asText()).isEqualTo("core");
  }

  @Test
  void readsTheReportsThatTheBuildWroteAndMasksThem() throws IOException {
    Finished run =
        box.script(
            """
        case='<testsuite><testcase classname="Cart" name="%s"><failure message="%s"/></testcase></testsuite>'
        mkdir out; printf "$case" stale old >out/old.xml; touch -d '1 minute ago' out/old.xml
        export API_TOKEN=k8Jq2mZx91LpQw7v
        run --report report --tests '**/*.xml' -- sh -c \\
          'printf "$0" total "sent $API_TOKEN" >out/new.xml; echo "<testsuite>" >cut.xml; exit 1' "$case"
        """);
    assertThat(run.err())
        .contains("faultline: The test report cut.xml was not read", "1 test failed: Cart.total");
    JsonNode report = box.json("report");
    assertThat(report.at("/tests/failures").findValuesAsText("name")).containsExactly("Cart.total");
    assertThat(report.at("/tests/failures/0/message").asText())
        .startsWith("sent ")
        .doesNotContain("k8Jq");
    assertThat(report.at("/incident/blind_spots").toString()).contains("cut.xml");
  }

  @Test
  void reportsAPassingBuildWithoutAWordAndKeepsNoRawOutput() throws IOException {
    Finished run =
        box.script(
            "FAULTLINE_LOG=log run --report report -- true; ls log spool/*/output 2>/dev/null");
    assertThat(run.out() + run.err()).isEmpty();
    assertThat(box.json("report").at("/event/outcome").asText()).isEqualTo("success");
  }

  @Test
  void comparesAFailureWithTheLastRunThatPassed() throws IOException {
    box.script(
        """
        build() { run --build-id "$1" --report report -- sh -c 'cat "$LOG"; exit $STATUS'; }
        echo 'fetching' >green
        LOG=green STATUS=0 build green
        LOG=error STATUS=1 build red
        LOG=error STATUS=1 build again
        "$FAULTLINE" explain --last --json >last
        """);
    for (String document : List.of("report", "last")) {
      assertThat(box.json(document).at("/build/id").asText()).isEqualTo("again");
      assertThat(box.json(document).at("/incident/baseline")).hasToString("[\"green\"]");
    }
  }

  @Test
  void givesAVerdictThoughSpoolLogRulesAndMappingAreUnusable() {
    Finished run =
        box.script(
            "run --spool error/s --log error/l --rules none --ci-systems none -- sh -c 'cat error; exit 2'");
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err())
        .contains(
            "cannot write to the spool",
            "cannot write --log",
            "built-in rules",
            "built-in CI systems",
            ERROR);
  }

  @Test
  void anUnrecordedBuildLeavesNoEarlierResultAndSparesTheCallersLog() throws IOException {
    Finished run =
        box.script(
            """
            export FAULTLINE_JAVA_HOME=/nowhere; echo passed | tee log report >callers
            run --report /dev/stdout -- true >>callers
            run --log log --report report --label a=1 --label b=2 -- sh -c 'exit 3'
            """);

    assertThat(run.status()).isEqualTo(3);
    assertThat(box.read("log") + box.read("report")).isEmpty();
    assertThat(box.read("callers")).isEqualTo("passed\n");
  }

  @Test
  void saysThatABadSettingCostAPassingBuildItsRecording() {
    Finished run = box.script("run --secret-pattern '(' -- true");

    assertThat(run.status()).isZero();
    assertThat(run.err()).contains("is not an RE2 pattern").hasLineCount(1);
  }

  @Test
  void recordsTheLastWordsOfABuildThatFillsTheSpoolsDisk() throws IOException {
    requirePrivateMounts();
    box.script(
        """
        cat >build <<'END'
        has_reserve() { (($(stat -c %b spool/*/output) > 1000)); }
        until_true has_started; until_true has_reserve
        cat /dev/zero >spool/large 2>/dev/null
        seq 20000; LC_ALL=C cp build spool/copy
        END
        unshare -rm bash -c 'mount -t tmpfs -o size=4m none spool
          "$FAULTLINE" run -- bash build; "$FAULTLINE" explain --last --json >last'
        """);
    assertThat(box.json("last").at("/error/type").asText()).isEqualTo("disk_full");
    assertThat(box.json("last").at("/incident/line").asInt()).isEqualTo(20001);
  }

  @Test
  void saysThatTheSpoolsFullDiskCostItOutput() throws IOException {
    requirePrivateMounts();
    box.script(
        """
        cat >build <<'END'
        until_true has_started
        cat /dev/zero >spool/large 2>/dev/null
        seq 600000; exit 1
        END
        unshare -rm bash -c 'mount -t tmpfs -o size=4m none spool
          "$FAULTLINE" run -- bash build >/dev/null; "$FAULTLINE" explain --last --json >last'
        """);
    assertThat(box.json("last").at("/incident/blind_spots").toString())
        .contains("output was dropped");
  }

  @Test
  void handsItsRecordingToASpoolThatWasFullThroughoutOnceThatHasRoom() throws IOException {
    requirePrivateMounts();
    box.script(
        """
        cat >steps <<'END'
        mount -t tmpfs -o size=1m none spool; cat /dev/zero >spool/large
        mkdir tmp; TMPDIR=tmp "$FAULTLINE" run -- sh -c 'cat error; exit 2'
        ls spool >while-full
        rm spool/large; until_true has_started
        "$FAULTLINE" explain --last --json >last
        END
        unshare -rm bash steps
        """);
    assertThat(box.read("while-full")).isEqualTo("large\n");
    assertThat(box.json("last").at("/error/type").asText()).isEqualTo("compile_error");
  }

  @Test
  void saysWhichSignalInterruptedTheBuild() throws IOException {
    Finished run = box.script("run --report report -- sh -c 'kill -HUP $PPID; exec sleep 600'");
    assertThat(run.status()).isEqualTo(129);
    assertThat(box.json("report").at("/error/type").asText()).isEqualTo("interrupted");
    assertThat(box.json("report").at("/process/signal").asText()).isEqualTo("SIGHUP");
  }

  @Test
  void saysAStallWhileTheBuildHangs() throws IOException {
    Finished run =
        box.script(
            """
            mkfifo gate
            run --stall-after 1s --sample-interval 100ms -- cat gate 2>err &
            until_true grep -q 'still running' err
            : >gate; wait $!
            """);
    assertThat(run.status()).isZero();
    assertThat(box.read("err")).containsIgnoringCase("stalled").contains("cat");
  }

  @Test
  void explainsAfterwardsABuildThatDiedWithWrapperAndRecorder() throws IOException {
    box.script(
        """
        set -m
        "$FAULTLINE" run --build-id doomed -- bash -c 'until_true has_started; r=$(recorder)
          kill -STOP $r; cat error; until_true grep -q unknown spool/*/output; kill -KILL $r 0' &
        wait $!
        "$FAULTLINE" explain --last --json >last
        """);
    JsonNode last = box.json("last");
    assertThat(last.at("/build/id").asText()).isEqualTo("doomed");
    assertThat(last.at("/event/outcome").asText()).isEqualTo("failure");
    assertThat(last.at("/incident").toString()).contains(ERROR);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        "--nonsense 1 -- touch ran",
        "--label x -- touch ran",
        "--stall-after soon -- touch ran",
        "--step a --step=b -- touch ran"
      })
  void refusesBadUsageBeforeRunningOrEmptyingAnything(String arguments) throws IOException {
    Finished run =
        box.script("run --log error --report error " + arguments + "; status=$?; ls; exit $status");
    assertThat(run.status()).isEqualTo(2);
    assertThat(run.err()).startsWith("faultline: ");
    assertThat(run.out()).isEqualTo("error\n");
    assertThat(box.read("error")).isEqualTo(ERROR + "\n");
  }

  @Test
  void keepsAnErrorInTheMidstOfMoreThanTheWrapperAlwaysKeeps() throws IOException {
    box.script(
        """
        cat >build <<'END'
        noise() { yes "$(printf 'x%.0s' {1..999})" | head -n "$1"; }
        # The recorder falls as far behind as it ever could.
        until_true has_started; r=$(recorder); kill -STOP "$r"
        # Its last 256 MiB are always kept, so the error comes before those.
        noise 20000; cat error; noise 290000
        kill -CONT "$r"; exit 1
        END
        run --report report -- bash build >/dev/null
        "$FAULTLINE" explain --last --json >last
        """);
    for (String document : List.of("report", "last")) {
      assertThat(box.json(document).at("/error/type").asText()).isEqualTo("compile_error");
      assertThat(box.json(document).at("/incident/line").asInt()).isEqualTo(20_001);
    }
  }

  @Test
  void aSmallSpoolKeepsTheErrorInTheMiddleOfALongLog() throws IOException {
    box.script(
        """
        cat >build <<'END'
        noise() { yes "$(printf 'x%.0s' {1..999})" | head -n "$1"; }
        noise 6500; cat error; noise 9000; exit 1
        END
        run --spool-limit 8M -- bash build >/dev/null
        "$FAULTLINE" explain --last --json >last
        """);
    assertThat(box.json("last").at("/incident/line").asInt()).isEqualTo(6501);
  }

  @Test
  void withholdsAllOutputIfTheRecorderNeverSavedItsMask() throws IOException {
    box.script(
        """
        export MYSQL_PWD=opaque-one SENTRY_DSN=https://opaque-two@o1.example/2
        export DATABASE_URL=postgres://app:opaque-three@db/app
        FAULTLINE_JAVA_OPTIONS=-Xbad run --build-id early -- sh -c 'env; exit 3' opaque-four
        unset MYSQL_PWD SENTRY_DSN DATABASE_URL
        "$FAULTLINE" explain --last --json >last
        """);
    assertThat(box.read("last")).doesNotContain("opaque").contains("output was dropped");
    assertThat(box.json("last").at("/build/id").asText()).isEqualTo("early");
    assertThat(box.json("last").at("/process/exit_code").asInt()).isEqualTo(3);
  }

  private void requirePrivateMounts() {
    if (box.script("mkdir spool; unshare -rm mount -t tmpfs none spool").status() != 0) {
      throw Programs.missing("this user may not mount a tmpfs in a namespace of their own");
    }
  }
}
