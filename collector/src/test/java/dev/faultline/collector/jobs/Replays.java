package dev.faultline.collector.jobs;

import static dev.faultline.collector.jobs.RecordedHost.RUNNER;

import com.fasterxml.jackson.databind.ObjectMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.apache.commons.io.function.IOConsumer;

/** Plays jobs as their runners do: the same processes and files, in the same order. */
final class Replays {
  static final String ERROR = "src/a.c:3:5: error: 'x' undeclared (first use in this function)";
  static final String SECRET = "opaque-credential";
  static final Map<String, String> GITLAB =
      Map.of("CI_PROJECT_ID", "3", "CI_JOB_ID", "9", "CI_JOB_URL", "https://gl/o/r/-/jobs/9");
  static final Map<String, String> JENKINS =
      Map.of(
          "JENKINS_URL", "https://j/",
          "JOB_NAME", "app",
          "BUILD_NUMBER", "7",
          "BUILD_URL", "https://j/job/app/7/");

  static final Map<String, String> GITHUB_CONTAINER =
      Map.of(
          "GITHUB_SERVER_URL",
          "https://gh",
          "GITHUB_REPOSITORY",
          "o/r",
          "GITHUB_RUN_ID",
          "7",
          "GITHUB_RUN_ATTEMPT",
          "1",
          "GITHUB_JOB",
          "test",
          "RUNNER_NAME",
          "one");

  private static final String POD = "0a1b2c3d-0000-1111-2222-333344445555";
  private static final String POD_LOGS =
      "/var/log/pods/ci_runner-t0-project-3-concurrent-0-x_" + POD;

  private final RecordedHost host;
  private int serial = 0x10000000;

  /** What the GitLab job's containers have in their settings. */
  Map<String, String> gitLab = GITLAB;

  IOConsumer<Path> onceScriptIsWritten = script -> {};

  /** Where the GitHub runner's root is, for the agent; and the worker's parent. */
  private String runnerRoot = "";

  private int listener = RUNNER;

  Replays(RecordedHost host) {
    this.host = host;
  }

  static String output(int exitCode) {
    return "+ login " + SECRET + "\n" + (exitCode == 0 ? "done\n" : ERROR + "\n");
  }

  static Map<String, String> with(Map<String, String> variables, String name, String value) {
    Map<String, String> all = new HashMap<>(variables);
    all.put(name, value);
    return all;
  }

  /** A step that has started and printed. */
  record JenkinsStep(String folder, int wrapper) {}

  JenkinsStep startJenkinsStep(String stage, String output) throws IOException {
    return startJenkinsStep(JENKINS, stage, output);
  }

  JenkinsStep startJenkinsStep(Map<String, String> job, String stage, String output)
      throws IOException {
    return startJenkinsStep(job, stage, output, "/srv/my agent/workspace/app", "/srv/my agent");
  }

  /** The step works in a folder of an agent whose own folder the host sees at another path. */
  JenkinsStep startJenkinsStep(
      Map<String, String> job,
      String stage,
      String output,
      String workingFolder,
      String agentOnHost)
      throws IOException {
    String control = workingFolder + "@tmp/durable-" + Integer.toHexString(++serial);
    String folder = agentOnHost + control.substring(control.indexOf("/workspace/"));
    Files.createDirectories(host.path(folder.substring(0, folder.indexOf("@tmp"))));
    host.write(folder + "/script.sh", "make " + stage + " KEY=" + SECRET);
    onceScriptIsWritten.accept(host.path(folder + "/script.sh"));
    String wrapper =
        "({ while [ -d '%s' -a \\! -f '%<s/jenkins-result.txt' ]; do".formatted(control);
    var variables = with(with(job, "STAGE_NAME", stage), "REGISTRY_PSW", SECRET);
    int pid = host.spawn(1, "sh", variables, "-c", wrapper);
    host.write(folder + "/jenkins-log.txt", output);
    host.turn();
    return new JenkinsStep(folder, pid);
  }

  void jenkinsStep(String stage, int exitCode) throws IOException {
    endJenkinsStep(startJenkinsStep(stage, output(exitCode)), exitCode);
  }

  void endJenkinsStep(JenkinsStep step, int exitCode) throws IOException {
    host.write(step.folder + "/jenkins-result.txt", exitCode + "\n");
    host.turn();
    host.delete(step.folder);
    host.exit(step.wrapper);
    host.turn();
  }

  /** Returns the pids of the pod's containers, once its script has printed this. */
  List<Integer> startPod(String output) throws IOException {
    int helper = inPod(RUNNER, gitLab);
    int build = inPod(RUNNER, gitLab);
    stage("helper", "/bin/bash", "Fetching changes...\n", 0);
    host.turn();
    // Only the script's children have the variables that are not public.
    int make = inPod(build, with(GITLAB, "DEPLOY_TOKEN", SECRET));
    print("build", "{\"script\": \"/scripts-3-9/step_script\"}\n" + output);
    host.turn();
    host.exit(make);
    return List.of(helper, build);
  }

  void gitLabPod(int exitCode) throws IOException {
    List<Integer> containers = startPod(output(exitCode));
    stage("build", "/scripts-3-9/step_script", "", exitCode);
    stage(
        "build",
        "/scripts-3-9/after_script",
        "rm: error: No space left on device\n",
        1 - exitCode / 2);
    stage("helper", "/scripts-3-9/cleanup_file_variables", "", 0);
    host.turn();
    deletePod(containers);
  }

  void deletePod(List<Integer> containers) throws IOException {
    for (int pid : containers) {
      host.exit(pid);
    }
    host.delete(POD_LOGS);
  }

  private int inPod(int parent, Map<String, String> variables) throws IOException {
    int pid = host.spawn(parent, "bash", variables);
    String slice = "kubepods-burstable-pod" + POD.replace('-', '_') + ".slice";
    host.write("/proc/" + pid + "/cgroup", "0::/kubepods.slice/" + slice + "/cri.scope\n");
    return pid;
  }

  void stage(String container, String script, String output, int exitCode) throws IOException {
    String end = "\n{\"command_exit_code\": %d, \"script\": \"%s\"}\n".formatted(exitCode, script);
    print(container, output + end);
  }

  void print(String container, String text) throws IOException {
    for (String line : text.lines().toList()) {
      host.append(POD_LOGS + "/" + container + "/0.log", host.now() + " stdout F " + line + "\n");
    }
  }

  void gitLabDocker(int exitCode) throws IOException {
    runContainer("a", "predefined", "Fetching changes...\n", 0);
    runContainer("b", "build", output(exitCode), exitCode);
    runContainer("b", "build", "rm: error: No space left on device\n", 1 - exitCode / 2);
    runContainer("a", "predefined", "Cleaning up\n", 0);
    host.delete("/var/lib/docker/containers");
  }

  void runContainer(String digit, String role, String output, int exitCode) throws IOException {
    String started = host.now().toString();
    host.exit(startContainer(digit, role, output));
    endContainer(digit, role, started, exitCode);
  }

  /** Returns the container's pid, once it has printed this. */
  int startContainer(String digit, String role, String output) throws IOException {
    String started = host.now().toString();
    saveContainer(containerFolder(digit), role, Map.of("Running", true, "StartedAt", started));
    int pid = host.spawn(RUNNER, "bash", GITLAB);
    printInContainer(digit, started, output);
    host.turn();
    return pid;
  }

  void printInContainer(String digit, String time, String output) throws IOException {
    for (String line : output.lines().toList()) {
      host.append(
          containerFolder(digit) + "/" + digit.repeat(64) + "-json.log",
          "{\"log\":\"%s\\n\",\"stream\":\"stdout\",\"time\":\"%s\"}\n"
              .formatted(line.replace("\u001b", "\\u001b"), time));
    }
  }

  void endContainer(String digit, String role, String started, int exitCode) throws IOException {
    endContainer(digit, role, started, host.now().minusMillis(300).toString(), exitCode);
  }

  void endContainer(String digit, String role, String started, String finished, int exitCode)
      throws IOException {
    saveContainer(
        containerFolder(digit),
        role,
        Map.of("StartedAt", started, "FinishedAt", finished, "ExitCode", exitCode));
    host.turn();
  }

  static String containerFolder(String digit) {
    return "/var/lib/docker/containers/" + digit.repeat(64);
  }

  private void saveContainer(String folder, String role, Map<String, Object> state)
      throws IOException {
    var all = gitLab.isEmpty() ? gitLab : with(gitLab, "DEPLOY_TOKEN", SECRET);
    List<String> variables = all.entrySet().stream().map(Object::toString).toList();
    String label = "com.gitlab.gitlab-runner.";
    var labels = Map.of(label + "type", role, label + "project.id", "3", label + "job.id", "9");
    var config = Map.of("Env", variables, "Labels", labels);
    host.write(
        folder + "/config.v2.json",
        new ObjectMapper().writeValueAsString(Map.of("Config", config, "State", state)));
  }

  /** A job whose worker has started. */
  record GitHubJob(String id, int worker, String diary, String page) {}

  /** With no exit code, the job fails before its first step. */
  void gitHubJob(String leg, List<Integer> exitCodes, String result) throws IOException {
    GitHubJob job = startGitHubJob(leg);
    for (int exitCode : exitCodes) {
      gitHubStep(job, exitCode);
    }
    noteGitHubResult(job.diary, result);
    host.append(job.page, host.now() + " Cleaning up orphan processes\n");
    host.delete(job.page);
    host.exit(job.worker);
    host.turn();
  }

  /** Starts a runner whose files only its own root shows, and returns its listener. */
  int startGitHubRunnerInContainer() throws IOException {
    listener = host.spawn(RUNNER, "Runner.Listener", Map.of());
    runnerRoot = "/proc/" + listener + "/root";
    host.link("/proc/" + listener + "/exe", "/opt/runner/bin/Runner.Listener");
    host.write(runnerRoot + "/opt/runner/bin/Runner.Listener", "");
    host.turn();
    return listener;
  }

  GitHubJob startGitHubJob(String leg) throws IOException {
    String id = "0000-" + ++serial;
    String diary = runnerRoot + "/opt/runner/_diag/Worker_" + serial + "-utc.log";
    String page = runnerRoot + "/opt/runner/_diag/pages/1111_" + id + "_1.log";
    int worker = host.spawn(listener, "Runner.Worker", Map.of());
    host.link("/proc/" + worker + "/exe", "/opt/runner/bin.2.330.0/Runner.Worker");
    host.write(
        diary, jobMessage(leg) + "[2025-01-02 03:04:05Z INFO JobRunner] Job ID " + id + "\n");
    host.write(page, "\ufeff" + host.now() + " Current runner version: '2.330.0'\n");
    host.turn();
    return new GitHubJob(id, worker, diary, page);
  }

  void noteGitHubResult(String diary, String result) throws IOException {
    String line = "INFO JobRunner] Job result after all job steps finish: " + result;
    host.append(diary, "[2025-01-02 03:04:06Z " + line + "\n");
  }

  void gitHubStep(GitHubJob job, int exitCode) throws IOException {
    var variables = with(GITHUB_CONTAINER, "RUNNER_TRACKING_ID", "github_" + job.id);
    int client = host.spawn(job.worker, "docker", variables);
    int inside = host.spawn(RUNNER, "bash", GITHUB_CONTAINER);
    String failure = ERROR + "\n##[error]Process completed with exit code " + exitCode + ".\n";
    String text = "##[group]Run make\n##[endgroup]\n" + (exitCode == 0 ? "done\n" : failure);
    String stamped = text.replaceAll("(?m)^(?=.)", host.now() + " ");
    String stepPage = runnerRoot + "/opt/runner/_diag/pages/1111_2222-" + ++serial + "_1.log";
    host.write(stepPage, stamped);
    host.append(job.page, stamped);
    host.turn();
    host.exit(inside);
    host.exit(client);
    host.delete(stepPage);
    host.turn();
  }

  private static String jobMessage(String leg) {
    String context =
        "server_url=https://gh repository=o/r run_id=7 run_attempt=1 ref_name=next default_branch=next";
    return "[2025-01-02 03:04:05Z INFO Worker] Job message:\n {\n  \"jobDisplayName\": \""
        + leg
        + "\",\n"
        + context.replaceAll("(\\w+)=(\\S+)", "{\n    \"k\": \"$1\",\n    \"v\": \"$2\"\n},\n");
  }
}
