package org.stoneley.cli;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.formats.BadInputException;
import org.stoneley.waves.Case;
import org.stoneley.waves.Method;
import org.stoneley.waves.Simulation;
import picocli.CommandLine.Option;

/** The flags that override a case's [solver] table. */
final class SolverFlags {

  @Option(
      names = "--method",
      paramLabel = "NAME",
      description =
          "fd, kspace, sem or dg; several, with commas, are compared. Default: the cheapest for the case.")
  @Nullable String method;

  @Option(
      names = "--tolerance",
      paramLabel = "T",
      description = "The misfit to accept. Default: 0.03.")
  @Nullable Double tolerance;

  @Option(
      names = "--verify",
      negatable = true,
      description =
          "Measures the error, and refines to the tolerance. Default: unless the spacing, order or step is given.")
  @Nullable Boolean verify;

  @Option(
      names = "--refinement",
      paramLabel = "F",
      description = "Starts at F times the planned resolution. Default: 1.")
  @Nullable Double refinement;

  @Option(
      names = "--spacing",
      paramLabel = "H",
      description = "Metres between grid points. Default: from the tolerance.")
  @Nullable Double spacing;

  @Option(
      names = "--order",
      paramLabel = "N",
      description = "The order in space. Default: from the tolerance.")
  @Nullable Integer order;

  @Option(
      names = "--time-step",
      paramLabel = "S",
      description = "Seconds a step. Default: from the tolerance.")
  @Nullable Double timeStep;

  @Option(
      names = "--absorbing-points",
      paramLabel = "N",
      description = "Points across an absorbing layer. Default: from the tolerance.")
  @Nullable Integer absorbingPoints;

  @Option(
      names = "--decomposition",
      paramLabel = "NAME",
      description = "kspace over ranks: global (default) or local Fourier bases.")
  @Nullable String decomposition;

  @Option(
      names = "--overlap",
      paramLabel = "N",
      description = "Points by which local bases overlap. Default: from the tolerance.")
  @Nullable Integer overlap;

  @Option(
      names = "--subdomains",
      paramLabel = "NX,NY,NZ",
      split = "\\s*[,x]\\s*",
      hideParamSyntax = true,
      description = "How kspace cuts its grid. Default: from the ranks.")
  @Nullable List<Integer> subdomains;

  @Option(
      names = "--backend",
      paramLabel = "NAME",
      description = "auto (default), cpu, opencl or cuda.")
  @Nullable String backend;

  @Option(
      names = "--device",
      paramLabel = "N",
      description = "A GPU, by the number that check lists.")
  @Nullable Integer device;

  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "For each rank. Default: they share the processors.")
  @Nullable Integer threads;

  @Option(
      names = "--ranks",
      paramLabel = "N",
      description = "Ranks in this process. Under mpirun, MPI gives them.")
  @Nullable Integer ranks;

  @Option(
      names = "--format",
      paramLabel = "FORMAT",
      split = "\\s*,\\s*",
      splitSynopsisLabel = ",",
      description = "mseed, sac or segy, beside traces.csv.")
  @Nullable List<String> formats;

  @Option(
      names = "--checkpoint-every",
      paramLabel = "STEPS",
      description = "Saves the state this often, or never at 0. Default: by the clock.")
  @Nullable Integer checkpointEvery;

  /** The methods that the flag names, each once. */
  List<Method> methods() {
    return method == null
        ? List.of()
        : Stream.of(method.split(",", -1)).map(Method::named).distinct().toList();
  }

  /** The simulation by the first method that is named. */
  Simulation simulation(Case subject) {
    Simulation run = Simulation.of(subject);
    run = method == null ? run : run.method(methods().getFirst());
    run = tolerance == null ? run : run.tolerance(tolerance);
    run = verify == null ? run : run.verify(verify);
    run = refinement == null ? run : run.refinement(refinement);
    run = spacing == null ? run : run.spacing(spacing);
    run = order == null ? run : run.order(order);
    run = timeStep == null ? run : run.timeStep(timeStep);
    run = absorbingPoints == null ? run : run.absorbingPoints(absorbingPoints);
    run = decomposition == null ? run : run.decomposition(decomposition);
    run = overlap == null ? run : run.overlap(overlap);
    if (subdomains != null) {
      if (subdomains.size() != 3) {
        throw new BadInputException("Give --subdomains three counts, such as 2,2,1.");
      }
      run = run.subdomains(subdomains.get(0), subdomains.get(1), subdomains.get(2));
    }
    run = backend == null ? run : run.backend(backend);
    run = device == null ? run : run.device(device);
    run = threads == null ? run : run.threads(threads);
    run = ranks == null ? run : run.ranks(ranks);
    run = formats == null ? run : run.formats(formats);
    run = checkpointEvery == null ? run : run.checkpointEvery(checkpointEvery);
    return run;
  }
}
