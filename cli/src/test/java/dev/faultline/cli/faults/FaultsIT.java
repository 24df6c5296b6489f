package dev.faultline.cli.faults;

import static org.assertj.core.api.Assertions.assertThat;

import dev.faultline.schemas.Categories;
import dev.faultline.testkit.Checkout;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import org.apache.kafka.common.utils.Utils;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.opentest4j.TestAbortedException;

/** Breaks a real deployment while builds with known verdicts run. See docs/architecture.md. */
@Tag("faults")
final class FaultsIT {
  private static final String ID_PREFIX = "round-";

  private final Plan plan = Plan.fromProperties();
  private final List<Build> builds = new ArrayList<>();

  @Test
  void nothingIsLostOrInventedUnderFaults() throws IOException {
    Path folder = Checkout.resolve("cli/target/faults");
    Utils.delete(folder.toFile());
    try (var site = new Site(folder)) {
      site.start();
      var audit = new Audit(site.indices);
      runUndisturbed(site, audit);
      runRounds(site, audit);
      checkThatRealTroubleStillShows(site, audit);
      audit.check(ID_PREFIX, builds);
      LogAudit.check(site.indices, builds);
      Patience.awaiting("the dead letters").untilAsserted(site.garbage::assertSetAside);
      for (Host host : site.hosts) {
        Patience.awaiting("an empty spool")
            .untilAsserted(
                () ->
                    assertThat(host.disk().names())
                        .filteredOn(name -> !name.matches("(key|green)-.*"))
                        .containsExactly("agent"));
      }
      System.out.printf(
          "%s: %d builds, of which %d told of dropped output%n",
          plan, builds.size(), audit.incomplete());
    } catch (TestAbortedException skipped) {
      throw skipped;
    } catch (Exception | AssertionError e) {
      throw new AssertionError(
          "Failed with -Dfaults.seed=%d, %s; the logs are in %s"
              .formatted(plan.seed(), plan, folder),
          e);
    }
  }

  private static void runUndisturbed(Site site, Audit audit) throws IOException {
    var workload = new Workload("undisturbed-");
    for (Script script : Script.values()) {
      workload.follow(script, site.hosts.get(0));
      workload.wrap(script, site.hosts.get(1), false).finish();
    }
    audit.learn(workload.idPrefix(), workload.builds());
  }

  private void runRounds(Site site, Audit audit) throws Exception {
    var random = new Random(plan.seed());
    List<List<Fault>> rounds = plan.rounds(random);
    for (int i = 0; i < rounds.size(); i++) {
      var workload = new Workload(ID_PREFIX + i + "-");
      System.out.printf("Round %d: %s%n", i, rounds.get(i));
      Instant mended =
          new Round(site, rounds.get(i), workload, random).play(plan.builds() / rounds.size());
      audit.check(workload.idPrefix(), workload.builds());
      System.out.printf(
          "  all indexed %d s after the mending%n",
          Duration.between(mended, Instant.now()).toSeconds());
      site.services().forEach(Service::assertAlive);
      builds.addAll(workload.builds());
    }
  }

  /** A pipeline that had gone deaf to stalls and silence would leave no false ones either. */
  private static void checkThatRealTroubleStillShows(Site site, Audit audit) throws IOException {
    Host host = site.hosts.get(0);
    var build = new Build("troubled", Script.NO_KNOWN_CAUSE, host, true, false);
    WrappedBuild hanging = WrappedBuild.hanging(build.id(), build.script(), host);
    hanging.killRecorder();
    audit.awaitCategory(build.id(), Categories.STALLED);
    host.agent().kill();
    audit.awaitCategory(build.id(), Categories.HOST_LOST);
    hanging.finish();
    host.agent().start();
    audit.check(build.id(), List.of(build));
  }
}
