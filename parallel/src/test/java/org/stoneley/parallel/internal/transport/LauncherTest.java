package org.stoneley.parallel.internal.transport;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Environments as Slurm 22.05 sets them, and as srun(1) describes them. */
class LauncherTest {
  private static final String STEP =
      "SLURM_NTASKS=7 SLURM_STEP_NUM_TASKS=7 SLURM_STEP_TASKS_PER_NODE=2(x3),1 SLURM_PROCID=0 SLURM_NODEID=0 ";

  @TempDir Path proc;

  private Optional<Launcher> of(String assignments, int available) {
    Map<String, String> variables = new HashMap<>();
    for (String assignment : assignments.split(" +", 0)) {
      String[] sides = assignment.split("=", 2);
      variables.put(sides[0], sides[1]);
    }
    return Launcher.of(variables, proc, available);
  }

  private Launcher of(String assignments) {
    return of(assignments, 64).orElseThrow();
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "2(x3),1|0|2",
        "2(x3),1|2|2",
        "2(x3),1|3|1",
        "7|0|7",
        "4,3|1|3",
        "1,128(x10),16,4(x2)|10|128",
        "1,128(x10),16,4(x2)|11|16",
        "1,128(x10),16,4(x2)|13|4"
      })
  void srunGivesTheRanksOnEachHost(String list, int node, int expected) {
    for (String mpi : new String[] {"PMIX_RANK=5", "PMI_RANK=5 PMI_SIZE=7"}) {
      Launcher launcher =
          of(
              STEP
                  + "SLURM_PROCID=5 SLURM_STEP_TASKS_PER_NODE=%s SLURM_NODEID=%s %s"
                      .formatted(list, node, mpi));
      assertThat(new int[] {launcher.rank(), launcher.size(), launcher.onHost()})
          .containsExactly(5, 7, expected);
    }
  }

  @ParameterizedTest
  @CsvSource({"16, 32, 16", "128, 32, 16", "32, 32, 16", "1, 4, 1", "8, 1, 1"})
  void aTaskHasItsShareOfTheStepsProcessorsBoundOrNot(int available, int onNode, int expected) {
    assertThat(of(STEP + "SLURM_CPUS_ON_NODE=" + onNode, available).orElseThrow().processors())
        .isEqualTo(expected);
  }

  @Test
  void srunWithoutMpiOffersNoLibrary() {
    assertThat(of(STEP).libraries()).isEmpty();
    assertThat(of(STEP + "STONELEY_MPI_LIBRARY=").libraries()).isEmpty();
    assertThat(of(STEP + "STONELEY_MPI_LIBRARY=mine.so").libraries()).containsExactly("mine.so");
    assertThat(of(STEP + "I_MPI_PMI_LIBRARY=libpmi2.so").libraries()).contains("libmpi.so.12");
    assertThat(of(STEP + "PMIX_RANK=0").libraries()).startsWith("libmpi.so.40");
    assertThat(of(STEP + "STONELEY_MPI=off", 1)).isEmpty();
  }

  @Test
  void aBatchScriptOrAStepOfOneTaskIsAlone() {
    assertThat(of("SLURM_NTASKS=8 SLURM_TASKS_PER_NODE=4(x2) SLURM_PROCID=0 SLURM_NODEID=0", 1))
        .isEmpty();
    assertThat(of(STEP + "SLURM_STEP_NUM_TASKS=1 SLURM_STEP_TASKS_PER_NODE=1 PMIX_RANK=0", 1))
        .isEmpty();
  }

  @ParameterizedTest
  @CsvSource({
    "/bin/bash, /dev/pts/3, true",
    "bash -i -l, /dev/pts/3, true",
    "/bin/sh /var/spool/slurmd/job00008/slurm_script, pipe:[5], true",
    "/bin/bash, pipe:[5], false",
    "/bin/bash each.sh, pipe:[5], false",
    "/bin/bash each.sh, /dev/pts/3, false",
    "java -cp lib Main simulate, /dev/pts/3, false"
  })
  void onlyAShellOnATerminalOrABatchScriptIsAloneInAStep(
      String command, String input, boolean alone) throws IOException {
    Path task = Files.createDirectories(proc.resolve("77/fd")).getParent();
    Files.writeString(task.resolve("cmdline"), command.replace(' ', '\0') + '\0');
    Files.createSymbolicLink(task.resolve("fd/0"), Path.of(input));
    String inside = STEP + "SLURM_TASK_PID=77 SLURM_PTY_PORT=4000 ";
    for (String mpi : new String[] {"", "PMIX_RANK=0", "PMI_RANK=0 PMI_SIZE=7"}) {
      assertThat(of(inside + mpi, 1).isEmpty()).as(mpi).isEqualTo(alone);
    }
    assertThat(of(inside + "PMI_RANK=0 PMI_SIZE=7 MPI_LOCALNRANKS=7").onHost()).isEqualTo(7);
  }

  @Test
  void anMpirunInsideAJobComesBeforeTheStepOfItsDaemons() {
    Launcher open =
        of(STEP + "OMPI_COMM_WORLD_RANK=9 OMPI_COMM_WORLD_SIZE=28 OMPI_COMM_WORLD_LOCAL_SIZE=4");
    assertThat(open).isEqualTo(new Launcher(9, 28, 4, 16, MpiLibraries.OPEN_MPI));
    assertThat(of(STEP + "PMI_RANK=9 PMI_SIZE=28 MPI_LOCALNRANKS=4 CRAY_MPICH_DIR=/cray"))
        .isEqualTo(new Launcher(9, 28, 4, 16, MpiLibraries.MPICH));
    assertThat(of(STEP + "OMPI_COMM_WORLD_RANK=0 OMPI_COMM_WORLD_SIZE=1", 1)).isEmpty();
  }

  @Test
  void craysLibraryIsFoundByItsModuleOrItsName() {
    assertThat(of(STEP + "CRAY_MPICH_DIR=/cray").libraries()).startsWith("/cray/lib/libmpich.so");
    assertThat(of(STEP + "PALS_APID=4.0").libraries()).startsWith("libmpi_cray.so.12");
    Launcher pals = of("PMI_RANK=3 PMI_SIZE=8 PMI_LOCAL_SIZE=4");
    assertThat(pals.onHost()).isEqualTo(4);
    assertThat(pals.libraries()).contains("libmpi_cray.so.12", "libmpi_gnu_123.so.12");
  }
}
