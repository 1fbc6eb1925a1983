package org.stoneley.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Listener;
import org.stoneley.formats.BadInputException;
import org.stoneley.parallel.Ranks;
import org.stoneley.parallel.task.Tasks;
import org.stoneley.plot.RunPlots;
import org.stoneley.waves.Agreement;
import org.stoneley.waves.Case;
import org.stoneley.waves.Method;
import org.stoneley.waves.MethodComparison;
import org.stoneley.waves.Plan;
import org.stoneley.waves.RunFailedException;
import org.stoneley.waves.Simulation;
import org.stoneley.waves.Survey;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The command {@code stoneley simulate}, which computes the seismograms of a case. */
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

  @Option(
      names = "--resume",
      description = "Goes on from the checkpoint, or the finished shots, in DIR.")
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
    Case subject = Case.read(caseFile);
    boolean shots = eachSource || subject.isSurvey();
    if (!shots && (mode.mode != null || mode.application.areGiven())) {
      throw new BadInputException(
          "--mode and the flags of a pool need a [survey] or --each-source. To spread one run, use --ranks or mpirun.");
    }
    List<Method> methods = solver.methods();
    if (shots && methods.size() > 1) {
      throw new BadInputException(
          (eachSource ? "--each-source" : "A survey")
              + " takes one method. Compare methods on one shot.");
    }
    if (dryRun) {
      showPlans(solver.simulation(subject), shots, methods);
      return Main.DONE;
    }
    if (out == null) {
      throw new BadInputException("Say where the results go with --out DIR, or give --dry-run.");
    }
    Simulation simulation = solver.simulation(subject).output(out).force(force).resume(resume);
    if (shots) {
      return run(survey(simulation), out);
    }
    try {
      if (methods.size() > 1) {
        return compare(simulation, methods, out);
      }
      try (RunReport report = new RunReport(out, err)) {
        var _ = simulation.listener(new RunPlots().into(out, report)).run();
      }
    } catch (RunFailedException e) {
      // Rank 0 gives the status.
      if (Ranks.isFirstProcess()) {
        throw e;
      }
    }
    return Main.DONE;
  }

  private void showPlans(Simulation simulation, boolean shots, List<Method> methods) {
    PrintWriter text = spec.commandLine().getOut();
    if (eachSource) {
      text.println("The first of " + Survey.of(simulation).shots() + " shots:");
    }
    List<Plan> plans =
        methods.size() > 1
            ? MethodComparison.of(simulation, methods).plans()
            : List.of(shots ? survey(simulation).plan() : simulation.plan());
    for (int i = 0; i < plans.size(); i++) {
      if (i > 0) {
        text.println();
      }
      Show.facts(text, plans.get(i).describe());
      plans.get(i).warnings().forEach(new ConsoleListener(spec.commandLine().getErr())::warning);
    }
  }

  private Survey survey(Simulation simulation) {
    return Survey.of(simulation)
        .eachSource(eachSource)
        .concurrent(mode.checked().equals("concurrent"))
        .illustrator(new RunPlots());
  }

  private int run(Survey unheard, Path directory) {
    if (eachSource && Ranks.underMpi()) {
      throw new BadInputException(
          "--each-source does not run under mpirun. To use many machines, give --mode distributed.");
    }
    PrintWriter err = spec.commandLine().getErr();
    Listener console = eachSource ? ConsoleListener.withoutProgress(err) : new SurveyReport(err);
    Survey survey = unheard.listener(console);
    Survey.Result result;
    try (Tasks pool = mode.open(1)) {
      result = mode.checked().equals("distributed") ? survey.runOn(pool) : survey.run();
    }
    if (!Ranks.isFirstProcess()) {
      return Main.DONE;
    }
    int shots = survey.shots();
    if (!result.failures().isEmpty()) {
      console.failure(
          "%s of %s shots failed or missed the tolerance."
              .formatted(result.failures().size(), shots));
      return Main.FAILED;
    }
    console.notice("All " + shots + " shots are done. Results are in " + directory);
    return Main.DONE;
  }

  private int compare(Simulation simulation, List<Method> methods, Path directory) {
    PrintWriter err = spec.commandLine().getErr();
    Listener console = new ConsoleListener(err);
    List<RunReport> reports = new ArrayList<>();
    Agreement agreement;
    try {
      agreement =
          MethodComparison.of(simulation, methods)
              .illustrator(new RunPlots())
              .listener(console)
              .listeners(method -> {
                reports.add(new RunReport(directory.resolve(method.toString()), err));
                return reports.getLast();
              })
              .run();
    } finally {
      reports.forEach(RunReport::close);
    }
    if (!Ranks.isFirstProcess()) {
      return Main.DONE;
    }
    PrintWriter text = spec.commandLine().getOut();
    Show.facts(text, agreement.describe());
    text.println("worst misfit: " + Show.digits(agreement.worst(), 3));
    agreement.inaccurate().values().forEach(console::failure);
    return agreement.inaccurate().isEmpty() ? Main.DONE : Main.FAILED;
  }
}
