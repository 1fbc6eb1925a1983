package org.stoneley.parallel.internal.transport;

import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;

/**
 * What a launcher of several processes told this one through its environment.
 *
 * @param onHost how many of the ranks share this machine
 * @param processors this rank's share of those that the job has here
 * @param libraries the names of the MPI libraries that go with that launcher, likeliest first, or
 *     none if it offers no MPI
 */
public record Launcher(int rank, int size, int onHost, int processors, List<String> libraries) {
  /** The variable that, set to {@code off}, makes a process ignore its launcher. */
  public static final String SWITCH = "STONELEY_MPI";

  private static final Optional<Launcher> OWN =
      of(System.getenv(), Path.of("/proc"), Runtime.getRuntime().availableProcessors());

  /** Empty if this process is not one of several ranks of MPI, or if STONELEY_MPI is off. */
  public static Optional<Launcher> ofThisProcess() {
    return OWN.filter(launcher -> !launcher.libraries.isEmpty());
  }

  /** Why this process must not run a job: it is one of several that no MPI joins. */
  public static Optional<String> refusal() {
    return OWN.filter(launcher -> launcher.libraries.isEmpty())
        .map(launcher ->
            "srun started %s tasks without MPI, so each would do all the work alone. To share it, use mpirun, or srun with --mpi=pmix or --mpi=pmi2. For one task, give srun -n 1. If each task has work of its own, set STONELEY_MPI=off."
                .formatted(launcher.size));
  }

  /** How many of a world's ranks share this machine's cores and memory. */
  public static int sharingHost(int size) {
    return Math.min(size, ofThisProcess().map(Launcher::onHost).orElse(size));
  }

  /** The processors for each rank of a world of this size. */
  public static int processorsEach(int size) {
    return ofThisProcess()
        .filter(launcher -> launcher.size == size)
        .map(Launcher::processors)
        .orElse(Math.max(1, Runtime.getRuntime().availableProcessors() / sharingHost(size)));
  }

  /**
   * Waits before reporting a failure. Bad input fails on all ranks, and the first to report it ends
   * the rest, so the user reads it once.
   */
  public void awaitTurn() {
    pause(Duration.ofMillis(500L * (Integer.SIZE - Integer.numberOfLeadingZeros(rank))));
  }

  static void pause(Duration time) {
    long end = System.nanoTime() + time.toNanos();
    while (end - System.nanoTime() > 0) {
      LockSupport.parkNanos(end - System.nanoTime());
    }
  }

  /**
   * An mpirun comes before Slurm, through which it may have started its own daemons.
   *
   * @param proc where Linux describes processes
   * @param available the processors that this process may use
   */
  static Optional<Launcher> of(Map<String, String> variables, Path proc, int available) {
    if ("off".equals(variables.get(SWITCH))) {
      return Optional.empty();
    }
    Environment told = new Environment(variables, available);
    List<String> scheduler = MpiLibraries.ofScheduler(variables);
    Optional<Launcher> pmi =
        variables.containsKey("MPI_LOCALNRANKS")
            ? told.read("PMI_RANK", "PMI_SIZE", "MPI_LOCALNRANKS", MpiLibraries.MPICH)
            : told.read("PMI_RANK", "PMI_SIZE", "PMI_LOCAL_SIZE", scheduler);
    Optional<Launcher> srun =
        SlurmStep.of(variables)
            .filter(_ -> !variables.containsKey("MPI_LOCALNRANKS"))
            .filter(step -> pmi.stream().allMatch(other -> other.size == step.tasks()))
            .map(step -> told.ofStep(step, proc, scheduler));
    return told.read(
            "OMPI_COMM_WORLD_RANK",
            "OMPI_COMM_WORLD_SIZE",
            "OMPI_COMM_WORLD_LOCAL_SIZE",
            MpiLibraries.OPEN_MPI)
        .or(() -> srun)
        .or(() -> pmi)
        .filter(launcher -> launcher.size > 1);
  }

  private record Environment(Map<String, String> variables, int available) {
    Optional<Launcher> read(String rank, String size, String onHost, List<String> libraries) {
      if (!variables.containsKey(rank) || !variables.containsKey(size)) {
        return Optional.empty();
      }
      int here = number(onHost, 1);
      return Optional.of(launcher(number(rank, 0), number(size, 1), here, available, libraries));
    }

    /** srun binds a task to its own processors as a rule, and those are not shared again. */
    Launcher ofStep(SlurmStep step, Path proc, List<String> libraries) {
      boolean alone =
          step.task() == 0
              && SlurmStep.runsAlone(proc.resolve(String.valueOf(number("SLURM_TASK_PID", 0))));
      int processors = number("SLURM_CPUS_ON_NODE", available);
      return launcher(step.task(), alone ? 1 : step.tasks(), step.onHost(), processors, libraries);
    }

    private Launcher launcher(int rank, int size, int onHost, int shared, List<String> libraries) {
      String chosen = variables.getOrDefault("STONELEY_MPI_LIBRARY", "");
      return new Launcher(
          rank,
          size,
          onHost,
          Math.clamp(shared / onHost, 1, available),
          chosen.isEmpty() ? libraries : List.of(chosen));
    }

    private int number(String name, int absent) {
      String value = variables.get(name);
      return value == null ? absent : Integer.parseInt(value);
    }
  }
}
