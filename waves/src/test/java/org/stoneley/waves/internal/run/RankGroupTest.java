package org.stoneley.waves.internal.run;

import static org.assertj.core.api.Assertions.assertThat;

import java.lang.reflect.Proxy;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.backends.Backends;
import org.stoneley.parallel.Ranks;
import org.stoneley.propagation.internal.fd.FiniteDifferences;
import org.stoneley.propagation.internal.method.Accuracy;
import org.stoneley.propagation.internal.method.Scheme;
import org.stoneley.propagation.internal.run.RankGroup;
import org.stoneley.waves.internal.input.Cases;

class RankGroupTest {
  @ParameterizedTest
  @ValueSource(ints = {1, 2})
  void aGpuMustHoldAllTheRanksThatUseIt(int gpus) {
    Scheme scheme = FiniteDifferences.plan(Cases.parse(Cases.SEABED).problem(), Accuracy.of(0.03));
    Ranks.run(
        4,
        ranks -> {
          try (Backend gpu = gpu(ranks.rank() % gpus);
              RankGroup group = new RankGroup(ranks, scheme, gpu)) {
            assertThat((double) group.bytesHere() / group.bytes())
                .isBetween(0.8 / gpus, 1.2 / gpus);
          }
        });
  }

  private static Backend gpu(int number) {
    Backend host = Backends.open("interpreter", 1);
    return (Backend)
        Proxy.newProxyInstance(
            Backend.class.getClassLoader(),
            new Class<?>[] {Backend.class},
            (_, method, arguments) ->
                switch (method.getName()) {
                  case "isGpu" -> true;
                  case "description" -> "device " + number;
                  default -> method.invoke(host, arguments);
                });
  }
}
