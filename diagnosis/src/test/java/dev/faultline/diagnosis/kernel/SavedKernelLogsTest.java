package dev.faultline.diagnosis.kernel;

import static dev.faultline.diagnosis.kernel.KernelSamples.KILL;
import static dev.faultline.diagnosis.kernel.KernelSamples.capture;
import static dev.faultline.diagnosis.kernel.KernelSamples.read;
import static org.assertj.core.api.Assertions.assertThat;

import dev.faultline.schemas.Killer;
import dev.faultline.schemas.OomKill;
import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SavedKernelLogsTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          %s                                                  |          |
          3,7,12500000,-,caller=T1;%s                         | 12500000 |
          [   12.500000] %s                                   | 12500000 |
          [   12.500000][ T4242] %s                           | 12500000 |
          <3>[   12.500000] %s                                | 12500000 |
          kern  :err   : [   12.500000] %s                    | 12500000 |
          [  +0.000012] %s                                    |          |
          [Tue Mar  5 02:14:40 2024] %s                       |          | 2024-03-05T02:14:40
          [wto lip  5 02:14:40 2024] %s                       |          |
          2024-03-05T02:14:40,250000+01:00 %s                 |          | 2024-03-05T01:14:40.250Z
          Mar  5 02:14:40 ci-1 kernel: [   12.500000] %s      | 12500000 | --03-05T02:14:40
          Mar  5 02:14:40 ci-1 kern.err kernel: %s            |          | --03-05T02:14:40
          Feb 29 02:14:40.250000 ci-1 kernel: %s              |          | --02-29T02:14:40.25
          2024-03-05T02:14:40.000013+00:00 ci-1 kernel: %s    |          | 2024-03-05T02:14:40Z
          2024-03-05T02:14:40-0500 ci-1.example.org kernel: %s|          | 2024-03-05T07:14:40Z
          Tue 2024-03-05 02:14:40 UTC ci-1 kernel: %s         |          | 2024-03-05T02:14:40Z
          [   12.500000] ci-1 kernel: %s                      | 12500000 |
          {"MESSAGE":"%s","_TRANSPORT":"kernel","__REALTIME_TIMESTAMP":"1000000"} | | 1970-01-01T00:00:01Z
          """)
  void readsEveryForm(String form, @Nullable Long uptimeUs, @Nullable String printedTime) {
    OomKill kill = onlyKill("\r\n" + form.replace("%s", KILL) + "\r\n");

    assertThat(kill.getPid()).isEqualTo(4242);
    assertThat(kill.getKiller()).isEqualTo(Killer.GLOBAL);
    assertThat(kill.getRssBytes()).isEqualTo(2048 * 1024);
    assertThat(kill.getSequence()).isEqualTo(2);
    assertThat(kill.getUptimeUs()).isEqualTo(uptimeUs);
    assertThat(kill.getPrintedTime()).isEqualTo(printedTime);
    assertThat(kill.getTime() != null)
        .isEqualTo(printedTime != null && printedTime.charAt(0) != '-');
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "11,7,125,-;%s",
        "<11>[ 12.5] %s",
        "user  :err   : [ 12.5] %s",
        "Mar  5 02:14:40 ci-1 build[77]: %s",
        "{\"MESSAGE\":\"%s\",\"SYSLOG_IDENTIFIER\":\"kernel\",\"_TRANSPORT\":\"syslog\"}"
      })
  void ignoresLookAlikesFromOtherWriters(String form) {
    assertThat(read(form.replace("%s", KILL)).getKills()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(strings = {"oom-group.kmsg", "oom-group.dmesg", "oom-group.dmesg-T"})
  void findsTheSameGroupKillInEachRendering(String name) {
    var kills = read(capture(name)).getKills();

    assertThat(kills)
        .extracting(OomKill::getPid)
        .containsExactly(169, 161, 162, 163, 164, 165, 166, 167, 168, 170);
    assertThat(kills).allMatch(OomKill::getGroupKill);
    assertThat(kills.get(0).getProcesses()).hasSize(10);
  }

  @Test
  void readsLinux310WithLargePagesAndASacrificedChild() {
    OomKill kill =
        onlyKill(
            """
            make invoked oom-killer: gfp_mask=0xd0, order=0, oom_score_adj=0
            Task in /lxc/a/b killed as a result of limit of /lxc/a
            memory: usage 524288kB, limit 524288kB, failcnt 9
            [ pid ]   uid  tgid total_vm      rss nr_ptes swapents oom_score_adj name
            [ 2001]     0  2001     5000     4000      12        0             0 7
            [ 2002]     0  2002     4000     3000      12        0             0 ld
            Memory cgroup out of memory: Kill process 2001 (7) score 500 or sacrifice child
            Killed process 2002 (ld), UID 0, total-vm:256000kB, anon-rss:192000kB, file-rss:0kB
            """);

    assertThat(kill.getKiller()).isEqualTo(Killer.CGROUP);
    assertThat(kill.getVictim()).isEqualTo("ld");
    assertThat(kill.getLimitCgroup()).isEqualTo("/lxc/a");
    assertThat(kill.getVictimCgroup()).isEqualTo("/lxc/a/b");
    assertThat(kill.getProcesses().get(0).getName()).isEqualTo("7");
    assertThat(kill.getProcesses().get(0).getRssBytes()).isEqualTo(4000 * 65_536L);
  }

  @Test
  void countsChosenVictimsWhoseKillLinesWereFilteredOut() {
    var log =
        read(
            """
            [5.0] Out of memory: Kill process 7 (java) score 900 or sacrifice child
            [9.0] Out of memory: Kill process 8 (node) score 900 or sacrifice child
            """);

    assertThat(log.getKills()).extracting(OomKill::getVictim).containsExactly("java", "node");
  }

  @Test
  void readsSystemdOomdOnceWithTheSizeOfItsVictim() {
    OomKill kill =
        onlyKill(
            """
            Mar 05 17:08:53 pc systemd-oomd[6]:         Path: /user.slice/term.scope
            Mar 05 17:08:53 pc systemd-oomd[6]:                 Current Memory Usage: 1.5G
            Mar 05 17:08:53 pc systemd-oomd[6]: Killed /user.slice/term.scope due to memory \
            used (15) / total (16) and swap used (9) / total (10) being more than 90.00%
            Mar 05 17:08:53 pc systemd[9]: term.scope: systemd-oomd killed 8 process(es) in this unit.
            """);

    assertThat(kill.getKiller()).isEqualTo(Killer.SYSTEMD_OOMD);
    assertThat(kill.getVictimCgroup()).isEqualTo("/user.slice/term.scope");
    assertThat(kill.getRssBytes()).isEqualTo(3L << 29);
    assertThat(kill.getMachineBytes()).isEqualTo(16);
  }

  @Test
  void readsEarlyoomOnceThoughItSignalsTwice() {
    OomKill kill =
        onlyKill(
            """
            Mar 05 17:08:53 pc earlyoom[6]: mem avail:   702 of  7811 MiB ( 8.99%), swap free: 0
            Mar 05 17:08:53 pc earlyoom[6]: sending SIGTERM to process 18 uid 1 "rustc": badness 912, VmRSS 2874 MiB
            Mar 05 17:08:55 pc earlyoom[6]: sending SIGKILL to process 18 uid 1 "rustc": badness 912, VmRSS 2900 MiB
            """);

    assertThat(kill.getKiller()).isEqualTo(Killer.EARLYOOM);
    assertThat(kill.getVictim()).isEqualTo("rustc");
    assertThat(kill.getRssBytes()).isEqualTo(2874L << 20);
    assertThat(kill.getMachineBytes()).isEqualTo(7811L << 20);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "kernel: Memory cgroup out of memory: Killed proce>",
        "kernel: Out o",
        "kernel: lowmemorykiller: Killing 'cc1plus' (9911), adj 0,",
        "kernel: cc1plus invoked oom-killer: gfp_mask=0xcc0(GFP_KERNEL), order=0",
        "kernel: pid 812 (pkg), jid 0, uid 0, was kil",
        "systemd[1]: ci.slice: A process of this unit has been killed by the OOM killer.",
        "nohang[5]:   Sending SIGKILL to the victim",
        "earlyoom[6]: sending SIGTERM to process 18 uid"
      })
  void aLineAboutAKillThatCannotBeReadIsAKillWithNoVictim(String line) {
    assertThat(UnreadKills.isUnread(onlyKill("Mar  5 02:14:40 ci-1 " + line))).isTrue();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "pid 812 (pkg), jid 0, uid 0, was killed: failed to reclaim memory",
        "pid 812 (pkg), uid 1001, was killed: out of swap space",
        "[518400] pid 812 (pkg), jid 3, uid 0, was killed: a thread waited too long to allocate a page"
      })
  void readsFreeBsdsKills(String line) {
    assertThat(onlyKill(line))
        .extracting(OomKill::getKiller, OomKill::getPid, OomKill::getVictim)
        .containsExactly(Killer.GLOBAL, 812, "pkg");
  }

  @Test
  void freeBsdsOtherKillsAreNotForMemory() {
    String log =
        "pid 8 (a), jid 0, uid 0, was killed: exceeded maximum CPU limit\npid 9 (b), jid 0, uid 0: exited on signal 11\n";

    assertThat(KernelSamples.read(log).getKills()).isEmpty();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {"", "Oct 11 18:05:37 vm nohang[5]: ", "Oct 11 18:05:37 vm nohang-desktop[5]: "})
  void readsNohangsKillOnceThoughItSignalsTwice(String prefix) {
    String report =
        """
        Victim status (found in 1ms):
          PID:       412, name: rustc, state: S (sleeping), EUID: 961, SID: 30 (bash), lifetime: 9s
          Vm, MiB:   Size: 2310, RSS: 1544 (Anon: 1540, File: 2, Shmem: 2), Swap: 0
          cgroup_v2: /system.slice/ci.service
        Implementing a corrective action:
          Sending SIGTERM to the victim
        """;
    String log = (report + report.replace("SIGTERM", "SIGKILL")).replaceAll("(?m)^", prefix);

    assertThat(onlyKill(log))
        .extracting(
            OomKill::getKiller, OomKill::getVictim, OomKill::getRssBytes, OomKill::getVictimCgroup)
        .containsExactly(Killer.NOHANG, "rustc", 1544L << 20, "/system.slice/ci.service");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "A process of this unit has been killed by the OOM killer.",
        "The kernel OOM killer killed some processes in this unit.",
        "Failed with result 'oom-kill'."
      })
  void systemdsWordCountsOnlyWhereTheKernelsOwnIsMissing(String words) {
    String slice = "Mar  5 02:14:40 ci-1 systemd[1]: system.slice: " + words + "\n";
    String unit = slice.replace("system.slice", "ci.service");
    String kernel =
        "Mar  5 02:14:40 ci-1 kernel: Out of memory: Killed process 7 (ld) total-vm:9kB\n";

    assertThat(onlyKill(slice + unit).getVictimCgroup()).isEqualTo("ci.service");
    assertThat(onlyKill(kernel + slice + unit).getVictim()).isEqualTo("ld");
  }

  @Test
  void aNameThatWasCutOffIsTakenFromTheLinesAroundIt() {
    String reaped = "[5.0] Out of memory: Killed proc\n[7.0] oom_reaper: reaped process 7 (ld), n";
    String invoked = "[5.0] cc1plus invoked oom-killer\n[5.1] Out of memory: Killed process 7 (cc1";

    assertThat(onlyKill(reaped).getVictim()).isEqualTo("ld");
    assertThat(onlyKill(invoked).getVictim()).isEqualTo("cc1plus");
  }

  @Test
  void keepsTheLatestKillsAndALargeGroupsFirstVictim() {
    var members = new StringBuilder();
    for (int pid = 1; pid <= 200; pid++) {
      members.append(KILL.replace("4242", "" + pid)).append('\n');
    }
    String group = KILL + "\nTasks in /a are going to be killed due to memory.oom.group set\n";

    assertThat(read(members.toString()).getKills())
        .hasSize(64)
        .first()
        .returns(137, OomKill::getPid);
    assertThat(read(group + members).getKills()).hasSize(64).first().returns(4242, OomKill::getPid);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "",
        " \n\n",
        "-- No entries --\n",
        "Dear colleague,\nthe log is attached.\n",
        "[12/90] Building CXX object a.o\nmake: *** [all] Error 2\n",
        "2024-03-05T02:14:40.1234567Z Compiling app\n",
        "dmesg: read kernel buffer failed: Operation not permitted\n",
        "Mar  5 02:14:40 ci-1 cron[7]: session opened\n"
      })
  void aLogWithoutKernelRecordsIsNoEvidence(String text) {
    assertThat(read(text).getHasRecords()).isFalse();
  }

  @ParameterizedTest
  @ValueSource(strings = {"\n", "\r\n", "\r"})
  void acceptsAnyLineEnd(String end) {
    assertThat(onlyKill("eth0: link up" + end + KILL + end).getSequence()).isEqualTo(2);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[ 1.5] anything at all",
        "[Tue Mar  5 02:14:40 2024] anything at all",
        "[Mar 5 02:14] anything at all",
        "2024-03-05T02:14:40,123456+00:00 anything at all",
        "Mar  5 02:14:40 ci-1 kernel: anything at all",
        "EXT4-fs (sda1): mounted filesystem with ordered data mode"
      })
  void aQuietLogIsEvidence(String text) {
    assertThat(read(text).getHasRecords()).isTrue();
  }

  @ParameterizedTest
  @CsvSource({
    "2025-01-01T03:00:00Z, PT1H",
    "2025-01-01T12:00:00, PT0S",
    "2025-01-03T02:00:00, PT34H",
    "--12-31T23:00:00, PT0S",
    "--12-29T02:00:00, PT58H"
  })
  void measuresDistanceWithTheBenefitOfTheDoubt(String printed, Duration distance) {
    assertThat(PrintedTimes.leastDistance(printed, Instant.parse("2025-01-01T02:00:00Z")))
        .isEqualTo(distance);
  }

  private static OomKill onlyKill(String log) {
    var kills = read(log).getKills();
    assertThat(kills).hasSize(1);
    return kills.get(0);
  }
}
