package org.stoneley.parallel;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class MpiTest {
  @ParameterizedTest
  @CsvSource({"OPEN_MPI, 3", "MPICH, 2"})
  void theSuiteHolds(Mpi mpi, int usual) throws Exception {
    int ranks = Integer.getInteger("ranks", usual);
    Mpi.Launch launch = mpi.run(ranks, Suite.class, "all", Integer.getInteger("seeds", 10));
    assertThat(launch.status()).as(launch.output()).isZero();
    assertThat(launch.output().lines().filter(line -> line.startsWith("passed on rank")))
        .hasSize(ranks);
  }

  @ParameterizedTest
  @CsvSource({
    "OPEN_MPI, throw, the disk of rank 1 is full",
    "MPICH, throw, the disk of rank 1 is full",
    "OPEN_MPI, leave, ''"
  })
  void oneRankEndsAll(Mpi mpi, String how, String message) throws Exception {
    Mpi.Launch launch = mpi.run(2, Suite.class, how);
    assertThat(launch.status()).isNotZero();
    assertThat(launch.output()).contains(message);
  }
}
