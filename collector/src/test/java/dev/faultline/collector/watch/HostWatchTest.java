package dev.faultline.collector.watch;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.concurrent.TimeUnit.SECONDS;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;
import static org.awaitility.Awaitility.await;

import dev.faultline.collector.watch.log.SystemLog;
import dev.faultline.collector.watch.tree.EarlySamples;
import dev.faultline.common.Units;
import dev.faultline.diagnosis.kernel.KernelEvent;
import dev.faultline.schemas.HostEvent;
import dev.faultline.schemas.Killer;
import dev.faultline.schemas.OomKill;
import dev.faultline.schemas.SourceDetached;
import dev.faultline.schemas.SourceSampled;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class HostWatchTest {
  private final List<HostEvent> events = new CopyOnWriteArrayList<>();
  private FakeHost host;
  private WatchedSource source;

  @BeforeEach
  void startBuild(@TempDir Path folder) {
    host = new FakeHost(folder, 2);
    host.counter("/ci/job", 0);
    source = host.process(10, 1, "make").asSource("a");
    host.pass(1000);
  }

  @Test
  void everyKillComesBeforeTheEndOfItsSource() {
    for (int pid = 100; pid < 120; pid++) {
      host.logKill(pid, "gen", 50);
    }

    try (var watch = agent(KernelCheckpoint.NONE)) {
      watch.attach(source);
      watch.detach("a");
    }

    assertThat(all(OomKill.class)).extracting(OomKill::getSequence).hasSize(20).isSorted();
    assertThat(events.get(events.size() - 1).getBody()).extracting("kernelLogSeen").isEqualTo(true);
  }

  @Test
  void aRestartInTheMiddleOfAReportLosesAndRepeatsNothing() {
    host.logKill(100, "gen", 50);
    host.log("gen invoked oom-killer: gfp_mask=0xcc0, order=0, oom_score_adj=0");
    host.log("memory: usage 153600kB, limit 153600kB, failcnt 86");
    KernelCheckpoint checkpoint;
    try (var watch = agent(KernelCheckpoint.NONE)) {
      await().atMost(60, SECONDS).until(() -> watch.checkpoint().kmsgSequence() == 3);
      checkpoint = watch.checkpoint();
    }
    host.logKill(101, "gen", 50);

    try (var watch = agent(checkpoint)) {
      watch.attach(source);
      watch.detach("a");
    }

    assertThat(all(OomKill.class))
        .extracting("pid", "limitBytes")
        .containsExactly(tuple(100, null), tuple(101, 150 * Units.MIB));
  }

  @Test
  void aCheckpointOfAnotherBootCountsAsNone() {
    host.logKill(100, "gen", 50);

    try (var watch = agent(new KernelCheckpoint("earlier", 9000, 9000))) {
      await().atMost(60, SECONDS).until(() -> all(OomKill.class).size() == 1);
    }
  }

  @Test
  void aRecorderIgnoresAnOldKillThatADriftingClockMakesLookNew() {
    host.logKill(100, "gen", 50);

    try (var watch = recorder()) {
      watch.detach("a");
    }

    assertThat(all(OomKill.class)).isEmpty();
  }

  @Test
  void overwrittenRecordsMeanThatTheLogWasNotSeen() {
    host.loseRecords();
    host.log("eth0: link up");

    try (var watch = recorder()) {
      watch.detach("a");
    }

    assertThat(detached().getKernelLogSeen()).isFalse();
    assertThat(detached().getBlindSpots()).containsExactly(BlindSpots.LOST_RECORDS);
  }

  @Test
  void anUnreadableLogIsABlindSpot() {
    host.delete("dev/kmsg");

    try (var watch = recorder()) {
      watch.detach("a");
      assertThat(watch.blindSpots()).singleElement().asString().contains("there is no /dev/kmsg");
    }

    assertThat(detached().getKernelLogSeen()).isFalse();
  }

  @Test
  void systemdOomdsKillIsReadFromTheJournalAndItsLargestProcessNamed() throws IOException {
    host.process(7, 1, "systemd-oomd").in("/system.slice");
    host.process(11, 10, "cc -c a.c -o a.o").holding(700);
    journal(
        "systemd-oomd",
        "\"Killed /ci/job due to memory pressure for /ci being 71.20% > 50.00% for > 20s with reclaim activity\"");

    try (var watch = recorder()) {
      watch.detach("a");
    }

    assertThat(all(OomKill.class))
        .extracting(
            OomKill::getKiller, OomKill::getVictim, kill -> kill.getLineage().get(0).getTarget())
        .containsExactly(tuple(Killer.SYSTEMD_OOMD, "cc", "a.o"));
  }

  @Test
  void aKillIsNotRepeatedAfterJournalctlHasFailed() throws IOException {
    journal(
        "systemd-oomd", "\"Killed /ci/job due to memory pressure for /ci being 71.20% > 50.00%\"");
    host.program(
        "journalctl",
        "case \"$*\" in *after-cursor*) exit 1 ;; esac; cat '" + host.root + "/journal'");
    var log = new SystemLog(host.root, FakeHost.BOOT, -1, false);
    List<KernelEvent> kills = new ArrayList<>();

    for (int poll = 0; poll < 3; poll++) {
      log.poll(kills::add);
    }

    assertThat(kills).hasSize(1);
  }

  @Test
  void nohangIsKnownByItsUnitAndItsKillIsRead() {
    host.process(7, 1, "python3 /usr/sbin/nohang --monitor").in("/system.slice/nohang.service");
    host.process(11, 10, "cc -c a.c -o a.o").holding(700);
    host.write("proc/stat", "cpu 1 2 3\nbtime 1800000000\n");
    String prefix = Instant.ofEpochSecond(1_800_000_101) + " ci nohang[7]:   ";
    host.write(
        "var/log/syslog",
        prefix
            + "PID:       11, name: cc, state: R (running), EUID: 0\n"
            + prefix
            + "Sending SIGTERM to the victim\n");

    try (var watch = recorder()) {
      watch.detach("a");
    }

    assertThat(all(OomKill.class))
        .extracting(OomKill::getKiller, kill -> kill.getLineage().get(0).getTarget())
        .containsExactly(tuple(Killer.NOHANG, "a.o"));
  }

  @Test
  void earlyoomsKillIsReadFromSyslogWhereThereIsNoJournal() {
    host.process(7, 1, "earlyoom").in("/system.slice");
    host.process(11, 10, "cc -c a.c -o a.o").holding(700);
    host.write("proc/stat", "cpu 1 2 3\nbtime 1800000000\n");
    String line =
        " ci earlyoom[7]: sending SIGTERM to process %d uid 0 \"cc\": badness 900, VmRSS 700 MiB\n";
    host.write(
        "var/log/syslog",
        Instant.ofEpochSecond(1_799_990_000)
            + line.formatted(44)
            + Instant.ofEpochSecond(1_800_000_101)
            + line.formatted(11));

    try (var watch = recorder()) {
      watch.detach("a");
    }

    assertThat(all(OomKill.class))
        .extracting(OomKill::getKiller, kill -> kill.getLineage().get(0).getTarget())
        .containsExactly(tuple(Killer.EARLYOOM, "a.o"));
  }

  @Test
  void aKillerWhoseLogCannotBeReadIsABlindSpot() {
    host.process(7, 1, "earlyoom");

    try (var watch = recorder()) {
      watch.detach("a");
    }

    assertThat(detached().getBlindSpots()).containsExactly(BlindSpots.killerDaemon("earlyoom"));
  }

  @Test
  void aPostMortemGivesOnlyTheKillsOfTheSourcesLifetime() throws IOException {
    host.logKill(100, "gen", 50);
    long endedUs = host.uptimeUs();
    host.pass(60_000);
    host.logKill(101, "gen", 50);

    PostMortem.report(
        host.settings(), FakeHost.BOOT, source, endedUs, EarlySamples.NONE, events::add);

    assertThat(all(OomKill.class)).extracting(OomKill::getPid).containsExactly(100);
    assertThat(detached().getKernelLogSeen()).isTrue();
  }

  @Test
  void aPostMortemKnowsAGroupsFirstVictimFromTheWrappersSamples() throws IOException {
    var victim = host.process(12, 10, "gen").holding(400);
    var early =
        new EarlySamples(
            "@100.20\n" + victim.stat() + "/b\n0::/ci/job\ngen\u001f-o\u001fa.inc\u001f\n");
    victim.exit();
    host.logKill(12, "gen", 400);
    host.log("Tasks in /ci/job are going to be killed due to memory.oom.group set");
    host.logKill(10, "make", 1);

    PostMortem.report(host.settings(), FakeHost.BOOT, source, host.uptimeUs(), early, events::add);

    assertThat(all(OomKill.class))
        .extracting("pid", "groupKill", "victimCgroup")
        .containsExactly(tuple(12, true, "/ci/job"), tuple(10, true, "/ci/job"));
    assertThat(all(SourceSampled.class).get(0).getBeforeKill())
        .extracting("target")
        .containsExactly("a.inc");
  }

  @Test
  void afterARebootAPostMortemReadsTheJournalsCopyOfTheKernelLog() throws IOException {
    byte[] line = FakeHost.killLine(100, "a\tb", 50).getBytes(UTF_8);
    journal("kernel", Arrays.toString(line));

    PostMortem.report(
        host.settings(), "earlier", source, host.uptimeUs(), EarlySamples.NONE, events::add);

    assertThat(all(OomKill.class)).extracting(OomKill::getVictim).containsExactly("a\tb");
  }

  private void journal(String identifier, String jsonMessage) throws IOException {
    host.write(
        "journal",
        """
        {"__CURSOR":"s=1","__REALTIME_TIMESTAMP":"1800000101000000","__MONOTONIC_TIMESTAMP":"%d",\
        "SYSLOG_IDENTIFIER":"%s","MESSAGE":%s}
        """
            .formatted(host.uptimeUs(), identifier, jsonMessage));
    host.program(
        "journalctl",
        "case \"$*\" in *after-cursor*) ;; *) cat '" + host.root + "/journal' ;; esac");
  }

  private HostWatch agent(KernelCheckpoint from) {
    return HostWatch.ofHost(host.settings(), from, events::add);
  }

  private HostWatch recorder() {
    return HostWatch.ofSource(host.settings(), source, () -> EarlySamples.NONE, events::add);
  }

  private SourceDetached detached() {
    return all(SourceDetached.class).get(0);
  }

  private <T> List<T> all(Class<T> type) {
    return events.stream()
        .map(HostEvent::getBody)
        .filter(type::isInstance)
        .map(type::cast)
        .toList();
  }
}
