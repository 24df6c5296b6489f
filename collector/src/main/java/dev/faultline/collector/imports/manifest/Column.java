package dev.faultline.collector.imports.manifest;

import java.text.Normalizer;
import java.util.Collection;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;

/** What a manifest can say of a run, and the headings that say it, best first. */
enum Column {
  LOG("log logfile logpath logfilepath logfilename buildlog logs file filepath filename path"),
  JOB("job jobname buildjob cijob workflow workflowname pipeline pipelinename name"),
  STEP("step stepname buildstep"),
  BUILD_ID("buildid"),
  RUN("run runid build buildnumber buildno runnumber pipelineid"),
  URL("url buildurl joburl runurl htmlurl weburl link"),
  REPOSITORY("repository repo repositoryurl repourl"),
  BRANCH("branch branchname gitbranch headbranch ref refname gitref"),
  COMMIT("commit commitsha commitid commithash gitcommit sha gitsha headsha sha1 revision rev"),
  PULL_REQUEST("pullrequest mergerequest pr mr prnumber"),
  HOST("host hostname machine runner runnername agent agentname node nodename worker builder"),
  KERNEL_LOG("kernellog kernellogfile dmesg kernel"),
  STATUS("conclusion result outcome status buildresult buildstatus jobstatus state"),
  EXIT_CODE("exitcode exitstatus exit returncode rc"),
  PASSED("passed success succeeded ok"),
  STARTED("started start startedat starttime starttimestamp begin began created createdat"),
  START_DAY("startdate"),
  ENDED(
      "ended end endedat endtime endtimestamp finished finish finishedat finishtime completed"
          + " completedat time timestamp datetime when buildtime updatedat"),
  END_DAY("enddate finishdate"),
  DAY("date day builddate rundate"),
  SECONDS("duration durations durationsec durationsecs durationseconds elapsed seconds"),
  MILLISECONDS("durationms durationmillis"),
  MINUTES("durationmin durationmins durationminutes minutes");

  @SuppressWarnings("ImmutableEnumChecker") // List.of
  private final List<String> names;

  Column(String names) {
    this.names = List.of(names.split(" ", -1));
  }

  /** Returns the heading that stands for each column, whatever its letter case and punctuation. */
  static Map<Column, String> among(Collection<String> headings) {
    Map<String, String> byName = new HashMap<>();
    headings.forEach(
        heading -> byName.putIfAbsent(nameOf(heading).replaceFirst("utc$", ""), heading));
    Map<Column, String> found = new EnumMap<>(Column.class);
    for (Column column : values()) {
      column.names.stream()
          .filter(byName::containsKey)
          .findFirst()
          .ifPresent(name -> found.put(column, byName.get(name)));
    }
    return found;
  }

  static boolean isInUtc(String heading) {
    return nameOf(heading).endsWith("utc");
  }

  /** Returns the letters and digits alone, in lower case. */
  static String nameOf(String heading) {
    return Normalizer.normalize(heading, Normalizer.Form.NFKC)
        .toLowerCase(Locale.ROOT)
        .replaceAll("[^\\p{L}\\p{N}]", "");
  }
}
