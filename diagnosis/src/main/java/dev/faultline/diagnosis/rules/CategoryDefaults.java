package dev.faultline.diagnosis.rules;

import static dev.faultline.schemas.Blame.CODE;
import static dev.faultline.schemas.Blame.INFRASTRUCTURE;
import static dev.faultline.schemas.Blame.UNKNOWN;

import dev.faultline.diagnosis.rules.Meaning.Tip;
import dev.faultline.schemas.Blame;
import dev.faultline.schemas.Categories;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What holds for a category's rules unless they say otherwise. */
record CategoryDefaults(int priority, Blame blame, @Nullable Boolean retryable) {
  static CategoryDefaults of(String category) {
    return switch (category) {
      case Categories.OUT_OF_MEMORY, Categories.RESOURCE_LIMIT ->
          new CategoryDefaults(80, INFRASTRUCTURE, null);
      case Categories.DISK_FULL, Categories.HARDWARE_FAULT ->
          new CategoryDefaults(80, INFRASTRUCTURE, true);
      case Categories.KILLED, Categories.HOST_LOST ->
          new CategoryDefaults(70, INFRASTRUCTURE, true);
      case Categories.TIMEOUT, Categories.STALLED, Categories.COMPILER_CRASH ->
          new CategoryDefaults(70, UNKNOWN, null);
      case Categories.INTERRUPTED -> new CategoryDefaults(70, UNKNOWN, true);
      case Categories.NETWORK_ERROR -> new CategoryDefaults(60, INFRASTRUCTURE, true);
      case Categories.PERMISSION_DENIED -> new CategoryDefaults(60, INFRASTRUCTURE, false);
      case Categories.PROCESS_CRASH -> new CategoryDefaults(60, CODE, null);
      case Categories.COMPILE_ERROR,
          Categories.LINT_ERROR,
          Categories.LINK_ERROR,
          Categories.CHECK_FAILED,
          Categories.DOCS_ERROR,
          Categories.DEPENDENCY_ERROR ->
          new CategoryDefaults(50, CODE, false);
      case Categories.CONFIGURE_ERROR -> new CategoryDefaults(50, UNKNOWN, false);
      case Categories.TEST_FAILURE, Categories.SCRIPT_ERROR -> new CategoryDefaults(50, CODE, null);
      default -> new CategoryDefaults(50, UNKNOWN, null);
    };
  }

  /** Memory has none here, since its advice depends on the kernel's evidence and on the tool. */
  static List<Tip> advice(String category) {
    return switch (category) {
      case Categories.DISK_FULL ->
          tip("free_disk", "Free space on the build's disk, or enlarge it.");
      case Categories.RESOURCE_LIMIT ->
          tip("raise_limit", "Raise the limit, or run fewer jobs at once.");
      case Categories.HARDWARE_FAULT ->
          tip("check_hardware", "Retry on another host, and check this one.");
      case Categories.TIMEOUT, Categories.STALLED ->
          tip(
              "find_slow_step",
              "See whether the last step hung; if it is only slow, allow it more time.");
      case Categories.HOST_LOST ->
          tip(
              "check_host",
              "Run the build again, and see why its host or its connection went down.");
      case Categories.KILLED ->
          tip("find_the_killer", "Look for what kills processes on this host, and run it again.");
      case Categories.INTERRUPTED ->
          tip("rerun", "The build was stopped from outside. Run it again.");
      case Categories.COMPILER_CRASH ->
          tip("change_compiler", "Try a clean build, then another version of the compiler.");
      case Categories.NETWORK_ERROR ->
          tip("retry", "Retry. If it recurs, check the host's DNS, proxy and route to the server.");
      case Categories.PERMISSION_DENIED ->
          tip("fix_permissions", "Give the build's user the access that the line names.");
      case Categories.PROCESS_CRASH ->
          tip("debug_crash", "Run the program under a debugger or a sanitizer.");
      case Categories.COMPILE_ERROR ->
          tip(
              "fix_code",
              "Fix the compiler's errors in order; later ones may follow from the first.");
      case Categories.LINT_ERROR ->
          tip("fix_code", "Run the same check on your machine, and fix what it reports.");
      case Categories.ACTION_ERROR ->
          tip("check_action", "Check the action's inputs and version, and the job's permissions.");
      case Categories.LINK_ERROR ->
          tip("fix_link", "Check which objects and libraries the link command is given.");
      case Categories.CONFIGURE_ERROR ->
          tip("fix_configuration", "Install what is missing, or correct the build's settings.");
      case Categories.DEPENDENCY_ERROR ->
          tip("fix_dependency", "Check the dependency's name, version and source.");
      case Categories.TEST_FAILURE ->
          tip("fix_test", "Run the failing test by itself to see whether it fails every time.");
      case Categories.CHECK_FAILED ->
          tip("meet_check", "Do what the check asks for, and then run it again.");
      case Categories.GIT_ERROR ->
          tip("fix_branch", "Check that the branch exists, is up to date and merges cleanly.");
      case Categories.DOCS_ERROR ->
          tip("fix_docs", "Build the documentation locally, and fix the page or link at fault.");
      case Categories.DEPLOY_ERROR ->
          tip("check_deployment", "Check the destination's state and credentials before a retry.");
      case Categories.ARTIFACT_ERROR ->
          tip("check_artifact", "Check that the step which makes the artifact ran, and its name.");
      case Categories.SCRIPT_ERROR ->
          tip(
              "run_script",
              "Run the script by itself with the same inputs, and see what it lacks.");
      default -> List.of();
    };
  }

  private static List<Tip> tip(String id, String text) {
    return List.of(new Tip(id, new Template(text)));
  }
}
