package org.stoneley.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.stoneley.cli.Ran.stoneley;

import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stoneley.propagation.internal.run.Methods;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

class CheckAndBenchTest {
  @Test
  void checkHoldsEveryCaseToItsLimit() {
    JsonNode report =
        JsonMapper.shared().readTree(stoneley("check", "--backend", "cpu", "--json").done().out());
    assertThat(report.path("passed").asBoolean()).isTrue();
    JsonNode cpu = report.path("backends").path(0);
    assertThat(cpu.path("active").asBoolean()).isTrue();
    assertThat(cpu.path("cases").values())
        .isNotEmpty()
        .allSatisfy(result ->
            assertThat(result.path("misfit").asDouble())
                .isStrictlyBetween(0.0, result.path("limit").asDouble()));
  }

  @Test
  @Tag("long")
  void benchReportsEachWorkload() {
    Ran ran = stoneley("bench", "--backend", "cpu", "--size", 16, "--threads", 1, "--json").done();
    JsonNode report = JsonMapper.shared().readTree(ran.out());
    assertThat(report.path("size").asInt()).isEqualTo(16);
    assertThat(report.path("results").values())
        .isNotEmpty()
        .allSatisfy(result -> {
          assertThat(result.path("points").asLong()).isGreaterThan(16 * 16 * 16);
          assertThat(result.path("whole_points_per_second").asDouble()).isPositive();
          assertThat(result.path("kernels").values())
              .hasSizeGreaterThan(6)
              .allMatch(kernel -> kernel.path("share_of_bandwidth").asDouble() > 0);
        });
    assertThat(report.path("methods").values())
        .hasSize(Methods.names().size() - 1)
        .allMatch(method -> method.path("points_per_second").asDouble() > 0);
    assertThat(report.path("spectral_elements").path("seconds_per_element").asDouble())
        .isPositive();
  }

  @ParameterizedTest
  @CsvSource({
    "check, --backend, abacus, abacus",
    "check, --threads, 0, --threads",
    "bench, --backend, interpreter, no back end",
    "check, --device, 0, --backend",
    "bench, --size, 3, size"
  })
  void refusesBadFlags(String command, String flag, String value, String cause) {
    stoneley(command, flag, value).refused(cause);
  }
}
