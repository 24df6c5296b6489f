package dev.faultline.diagnosis.process;

import static org.assertj.core.api.Assertions.assertThat;

import dev.faultline.schemas.Parallelism;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class JobsKnobTest {
  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          ninja -j 12 | | | -j | 12
          ninja | | | -j |
          make -C lib < make -j8 all | | | -j | 8
          make -j all | | | -j |
          make | MAKEFLAGS | -k -j6 | MAKEFLAGS=-j | 6
          ninja < make | | | -j |
          ninja -j 9 < cmake --build . --parallel 9 | | | '--parallel ' | 9
          ninja < cmake --build . | | | CMAKE_BUILD_PARALLEL_LEVEL= |
          ninja -j 32 < cmake --build . -- -j 32 < python3.11 setup.py develop | MAX_JOBS | 32 | MAX_JOBS= | 32
          ninja -j 4 < python -m pip install . | | | MAX_JOBS= | 4
          cargo build | | | CARGO_BUILD_JOBS= |
          cargo build --jobs=3 | CARGO_BUILD_JOBS | 16 | --jobs= | 3
          java -Dorg.gradle.appname=gradlew -jar w.jar --max-workers=5 | | | --max-workers= | 5
          java org.codehaus.plexus.classworlds.launcher.Launcher -T 1C | | | -T |
          bazel build --jobs 40 //... | | | --jobs= | 40
          node processChild.js < node node_modules/.bin/jest --ci < make test | | | --maxWorkers= |
          node --expose-gc /src/node_modules/vitest/vitest.mjs --maxWorkers=6 | | | --maxWorkers= | 6
          dotnet exec csc.dll < dotnet build -m:8 | | | -maxcpucount: | 8
          python -m pytest -n 12 | | | '-n ' | 12
          """)
  void findsTheSettingThatAPersonCanChange(
      String lineage, String variable, String value, String knob, Integer jobs) {
    Map<String, String> environment = variable == null ? Map.of() : Map.of(variable, value);

    assertThat(JobsKnob.of(parse(lineage), environment)).contains(new Parallelism(knob, jobs));
  }

  @Test
  void aBuildWithNoSuchToolHasNone() {
    assertThat(JobsKnob.of(parse("g++ -c a.cpp < bash build.sh"), Map.of("MAX_JOBS", "3")))
        .isEmpty();
  }

  private static List<Invocation> parse(String lineage) {
    return Stream.of(lineage.split(" < "))
        .map(command -> Invocation.of(List.of(command.split(" ")), null))
        .toList();
  }
}
