package org.stoneley.parallel.internal.transport;

import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.LockSupport;
import java.util.stream.Stream;

/**
 * What an MPI launcher told this process through its environment.
 *
 * @param onHost how many of the ranks share this machine
 * @param libraries the names of the MPI libraries that go with that launcher, likeliest first
 */
public record Launcher(int rank, int size, int onHost, List<String> libraries) {
  private static final List<String> OPEN_MPI =
      List.of("libmpi.so.40", "libmpi.40.dylib", "libmpi.so", "libmpi.dylib");
  private static final List<String> MPICH =
      List.of("libmpich.so.12", "libmpi.so.12", "libmpi.12.dylib", "libmpi.so", "libmpi.dylib");

  /** Empty if this process is not one of several ranks, or if STONELEY_MPI is off. */
  public static Optional<Launcher> ofThisProcess() {
    return of(System.getenv());
  }

  /** How many of a world's ranks share this machine's cores and memory. */
  public static int sharingHost(int size) {
    return Math.min(size, ofThisProcess().map(Launcher::onHost).orElse(size));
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

  private static Optional<Launcher> of(Map<String, String> environment) {
    if ("off".equals(environment.get("STONELEY_MPI"))) {
      return Optional.empty();
    }
    return Stream.of(
            read(environment, "OMPI_COMM_WORLD_RANK", "OMPI_COMM_WORLD_SIZE", OPEN_MPI),
            read(environment, "PMI_RANK", "PMI_SIZE", MPICH),
            read(environment, "PMIX_RANK", "SLURM_STEP_NUM_TASKS", OPEN_MPI))
        .flatMap(Optional::stream)
        .findFirst()
        .filter(launcher -> launcher.size > 1);
  }

  private static Optional<Launcher> read(
      Map<String, String> environment, String rank, String size, List<String> libraries) {
    String own = environment.get(rank);
    String all = environment.get(size);
    String chosen = environment.get("STONELEY_MPI_LIBRARY");
    return own == null || all == null
        ? Optional.empty()
        : Optional.of(
            new Launcher(
                Integer.parseInt(own),
                Integer.parseInt(all),
                Integer.parseInt(
                    environment.getOrDefault(
                        "OMPI_COMM_WORLD_LOCAL_SIZE",
                        environment.getOrDefault("MPI_LOCALNRANKS", "1"))),
                chosen == null ? libraries : List.of(chosen)));
  }
}
