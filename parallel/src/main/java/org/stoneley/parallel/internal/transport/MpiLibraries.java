package org.stoneley.parallel.internal.transport;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The names of the MPI libraries that can join a launcher's processes, likeliest first. */
final class MpiLibraries {
  static final List<String> OPEN_MPI =
      List.of("libmpi.so.40", "libmpi.40.dylib", "libmpi.so", "libmpi.dylib");
  static final List<String> MPICH =
      List.of("libmpich.so.12", "libmpi.so.12", "libmpi.12.dylib", "libmpi.so", "libmpi.dylib");

  /** Cray MPICH has MPICH's binary interface, and a library named for each compiler. */
  private static final List<String> CRAY =
      Stream.of("cray", "gnu", "gnu_123", "gnu_91", "nvidia", "intel")
          .map(compiler -> "libmpi_" + compiler + ".so.12")
          .toList();

  private MpiLibraries() {}

  /** For srun, or another launcher that belongs to no one library. Empty if it offers no MPI. */
  static List<String> ofScheduler(Map<String, String> variables) {
    // The cray-mpich module leaves its folder off LD_LIBRARY_PATH.
    String module = variables.getOrDefault("CRAY_MPICH_DIR", "");
    List<String> cray =
        module.isEmpty()
            ? CRAY
            : inTurn(List.of(module + "/lib/libmpich.so", module + "/lib/libmpi.so"), CRAY);
    // Slurm 22.05's --mpi=cray_shasta sets PALS_APID, and no PMI_RANK.
    List<String> first = !module.isEmpty() || variables.containsKey("PALS_APID") ? cray : List.of();
    if (variables.containsKey("PMIX_RANK")) {
      return inTurn(first, inTurn(OPEN_MPI, MPICH));
    }
    // Intel MPI reaches srun through the library that this variable names.
    if (variables.containsKey("PMI_RANK") || variables.containsKey("I_MPI_PMI_LIBRARY")) {
      return inTurn(first, inTurn(MPICH, CRAY));
    }
    return first.isEmpty() ? first : inTurn(first, MPICH);
  }

  private static List<String> inTurn(List<String> first, List<String> then) {
    return Stream.concat(first.stream(), then.stream()).distinct().toList();
  }
}
