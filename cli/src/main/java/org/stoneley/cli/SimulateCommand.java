package org.stoneley.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.internal.ResultFolder;
import org.stoneley.formats.BadInputException;
import org.stoneley.waves.Case;
import org.stoneley.waves.InaccurateRunException;
import org.stoneley.waves.Method;
import org.stoneley.waves.Plan;
import org.stoneley.waves.RunFailedException;
import org.stoneley.waves.Seismograms;
import org.stoneley.waves.Simulation;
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
    List<Method> methods = solver.methods();
    if (eachSource && methods.size() > 1) {
      throw new BadInputException("--each-source takes one method. Compare methods on one shot.");
    }
    Case subject = Case.read(caseFile);
    if (dryRun) {
      showPlans(subject, methods);
      return Main.DONE;
    }
    if (out == null) {
      throw new BadInputException("Say where the results go with --out DIR, or give --dry-run.");
    }
    if (eachSource) {
      return new SurveyRunner(subject.eachSource(), solver, out, force, resume, err).run(mode);
    }
    try {
      if (methods.size() > 1) {
        compare(solver.simulation(subject), methods, out, subject.inputs());
      } else {
        run(solver.simulation(subject), out);
      }
    } catch (RunFailedException e) {
      // Rank 0 gives the status.
      if (Main.speaks()) {
        throw e;
      }
    }
    return Main.DONE;
  }

  private void showPlans(Case subject, List<Method> methods) {
    PrintWriter text = spec.commandLine().getOut();
    if (eachSource) {
      text.println("The first of " + subject.eachSource().size() + " shots:");
    }
    Simulation simulation =
        solver.simulation(eachSource ? subject.eachSource().getFirst() : subject);
    List<Plan> plans = methods.isEmpty() ? List.of(simulation.plan()) : plans(simulation, methods);
    for (int i = 0; i < plans.size(); i++) {
      if (i > 0) {
        text.println();
      }
      Show.facts(text, PlanFacts.of(plans.get(i)));
      plans
          .get(i)
          .warnings()
          .forEach(warning -> spec.commandLine().getErr().println("warning: " + warning));
    }
  }

  private static List<Plan> plans(Simulation simulation, List<Method> methods) {
    return methods.stream().map(method -> simulation.method(method).plan()).toList();
  }

  private Seismograms run(Simulation simulation, Path directory) {
    try (RunReport report = new RunReport(directory, spec.commandLine().getErr())) {
      try {
        Seismograms traces =
            simulation.output(directory).force(force).resume(resume).listener(report).run();
        if (Main.speaks()) {
          report.ended(traces);
        }
        return traces;
      } catch (RunFailedException e) {
        if (Main.speaks()) {
          report.failed(e.traces());
        }
        throw e;
      }
    }
  }

  /** Runs each method into its own folder. All that can refuse one comes before the first runs. */
  private void compare(
      Simulation simulation, List<Method> methods, Path directory, List<Path> inputs) {
    double tolerance = plans(simulation, methods).getFirst().tolerance();
    if (!Main.speaks()) {
      runEach(simulation, methods, directory, tolerance);
      return;
    }
    List<String> summaries = List.of(Agreement.TABLE, Agreement.PLOT);
    List<String> names = Stream.of(Method.values()).map(Method::toString).toList();
    RunGroup group = new RunGroup(directory, names::contains, summaries);
    Map<Path, Simulation> members = new LinkedHashMap<>();
    methods.forEach(
        method -> members.put(directory.resolve(method.toString()), simulation.method(method)));
    group.requireUsable(List.copyOf(members.keySet()), force, resume, inputs);
    try (ResultFolder claim = group.claim(force && !(resume && group.isBegunBy(members)))) {
      boolean done = false;
      try {
        runEach(simulation, methods, directory, tolerance);
        done = true;
      } finally {
        (done ? group.settle(claim, true) : group.whereEarlier())
            .ifPresent(spec.commandLine().getErr()::println);
      }
    }
  }

  private void runEach(
      Simulation simulation, List<Method> methods, Path directory, double tolerance) {
    PrintWriter err = spec.commandLine().getErr();
    SequencedMap<String, Seismograms> runs = new LinkedHashMap<>();
    InaccurateRunException missed = null;
    for (Method method : methods) {
      String name = method.toString();
      try {
        runs.put(name, run(simulation.method(method), directory.resolve(name)));
      } catch (InaccurateRunException e) {
        // Its traces are whole, and how far the others differ from them is still of use.
        runs.put(name, e.traces());
        if (missed != null) {
          err.println("error: " + missed.getMessage());
        }
        missed = e;
      }
    }
    if (Main.speaks()) {
      Agreement agreement = new Agreement(runs);
      agreement.write(directory, new PlotSaver(warning -> err.println("warning: " + warning)));
      agreement.print(spec.commandLine().getOut());
      if (!(agreement.worst() <= 2 * tolerance)) {
        err.println(
            "warning: two methods differ by more than twice the tolerance, so one at least misses it. Run them with a smaller --tolerance.");
      }
    }
    if (missed != null) {
      throw missed;
    }
  }
}
