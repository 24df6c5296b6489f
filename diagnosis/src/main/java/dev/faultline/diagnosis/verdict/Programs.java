package dev.faultline.diagnosis.verdict;

import com.google.re2j.Pattern;
import java.util.List;
import java.util.Set;

/** What is known of programs by name. Names are as {@link ProcessNames#plain} gives them. */
final class Programs {
  /** Programs that run one another, so that a log may name one where the kernel names another. */
  private static final List<Set<String>> COMPILERS =
      List.of(
          words("cc1 cc1plus cc1obj f gfortran gnat lto lto1-ltrans lto1-wpa gcc g++ c++ cc as"),
          words(
              "ld ld.bfd ld.gold ld.lld lld mold ld.mold rust-lld collect lto lto1-ltrans lto1-wpa"),
          words("clang clang++ clang-tidy ld ld.lld lld llvm-tblgen opt llc flang cc c++ hipcc"),
          words("nvcc cicc ptxas nvlink cudafe++ fatbinary cc1plus"),
          words("cargo rustc rustdoc clippy-driver rust-lld sccache"),
          words("go compile link vet cgo golangci-lint"),
          words("swift swiftc swift-frontend swift-build"));

  private static final Set<String> JVM =
      words("java javac mvn mvnw gradle gradlew bazel sbt kotlinc scalac lein ant native-image");

  private static final Set<String> NODE =
      words(
          "node nodejs npm npx yarn pnpm tsc ng webpack vite jest esbuild next next-build bun mainthread");

  /** Families whose processes often take the name of a script, a thread or a title. */
  private static final List<Set<String>> RUNTIMES =
      List.of(
          NODE,
          words("python pip pytest tox uv conda mypy sphinx-build pt_main_thread cython"),
          words("dotnet msbuild vbcscompiler csc mono testhost"),
          words("ruby bundle rake rspec"),
          words("php composer phpunit phpstan"),
          words("ghc ghc_worker cabal stack"),
          words("beam.smp mix erl rebar"));

  /** These run programs of every family. */
  private static final Set<String> DRIVERS =
      words("make gmake ninja cmake ctest meson scons bitbake soong_build buildkitd sccache");

  /** What tests talk to, under each of its names. */
  private static final List<Set<String>> SERVICES =
      List.of(
          words("chrome chromium chromium-browse chrome-headless headless_shell cypress electron"),
          words("emulator qemu-system-x qemu-system-aar"),
          words("mysqld mariadbd"),
          words("postgres postmaster"));

  private static final Set<String> LONERS =
      words("zig dart julia ocamlopt ocamlopt.opt r ldc pahole rsession");

  /** Desktop programs, servers and agents: large, often killed, and seldom part of a build. */
  private static final Pattern BYSTANDER =
      Pattern.compile(
          "chrom|firefox|isolated|web$|webextensions|webkit|brave|msedge|opera$|thunderbird|slack"
              + "|discord|teams|zoom|spotify|steam|electron|code$|idea|clangd|gopls|rust-analyzer"
              + "|cpptools|xorg|xwayland|gnome-|plasma|kwin|baloo|tracker-|gimp|blender|soffice"
              + "|mysqld|mariadbd|postgres|postmaster|mongod|redis|memcached|clickhouse|sqlservr"
              + "|elasticsearch|influxd|etcd|rabbitmq|minio|nginx|apache|httpd|php-fpm|uwsgi"
              + "|gunicorn|haproxy|envoy|traefik|prometheus|grafana|loki|promtail|telegraf|fluent"
              + "|filebeat|metricbeat|otelcol|vector$|datadog|.*[-_]exporte|cadvisor|osquery|falcon"
              + "|clamd|clamscan|freshclam|snapd|packagekit|fwupd|unattended|systemd|dbus|rsyslog"
              + "|kube|coredns|calico|cilium|qemu-system|virtualbox|vbox|stress|memtester|restic"
              + "|borg|backup|ollama");

  private Programs() {}

  static boolean isBuildTool(String name) {
    return has(COMPILERS, name)
        || has(RUNTIMES, name)
        || JVM.contains(name)
        || DRIVERS.contains(name)
        || LONERS.contains(name);
  }

  static boolean isCompiler(String name) {
    return has(COMPILERS, name);
  }

  static boolean isJvm(String name) {
    return JVM.contains(name);
  }

  /** Whether the program runs servers as well as builds. */
  static boolean isRuntime(String name) {
    return isJvm(name) || has(RUNTIMES, name);
  }

  static boolean isBystander(String name) {
    return BYSTANDER.matcher(name).lookingAt();
  }

  /** Whether the kernel may know the program by a name that says nothing of it. */
  static boolean takesOtherNames(String name) {
    return has(RUNTIMES, name) || DRIVERS.contains(name);
  }

  /** Whether the death of the second program may be reported as that of the first. */
  static boolean mayRun(String parent, String child) {
    return (DRIVERS.contains(parent) && isBuildTool(child))
        || share(SERVICES, parent, child)
        || (JVM.contains(parent) && JVM.contains(child))
        || share(COMPILERS, parent, child)
        || share(RUNTIMES, parent, child);
  }

  /** Whether -Xmx or --max-old-space-size applies to the program. */
  static boolean hasHeapLimit(String name) {
    return JVM.contains(name) || (NODE.contains(name) && !name.equals("esbuild"));
  }

  private static boolean has(List<Set<String>> families, String name) {
    return share(families, name, name);
  }

  private static boolean share(List<Set<String>> families, String one, String other) {
    return families.stream().anyMatch(family -> family.contains(one) && family.contains(other));
  }

  private static Set<String> words(String text) {
    return Set.of(text.split(" ", -1));
  }
}
