package org.stoneley.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.stoneley.formats.BadInputException;
import org.stoneley.waves.Case;
import org.stoneley.waves.Plan;
import org.stoneley.waves.RunFailedException;
import org.stoneley.waves.Seismograms;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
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

  @Mixin SolverFlags solver;

  @Option(names = "--resume", description = "Goes on from the checkpoint in DIR.")
  boolean resume;

  @Option(names = "--dry-run", description = "Prints the plan, and writes nothing.")
  boolean dryRun;

  @Option(names = "--force", description = "Replaces earlier results in DIR.")
  boolean force;

  @Option(
      names = "--each-source",
      description = "Runs each source alone, as a task, into DIR/source-001 and so on.")
  boolean eachSource;

  @Mixin ModeFlags mode;

  @Override
  public Integer call() {
    PrintWriter err = spec.commandLine().getErr();
    if (!eachSource && (mode.mode != null || mode.application.areGiven())) {
      throw new BadInputException(
          "--mode and the flags of a pool need --each-source. To spread one run, use --ranks or mpirun.");
    }
    Case subject = Case.read(caseFile);
    if (dryRun) {
      if (eachSource) {
        spec.commandLine()
            .getOut()
            .println("The first of " + subject.eachSource().size() + " shots:");
      }
      Plan plan = solver.simulation(eachSource ? subject.eachSource().getFirst() : subject).plan();
      Show.facts(spec.commandLine().getOut(), PlanFacts.of(plan));
      plan.warnings().forEach(warning -> err.println("warning: " + warning));
      return Main.DONE;
    }
    if (out == null) {
      throw new BadInputException("Say where the results go with --out DIR, or give --dry-run.");
    }
    if (eachSource) {
      return new Survey(subject.eachSource(), solver, out, force, resume, err).run(mode);
    }
    try (RunReport report = new RunReport(out, err)) {
      try {
        Seismograms traces =
            solver
                .simulation(subject)
                .output(out)
                .force(force)
                .resume(resume)
                .listener(report)
                .run();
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
}
