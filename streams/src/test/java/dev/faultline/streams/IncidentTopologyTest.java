package dev.faultline.streams;

import static dev.faultline.testkit.SourceEvents.bareKill;
import static dev.faultline.testkit.SourceEvents.heartbeat;
import static dev.faultline.testkit.SourceEvents.killOf;
import static dev.faultline.testkit.SourceEvents.onHost;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.faultline.common.Hashes;
import dev.faultline.kafka.Topics;
import dev.faultline.schemas.AgentStatus;
import dev.faultline.schemas.BuildEvent;
import dev.faultline.schemas.HostEvent;
import dev.faultline.schemas.OomKill;
import dev.faultline.schemas.Result;
import dev.faultline.schemas.SourceKind;
import dev.faultline.schemas.Stall;
import dev.faultline.schemas.StallKind;
import dev.faultline.schemas.Verdict;
import dev.faultline.schemas.codec.Codec;
import dev.faultline.testkit.SourceEvents;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class IncidentTopologyTest {
  private static final String KILLED =
      "g++: fatal error: Killed signal terminated program cc1plus\n";
  private static final String BROKEN = "a.c:3:1: error: expected ';' before '}' token\n";

  private final SourceEvents one = new SourceEvents("one", "run-1");
  private final SourceEvents two = new SourceEvents("two", "run-2");
  @TempDir Path folder;
  private Pipeline pipeline;

  @BeforeEach
  void start() {
    pipeline = new Pipeline(folder);
  }

  @AfterEach
  void stop() {
    pipeline.close();
  }

  @Test
  void ofTwoBuildsOnOneHostOnlyTheVictimsGetsTheKill() {
    pipeline.send(one.started(1), two.started(1), one.attached(1), two.attached(1));
    pipeline.send(onHost(5, killOf(two.process(9, "cc1plus", 900, "a.o")).build()));
    pipeline.send(one.printed(KILLED), two.printed(KILLED), one.ended(6, 1), two.ended(6, 1));
    pipeline.send(one.detached(6, true), two.detached(6, true));

    assertThat(pipeline.verdictOf("two").getIncident().getOom().getPid()).isEqualTo(9);
    assertThat(pipeline.verdictOf("one").getIncident().getOom()).isNull();
    assertThat(pipeline.verdictOf("one").getIncident().getCategory()).isEqualTo("killed");
  }

  @Test
  void twoStepsOfOneJobGiveOneOutcome() {
    SourceEvents test = new SourceEvents("one", "run-2");
    pipeline.send(one.started(1, SourceKind.RUN, "configure"), one.ended(5, 0));
    pipeline.send(
        test.started(6, SourceKind.RUN, "compile"), test.printed(BROKEN), test.ended(9, 2));

    assertThat(pipeline.published).extracting(Verdict::getId).containsOnly(Hashes.id("one"));
    Verdict verdict = pipeline.verdictOf("one");
    assertThat(verdict.getOutcome().getResult()).isEqualTo(Result.FAILURE);
    assertThat(verdict.getOutcome().getDurationNs()).isEqualTo(8_000_000_000L);
    assertThat(verdict.getIncident().getStep()).isEqualTo("compile");
  }

  @Test
  void aRunningBuildAndAFragmentPublishNothing() {
    pipeline.send(one.started(1), one.attached(1), one.printed(BROKEN));
    pipeline.send(two.printed(BROKEN), two.ended(5, 1));

    assertThat(pipeline.published).isEmpty();
  }

  @Test
  void aSampleRevisesARunningBuildOnlyWhenAStallBeginsOrEnds() {
    var stall = new Stall(StallKind.IDLE, SourceEvents.BOOT_TIME, 600L, List.of());
    pipeline.send(one.started(1), one.attached(1), one.sampled(30, s -> s));
    pipeline.send(one.sampled(601, s -> s.setStall(stall)));
    pipeline.send(one.sampled(631, s -> s), one.sampled(661, s -> s));

    assertThat(pipeline.published)
        .extracting(verdict -> verdict.getIncident() != null)
        .containsExactly(true, false);
  }

  @Test
  void aBuildGoesOnFromWhatItsStoresHoldAfterARollback(@TempDir Path other) {
    pipeline.send(one.started(1), one.printed("cc -c a.c\n"));
    try (Pipeline restored = pipeline.restoredIn(other)) {
      BuildEvent undone = one.printed(BROKEN);
      pipeline.send(undone);
      restored.send(undone, one.ended(2, 1));

      assertThat(restored.verdictOf("one").getIncident().getLine()).isEqualTo(2);
      assertThat(restored.logOf("one").text("run-1")).isEqualTo("cc -c a.c\n" + BROKEN);
    }
  }

  @Test
  void aKillOfNoBuildIsAHostIncidentUntilItsBuildIsReported() {
    OomKill kill = killOf(one.process(9, "cc1plus", 900, "a.o")).build();
    pipeline.send(onHost(5, kill));
    assertThat(pipeline.hostIncidents()).hasSize(1);

    HostEvent late = one.attached(4);
    late.setUptimeUs(6_000_000);
    pipeline.send(late, one.started(4), one.ended(7, 1));
    assertThat(pipeline.hostIncidents()).isEmpty();
    assertThat(pipeline.verdictOf("one").getIncident().getOom().getPid()).isEqualTo(9);
  }

  @Test
  void aSilentHostLosesItsBuildsUntilItComesBack() {
    pipeline.send(heartbeat(0), one.started(1), one.attached(1));
    pipeline.advanceWallClock(Pipeline.HOST_TIMEOUT.minusMinutes(1));
    assertThat(pipeline.published).isEmpty();

    pipeline.advanceWallClock(Duration.ofMinutes(2));
    assertThat(pipeline.verdictOf("one").getIncident().getCategory()).isEqualTo("host_lost");

    pipeline.send(heartbeat(400));
    assertThat(pipeline.verdictOf("one").getIncident()).isNull();
    assertThat(pipeline.verdictOf("one").getOutcome().getRunning()).isTrue();
    assertThat(pipeline.newStatuses())
        .extracting(AgentStatus::getSilent)
        .containsExactly(false, true, false);
  }

  @Test
  void silenceDoesNotCountWhileTheTopologyIsBehind() {
    pipeline.send(heartbeat(0), one.started(1), one.attached(1));
    pipeline.caughtUpFor = Pipeline.HOST_TIMEOUT.minusSeconds(1);
    pipeline.advanceWallClock(Duration.ofHours(3));

    assertThat(pipeline.published).isEmpty();
  }

  @Test
  void aRebootLosesTheBuildsThatWereOpen() {
    pipeline.send(one.started(1), one.attached(1), two.started(1), two.attached(1));
    pipeline.send(two.ended(2, 0), two.detached(2, true));
    HostEvent afterReboot = heartbeat(0);
    afterReboot.setBootId("boot-2");
    pipeline.send(afterReboot);

    assertThat(pipeline.verdictOf("one").getIncident().getMessage()).isEqualTo("host-1 rebooted.");
    assertThat(pipeline.verdictOf("two").getIncident()).isNull();
  }

  @Test
  void anUnchangedAgentIsPublishedOnlyEveryFewMinutes() {
    for (int beat = 0; beat < 24; beat++) {
      pipeline.send(heartbeat(15 * beat));
      pipeline.advanceBrokerClock(Duration.ofSeconds(15));
    }
    assertThat(pipeline.newStatuses()).hasSize(2);
  }

  @Test
  void badRecordsBecomeDeadLettersAndTheRestGoesOn() {
    byte[] garbage = "not avro".getBytes(UTF_8);
    byte[] misfiled = Codec.of(BuildEvent.class).encode(one.started(1));
    pipeline.sendRaw(Topics.BUILDS, "one", garbage);
    pipeline.sendRaw(Topics.HOSTS, "host-1", misfiled);
    pipeline.sendRaw(Topics.BUILDS, "other", misfiled);
    pipeline.sendRaw(Topics.BUILDS, null, misfiled);
    pipeline.sendRaw(Topics.HOSTS, "host-1", null);
    pipeline.send(one.started(1), one.ended(2, 0));

    assertThat(pipeline.counters.read()).isEqualTo(7);
    assertThat(pipeline.counters.deadLettered()).isEqualTo(5);
    assertThat(pipeline.counters.verdicts()).isEqualTo(1);
    var letters = pipeline.newDeadLetters();
    assertThat(letters)
        .extracting(letter -> letter.value())
        .containsExactly(garbage, misfiled, misfiled, misfiled, null);
    assertThat(letters)
        .map(l -> new String(l.headers().lastHeader("__streams.errors.message").value(), UTF_8))
        .satisfiesExactly(
            reason -> assertThat(reason).contains("not a BuildEvent"),
            reason -> assertThat(reason).contains("not a HostEvent"),
            reason -> assertThat(reason).contains("key"),
            reason -> assertThat(reason).contains("key"),
            reason -> assertThat(reason).contains("no value"));
    assertThat(pipeline.verdictOf("one").getOutcome().getResult()).isEqualTo(Result.SUCCESS);
  }

  @Test
  void aRecordThatWouldOverflowTheStoreIsADeadLetterAndLeavesNoState() {
    pipeline.send(one.started(1, SourceKind.RUN, "x".repeat(950_000)));

    assertThat(pipeline.newDeadLetters()).hasSize(1);
    assertThat(pipeline.stored(BuildStore.STATES, "one")).isNull();
  }

  @Test
  void stateExpiresByTheBrokersClockAfterADayOrWithAnIncidentAWeek() {
    pipeline.send(one.started(1), one.ended(2, 0), two.started(1), two.ended(2, 1));
    pipeline.advanceWallClock(Duration.ofDays(30));
    assertThat(pipeline.stored(BuildStore.STATES, "one")).isNotNull();

    passBrokerTime(Duration.ofHours(26));
    assertThat(pipeline.stored(BuildStore.STATES, "one")).isNull();
    assertThat(pipeline.stored(BuildStore.STATES, "two")).isNotNull();

    passBrokerTime(Duration.ofDays(6));
    assertThat(pipeline.stored(BuildStore.STATES, "two")).isNull();
    int published = pipeline.published.size();
    pipeline.send(two.ended(2, 1), onHost(1, bareKill(5, "x").build()));
    assertThat(pipeline.published.subList(published, pipeline.published.size()))
        .allMatch(verdict -> verdict.getOutcome().getBuildId() == null);
  }

  @Test
  void damagedStateStartsAfreshAndHoldsUpNothingElse() {
    byte[] garbage = "not avro".getBytes(UTF_8);
    pipeline.plant(Attribute.STORE, "a-host", garbage);
    pipeline.plant(Attribute.STORE, SourceEvents.HOST, garbage);
    pipeline.plant(BuildStore.STATES, "one", garbage);
    pipeline.plant(BuildStore.AGENDAS, "0123-no-time", garbage);
    pipeline.send(heartbeat(0), one.started(1), one.attached(1));
    pipeline.advanceWallClock(Pipeline.HOST_TIMEOUT.plusMinutes(1));

    assertThat(pipeline.verdictOf("one").getIncident().getCategory()).isEqualTo("host_lost");
    assertThat(pipeline.newDeadLetters()).isEmpty();
  }

  @Test
  void stateFromALaterReleaseIsKeptAndItsEventsAreSetAside() {
    pipeline.send(one.started(1));
    byte[] later = pipeline.stored(BuildStore.STATES, "one").clone();
    later[2]++; // the schema's fingerprint
    pipeline.plant(BuildStore.STATES, "one", later);
    pipeline.send(one.ended(2, 0));

    assertThat(pipeline.newDeadLetters()).hasSize(1);
    assertThat(pipeline.stored(BuildStore.STATES, "one")).isEqualTo(later);
  }

  @Test
  void versionsRiseAcrossAReset(@TempDir Path fresh) {
    pipeline.send(one.started(1), one.ended(2, 1));
    try (Pipeline reset = new Pipeline(fresh, Pipeline.START.plusSeconds(1))) {
      reset.send(one.started(1), one.ended(2, 1));
      assertThat(reset.verdictOf("one").getVersion())
          .isGreaterThan(pipeline.verdictOf("one").getVersion());
    }
  }

  private void passBrokerTime(Duration by) {
    pipeline.advanceBrokerClock(by);
    pipeline.send(new SourceEvents("ticker", "run").started(1));
    pipeline.advanceWallClock(CommitPace.PROMPT);
  }
}
