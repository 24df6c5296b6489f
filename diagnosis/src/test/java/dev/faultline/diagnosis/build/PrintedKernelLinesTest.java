package dev.faultline.diagnosis.build;

import static dev.faultline.diagnosis.build.Diagnosed.BROKEN;
import static dev.faultline.diagnosis.build.Diagnosed.KILLED;
import static dev.faultline.diagnosis.build.Diagnosed.imported;
import static dev.faultline.diagnosis.build.Diagnosed.incident;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.faultline.diagnosis.baseline.Baseline;
import dev.faultline.diagnosis.kernel.KernelSamples;
import dev.faultline.diagnosis.log.LogFold;
import dev.faultline.schemas.Confidence;
import dev.faultline.schemas.Incident;
import dev.faultline.schemas.codec.Codec;
import dev.faultline.schemas.state.LogState;
import dev.faultline.testkit.SourceEvents;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** A step that runs dmesg prints old kills and other builds' kills along with the build's own. */
class PrintedKernelLinesTest {
  private static final String WORK = "+ make\ncc -c a.c\ncc -c b.c\ncc -c c.c\n";
  private static final String QUIET =
      "[ 9000.000000] docker0: port 1(veth1) entered disabled state\n";

  @Test
  void aLaterStepOnGitHubProvesTheKill() {
    Incident incident =
        imported(onGitHub(KILLED, 1, kill(8990, 700, "cc1plus") + QUIET), null, null);

    assertThat(incident.getConfidence()).isEqualTo(Confidence.CONFIRMED);
    assertThat(incident.getOom().getPid()).isEqualTo(700);
    assertThat(incident.getStep()).isEqualTo("make");
    assertThat(incident.getBlindSpots()).isEmpty();
  }

  @Test
  void aKillFromBeforeTheBuildBeganIsNotItsOwn() {
    Incident incident =
        imported(onGitHub(KILLED, 1, kill(100, 700, "cc1plus") + QUIET), null, null);

    assertThat(incident.getCategory()).isEqualTo("killed");
  }

  @Test
  void aKillThatWasPrintedBeforeTheWorkIsOldEvenWhenPrintedAgain() {
    String dmesg = "+ dmesg\n" + kill(100, 700, "cc1plus");

    Incident before = imported("+ uname\n" + dmesg + WORK + KILLED, 1);
    assertThat(before.getOom()).isNull();
    assertThat(before.getBlindSpots()).singleElement().asString().contains("printed before");
    assertThat(imported("+ uname\n" + dmesg + WORK + KILLED + dmesg, 1).getCategory())
        .isEqualTo("killed");
    assertThat(
            imported("+ uname\n" + dmesg + WORK + KILLED + dmesg + kill(200, 800, "cc1plus"), 1)
                .getOom())
        .extracting("pid", "kills")
        .containsExactly(800, 1);
  }

  @ParameterizedTest
  @ValueSource(strings = {BROKEN, "The frobnicator failed\n", "done\n", KILLED})
  void anotherProgramsKillOrCrashExplainsNothing(String ending) {
    String log = WORK + ending;
    String dmesg =
        kill(8990, 700, "java") + "[ 8995.000000] chrome[7]: segfault at 0 ip 7f sp 7f error 4\n";

    Incident incident = imported(log + "+ dmesg\n" + dmesg, 1);

    assertThat(incident.getOom()).isNull();
    assertThat(incident.getKernelLines()).isEmpty();
    assertThat(incident.getFingerprint()).isEqualTo(imported(log, 1, QUIET).getFingerprint());
  }

  @Test
  void aGreenBuildStaysGreen() {
    String dmesg =
        KernelSamples.capture("oom-group.dmesg")
            + "[   20.000000] EXT4-fs error (device sda3): bad\n";

    assertThat(imported(WORK + "+ dmesg\n" + dmesg, 0)).isNull();
    assertThat(imported(onGitHub("ok\n", 0, dmesg), 0)).isNull();
  }

  @Test
  void anOldReportsCallTraceIsNoCause() {
    String log = WORK + BROKEN + "+ dmesg\n" + KernelSamples.capture("oom-group.dmesg");

    assertThat(imported(log, 1).getFingerprint())
        .isEqualTo(imported(WORK + BROKEN, 1).getFingerprint());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"cloud-init[812]: fatal: no such tag", "Kernel panic - not syncing: No init"})
  void aVirtualMachinesConsoleStillExplainsItsFailure(String line) {
    String log = "+ qemu\n[    0.000000] Linux version 6.1.0\n[   12.500000] " + line + "\n";

    assertThat(imported(log, 1).getLine()).isEqualTo(3);
  }

  @Test
  void aCrashIsReadThoughItsLineLooksLikeTheJournals() {
    String dmesg = "[ 8995.000000] tool[7]: segfault at 0 ip 7f sp 7f error 4\n";

    Incident incident =
        imported(WORK + "ci.sh: line 2: 7 Segmentation fault ./tool\n" + dmesg, 139);

    assertThat(incident.getKernelLines()).singleElement().asString().startsWith("tool[7]: ");
  }

  @Test
  void anotherToolsDatesAreNoKernelLog() {
    String snakemake = "[Tue Mar  5 02:14:40 2024] rule align\n";

    assertThat(imported(snakemake + KILLED + snakemake, 1).getCategory())
        .isEqualTo("out_of_memory");
  }

  @Test
  void underAWatchAPrintedKillMustBeNamedAndNotOneThatTheWatchGaveToAnother() {
    Incident remote = watched(KILLED + kill(90_000, 700, "cc1plus"));
    assertThat(remote.getOom().getPid()).isEqualTo(700);
    assertThat(remote.getConfidence()).isEqualTo(Confidence.LIKELY);
    assertThat(watched(KILLED + kill(5, 700, "cc1plus")).getCategory()).isEqualTo("killed");
    assertThat(watched("Killed\n" + kill(90_000, 700, "cc1plus")).getCategory())
        .isEqualTo("killed");
  }

  @Test
  void aFloodLeavesTheStateSmallAndTheKillKnownAcrossRestores() {
    var log = new StringBuilder(KILLED + KernelSamples.capture("oom-group.dmesg"));
    for (int pid = 1; pid < 2000; pid++) {
      log.append("[   99.000000] tool[%d]: segfault at 0 ip 7f sp 7f error 4\n".formatted(pid));
    }
    byte[] bytes = log.toString().getBytes(UTF_8);
    var codec = Codec.of(LogState.class);
    var fold = new LogFold(Diagnosed.RULES);
    for (int at = 0; at < bytes.length; at += 1000) {
      fold.accept(bytes, at, Math.min(1000, bytes.length - at));
      fold = LogFold.restore(Diagnosed.RULES, codec.decode(codec.encode(fold.save())));
    }

    assertThat(codec.encode(fold.save())).hasSizeLessThan(16_000);
    assertThat(fold.findings(Baseline.NONE).kernelLog().getKills()).hasSize(10);
    assertThat(fold.findings(Baseline.NONE).kernelLog().getKills().get(0).getProcesses())
        .hasSize(10);
  }

  private static Incident watched(String log) {
    var run = new SourceEvents("one", "run");
    return incident(
        run.started(1), run.attached(1), run.printed(log), run.ended(9, 1), run.detached(9, true));
  }

  private static String kill(int uptime, int pid, String victim) {
    return "[%5d.000000] Out of memory: Killed process %d (%s) total-vm:900kB, anon-rss:800kB\n"
        .formatted(uptime, pid, victim);
  }

  private static String onGitHub(String output, int status, String dmesg) {
    String failure = status == 0 ? "" : "##[error]Process completed with exit code 1.\n";
    String rest = output + failure + "##[group]Run sudo dmesg\nsudo dmesg\n##[endgroup]\n" + dmesg;
    return "2026-03-02T08:00:00.0000000Z ##[group]Run make\n2026-03-02T08:00:00.0000000Z ##[endgroup]\n"
        + (rest + "Cleaning up orphan processes\n")
            .replaceAll("(?m)^", "2026-03-02T08:10:00.0000000Z ");
  }
}
