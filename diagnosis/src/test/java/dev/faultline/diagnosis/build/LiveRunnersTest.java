package dev.faultline.diagnosis.build;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.faultline.schemas.TestResults;
import dev.faultline.testkit.Programs;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Runs real test runners, and then the commands that the verdict gives. */
class LiveRunnersTest {
  @TempDir private Path folder;

  @Test
  void pytest() throws Exception {
    Programs.require("pytest");
    Files.writeString(
        folder.resolve("test_cart.py"),
        """
        import pytest
        @pytest.mark.parametrize("name", ["a - b", "it's $(touch hacked)", "fine"])
        def test_label(name):
            open("ran", "a").write(name + "\\n")
            assert name == "fine"
        """);
    rerunsJust("pytest", "a - b", "it's $(touch hacked)");
  }

  @Test
  void ctest() throws Exception {
    Programs.require("ctest");
    Files.writeString(
        folder.resolve("CTestTestfile.cmake"),
        """
        add_test(a.b sh -c "echo a.b >>ran; exit 1")
        add_test(a-b sh -c "echo a-b >>ran")
        add_test(a.b.c sh -c "echo a.b.c >>ran")
        """);
    rerunsJust("ctest", "a.b");
  }

  @Test
  void bats() throws Exception {
    Programs.require("bats");
    Files.writeString(
        folder.resolve("cart.bats"),
        """
        @test "adds (two)" { echo two >>ran; false; }
        @test "adds" { echo one >>ran; }
        """);
    rerunsJust("bats --tap cart.bats", "two");
  }

  private void rerunsJust(String command, String... failing) throws Exception {
    TestResults tests = RunnersTest.testsIn(run(command), 1);
    Files.delete(folder.resolve("ran"));

    run(String.join("\n", tests.getRerun()));

    assertThat(tests.getFailed()).isEqualTo(failing.length);
    assertThat(Files.readAllLines(folder.resolve("ran"))).containsExactly(failing);
    assertThat(folder.resolve("hacked")).doesNotExist();
  }

  private String run(String script) throws Exception {
    var shell =
        new ProcessBuilder("sh", "-c", script).directory(folder.toFile()).redirectErrorStream(true);
    shell.environment().put("PYTEST_DISABLE_PLUGIN_AUTOLOAD", "1");
    Process process = shell.start();
    String output = new String(process.getInputStream().readAllBytes(), UTF_8);
    process.waitFor();
    return output;
  }
}
