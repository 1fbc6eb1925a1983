package org.stoneley.cli;

import java.io.PrintWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.internal.Targets;
import org.stoneley.formats.BadInputException;
import org.stoneley.plot.Plot;
import org.stoneley.waves.Misfit;
import org.stoneley.waves.Seismograms;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The command {@code stoneley compare}, which gives the misfit between two sets of seismograms. */
@Command(
    name = "compare",
    description = "Prints |A - B| / |B| for each receiver, and plots A over B.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class CompareCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Parameters(index = "0", paramLabel = "A", description = "A run's directory or a file of traces.")
  Path first;

  @Parameters(index = "1", paramLabel = "B", description = "The reference, of either kind.")
  Path second;

  @Option(
      names = {"--plot", "--out"},
      paramLabel = "PNG",
      description = "The overlay. Default: compare.png, or the first free compare-N.png.")
  @Nullable Path plot;

  @Option(names = "--no-plot", description = "Prints the misfits only.")
  boolean noPlot;

  @Option(
      names = "--limit",
      paramLabel = "T",
      description = "Exits with status 1 if a misfit is larger.")
  @Nullable Double limit;

  @Option(names = "--force", description = "Replaces an earlier plot.")
  boolean force;

  @Override
  public Integer call() {
    PrintWriter err = spec.commandLine().getErr();
    if (limit != null && !(limit >= 0)) {
      throw new BadInputException("--limit is " + limit + ". Give a misfit of 0 or more.");
    }
    Path picture = noPlot ? null : picture();
    Seismograms traces = Seismograms.read(first);
    Seismograms reference = Seismograms.read(second);
    Misfit misfit = misfit(traces, reference);
    Map<String, String> rows = new LinkedHashMap<>();
    misfit.byReceiver().forEach((name, value) -> rows.put(name, Show.digits(value, 3)));
    Show.facts(spec.commandLine().getOut(), rows);
    spec.commandLine().getOut().println("worst misfit: " + Show.digits(misfit.worst(), 3));
    if (picture != null
        && Plot.overlay(traces, first.toString(), reference, second.toString())
            .trySave(picture, new ConsoleListener(err))) {
      err.println("The overlay is in " + picture);
    }
    if (limit != null && !(misfit.worst() <= limit)) {
      err.println("error: the worst misfit is over the limit of " + Show.digits(limit, 6) + ".");
      return Main.FAILED;
    }
    return Main.DONE;
  }

  private Misfit misfit(Seismograms traces, Seismograms reference) {
    try {
      return Misfit.of(traces, reference);
    } catch (BadInputException e) {
      throw new BadInputException(first + " against " + second + ": " + e.getMessage(), e);
    }
  }

  private Path picture() {
    if (plot != null) {
      Targets.requirePicture(plot, force);
      return plot;
    }
    Path free = Path.of("compare.png");
    for (int n = 2; !force && Files.exists(free); n++) {
      free = Path.of("compare-" + n + ".png");
    }
    return free;
  }
}
