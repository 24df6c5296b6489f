package dev.faultline.schemas;

/** The built-in values of {@code error.type}. Users' rules may add others. */
public final class Categories {
  public static final String OUT_OF_MEMORY = "out_of_memory";
  public static final String KILLED = "killed";
  public static final String STALLED = "stalled";
  public static final String HOST_LOST = "host_lost";
  public static final String INTERRUPTED = "interrupted";
  public static final String TIMEOUT = "timeout";
  public static final String COMPILE_ERROR = "compile_error";
  public static final String LINK_ERROR = "link_error";
  public static final String COMPILER_CRASH = "compiler_crash";
  public static final String PROCESS_CRASH = "process_crash";
  public static final String CONFIGURE_ERROR = "configure_error";
  public static final String DEPENDENCY_ERROR = "dependency_error";
  public static final String TEST_FAILURE = "test_failure";
  public static final String LINT_ERROR = "lint_error";
  public static final String NETWORK_ERROR = "network_error";
  public static final String DISK_FULL = "disk_full";
  public static final String RESOURCE_LIMIT = "resource_limit";
  public static final String PERMISSION_DENIED = "permission_denied";
  public static final String HARDWARE_FAULT = "hardware_fault";
  public static final String CHECK_FAILED = "check_failed";
  public static final String GIT_ERROR = "git_error";
  public static final String DOCS_ERROR = "docs_error";
  public static final String DEPLOY_ERROR = "deploy_error";
  public static final String ARTIFACT_ERROR = "artifact_error";
  public static final String SCRIPT_ERROR = "script_error";
  public static final String ACTION_ERROR = "action_error";
  public static final String UNKNOWN = "unknown";

  private Categories() {}

  /** Returns a category as the start of a sentence, such as "Out of memory". */
  public static String title(String category) {
    if (category.isEmpty() || category.equals(UNKNOWN)) {
      return "Unknown cause";
    }
    return Character.toUpperCase(category.charAt(0)) + category.substring(1).replace('_', ' ');
  }
}
