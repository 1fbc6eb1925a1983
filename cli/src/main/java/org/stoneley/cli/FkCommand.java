package org.stoneley.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.stoneley.signal.DataSet;
import org.stoneley.signal.FanFilter;
import org.stoneley.signal.GridAxis;
import org.stoneley.signal.internal.sets.Regularity;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(name = "fk", description = "Passes or removes a fan of apparent velocities, in 3D.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class FkCommand implements Callable<Integer> {
  /** Nothing slower than water is a reflection. */
  private static final double WATER = 1500;

  /** A limit under this was probably meant in km/s. */
  private static final double IMPLAUSIBLE = 20;

  @Spec CommandSpec spec;

  @Parameters(index = "0", paramLabel = "IN", description = "JavaSeis, SEG-Y or Seismic Unix.")
  Path in;

  @Parameters(index = "1", paramLabel = "OUT", description = "Ends in .js, .segy, .sgy or .su.")
  Path out;

  @Option(
      names = "--min-velocity",
      paramLabel = "V",
      description = "The fan's slowest, in m/s. Default: 1500, or 0 with --max-velocity.")
  Optional<Double> slowest;

  @Option(
      names = "--max-velocity",
      paramLabel = "V",
      description = "Its fastest. Default: no limit.")
  Optional<Double> fastest;

  @Option(
      names = "--taper",
      paramLabel = "F",
      description = "The fraction of a limit over which the gain moves, each way. Default: 0.15.")
  Optional<Double> taper;

  @Option(names = "--reject", description = "Removes the fan, and keeps the rest.")
  boolean reject;

  @Option(
      names = "--spacing",
      paramLabel = "DX[,DY]",
      split = ",",
      hideParamSyntax = true,
      description = "Metres between traces and between frames. DX alone filters each frame in 2D.")
  double @Nullable [] spacing;

  @Mixin DataSetFlags output;
  @Mixin RankFlags ranks;

  @Override
  public Integer call() {
    PrintWriter err = spec.commandLine().getErr();
    double low = slowest.orElse(fastest.isPresent() ? 0 : WATER);
    FanFilter plain =
        FanFilter.between(low, fastest.orElse(Double.POSITIVE_INFINITY)).reject(reject);
    FanFilter tapered = taper.map(plain::taper).orElse(plain);
    FanFilter filter = spacing == null ? tapered : tapered.spacing(spacing);
    List<String> warnings = new ArrayList<>();
    output.write(
        in,
        out,
        err,
        ranks,
        (all, to) -> {
          try (DataSet data = DataSet.open(all, in)) {
            filter.run(data, to);
            if (all.rank() == 0) {
              warnings.addAll(doubts(data.axes()));
            }
          }
        });
    warnings.forEach(warning -> err.println("warning: " + warning));
    if ((low > 0 && low < IMPLAUSIBLE) || fastest.orElse(IMPLAUSIBLE) < IMPLAUSIBLE) {
      err.println("warning: velocities are in m/s. If these are in km/s, multiply them by 1000.");
    }
    err.println(
        "%s apparent velocities from %s m/s %s."
            .formatted(
                reject ? "Removed" : "Kept",
                Show.digits(low, 6),
                fastest.map(v -> "to " + Show.digits(v, 6) + " m/s").orElse("up")));
    return Main.DONE;
  }

  private List<String> doubts(List<GridAxis> axes) {
    List<String> doubts = new ArrayList<>();
    int given = spacing == null ? 0 : spacing.length;
    for (GridAxis axis : axes.subList(1, given == 1 ? 2 : 3)) {
      if (axis.length() > 1 && Regularity.isCounted(axis.name())) {
        doubts.add(
            "no header gives places along %s, so the stored order was taken as evenly spaced. If it is not, sort by the headers that give them."
                .formatted(axis.name()));
      }
    }
    if (given == 2 && axes.get(2).length() == 1) {
      doubts.add(
          "DY was not used, as a volume has one frame. If the set is 3D, sort it by the headers that hold its lines.");
    }
    return doubts;
  }
}
