package org.stoneley.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.stoneley.parallel.Mpi;
import org.stoneley.parallel.Ranks;

/** Processes with the variables that Slurm gives to a task, or to a batch script. */
class UnderSrunTest {
  private static final String BATCH = "SLURM_NTASKS=4 SLURM_PROCID=0 SLURM_NODEID=0";
  private static final String TASK =
      BATCH + " SLURM_STEP_NUM_TASKS=4 SLURM_STEP_TASKS_PER_NODE=2(x2)";

  @TempDir Path dir;

  /** A user's own program. */
  public static final class Program {
    private Program() {}

    public static void main(String[] args) {
      Ranks.run(1, _ -> System.out.println("worked alone"));
    }
  }

  private static Mpi.Launch with(String variables, Class<?> main, Object... args)
      throws IOException, InterruptedException {
    return Mpi.launch(
        Stream.of(List.of("env"), List.of(variables.split(" ", -1)), Mpi.java(main, args))
            .flatMap(List::stream)
            .toList());
  }

  private Mpi.Launch convert(String variables) throws IOException, InterruptedException {
    Path in = Files.writeString(dir.resolve("in.csv"), "time,R.p\n0,1\n0.1,2\n0.2,3\n");
    return with(variables, Main.class, "convert", in, dir.resolve("out.mseed"));
  }

  @Test
  void tasksThatNoMpiJoinsAreRefusedBeforeTheyWrite() throws Exception {
    Mpi.Launch launch = convert(TASK + " SLURM_PROCID=3");
    assertThat(launch.status()).as(launch.output()).isEqualTo(2);
    assertThat(launch.output()).contains("srun started 4 tasks without MPI", "--mpi=pmix");
    assertThat(dir.resolve("out.mseed")).doesNotExist();
    assertThat(with(TASK, Program.class).output())
        .contains("srun started 4 tasks without MPI")
        .doesNotContain("worked alone");
  }

  @Test
  void aLoneCommandInABatchScriptRuns() throws Exception {
    Mpi.Launch launch = convert(BATCH);
    assertThat(launch.status()).as(launch.output()).isZero();
    assertThat(dir.resolve("out.mseed")).isNotEmptyFile();
  }

  @ParameterizedTest
  @CsvSource({
    "simulate a.toml --out o, true",
    "simulate a.toml --each-source --out o, true",
    "kwave -i a.h5 -o b.h5, true",
    "traveltime a.csv --model ak135 --out o, true",
    "invert a.csv --model ak135 --out o, true",
    "locate a.csv --model ak135 --out o, true",
    "detect --template a --out o b, true",
    "convert a b, true",
    "sort a b --by cdp, true",
    "fk a b, true",
    "example loh1, true",
    "pool submit a.jar, true",
    "compare a b, true",
    "compare a b --no-plot, false",
    "info a --out a.png, true",
    "info a, false",
    "simulate --help, false",
    "--version, false",
    "check, false",
    "pool host, false"
  })
  void eachCommandThatWritesIsKnown(String command, boolean writes) {
    assertThat(LaunchRules.writes(Main.commandLine().parseArgs(command.split(" ", -1))))
        .isEqualTo(writes);
  }
}
