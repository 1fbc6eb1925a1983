package org.stoneley.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.stoneley.formats.BadInputException;
import org.stoneley.waves.Case;
import org.stoneley.waves.Method;
import org.stoneley.waves.Plan;
import org.stoneley.waves.RunFailedException;
import org.stoneley.waves.Seismograms;
import org.stoneley.waves.Simulation;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "simulate",
    description = "Computes the seismograms of a case. Flags override its [solver] table.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class SimulateCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Parameters(paramLabel = "CASE", description = "The case file.")
  Path caseFile;

  @Option(names = "--out", paramLabel = "DIR", description = "Where the results go.")
  @Nullable Path out;

  @Option(
      names = "--method",
      paramLabel = "NAME",
      description = "fd. Default: one that can run the case.")
  Optional<String> method;

  @Option(
      names = "--tolerance",
      paramLabel = "T",
      description = "The misfit to accept. Default: 0.03.")
  Optional<Double> tolerance;

  @Option(
      names = "--spacing",
      paramLabel = "H",
      description = "Metres between grid points. Default: from the tolerance.")
  Optional<Double> spacing;

  @Option(
      names = "--order",
      paramLabel = "N",
      description = "The order in space. Default: from the tolerance.")
  Optional<Integer> order;

  @Option(
      names = "--time-step",
      paramLabel = "S",
      description = "Seconds a step. Default: from the tolerance.")
  Optional<Double> timeStep;

  @Option(
      names = "--absorbing-points",
      paramLabel = "N",
      description = "Points across an absorbing layer. Default: from the tolerance.")
  Optional<Integer> absorbingPoints;

  @Option(
      names = "--backend",
      paramLabel = "NAME",
      description = "auto (default), cpu, opencl or cuda.")
  Optional<String> backend;

  @Option(
      names = "--device",
      paramLabel = "N",
      description = "A GPU, by the number that check lists.")
  Optional<Integer> device;

  @Option(
      names = "--threads",
      paramLabel = "N",
      description = "For each rank. Default: they share the processors.")
  Optional<Integer> threads;

  @Option(
      names = "--ranks",
      paramLabel = "N",
      description = "Ranks in this process. Under mpirun, MPI gives them.")
  Optional<Integer> ranks;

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
      description = "Saves the state this often.")
  Optional<Integer> checkpointEvery;

  @Option(names = "--resume", description = "Goes on from the checkpoint in DIR.")
  boolean resume;

  @Option(names = "--dry-run", description = "Prints the plan, and writes nothing.")
  boolean dryRun;

  @Option(names = "--force", description = "Replaces earlier results in DIR.")
  boolean force;

  @Override
  public Integer call() {
    PrintWriter err = spec.commandLine().getErr();
    if (dryRun) {
      Plan plan = configured().plan();
      Show.facts(spec.commandLine().getOut(), PlanFacts.of(plan));
      plan.warnings().forEach(warning -> err.println("warning: " + warning));
      return Main.DONE;
    }
    if (out == null) {
      throw new BadInputException("Say where the results go with --out DIR, or give --dry-run.");
    }
    try (RunReport report = new RunReport(out, err)) {
      try {
        Seismograms traces =
            configured().output(out).force(force).resume(resume).listener(report).run();
        if (Main.speaks()) {
          report.ended(traces);
        }
      } catch (RunFailedException e) {
        // Rank 0 gives the status, once it has drawn what there is.
        if (Main.speaks()) {
          report.failed(e.traces());
          throw e;
        }
      }
    }
    return Main.DONE;
  }

  private Simulation configured() {
    Simulation run = Simulation.of(Case.read(caseFile));
    run = method.map(Method::named).map(run::method).orElse(run);
    run = tolerance.map(run::tolerance).orElse(run);
    run = spacing.map(run::spacing).orElse(run);
    run = order.map(run::order).orElse(run);
    run = timeStep.map(run::timeStep).orElse(run);
    run = absorbingPoints.map(run::absorbingPoints).orElse(run);
    run = backend.map(run::backend).orElse(run);
    run = device.map(run::device).orElse(run);
    run = threads.map(run::threads).orElse(run);
    run = ranks.map(run::ranks).orElse(run);
    run = checkpointEvery.map(run::checkpointEvery).orElse(run);
    return formats == null ? run : run.formats(formats);
  }
}
