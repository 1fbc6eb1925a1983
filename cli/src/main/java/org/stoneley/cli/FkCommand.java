package org.stoneley.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.stoneley.signal.DataSet;
import org.stoneley.signal.FanFilter;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The command {@code stoneley fk}: a 3D f-k fan filter on a seismic data set. */
@Command(name = "fk", description = "Passes or removes a fan of apparent velocities, in 3D.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class FkCommand implements Callable<Integer> {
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
    double low = slowest.orElse(fastest.isPresent() ? 0 : FanFilter.WATER);
    FanFilter plain =
        FanFilter.between(low, fastest.orElse(Double.POSITIVE_INFINITY)).reject(reject);
    FanFilter tapered = taper.map(plain::taper).orElse(plain);
    FanFilter filter = spacing == null ? tapered : tapered.spacing(spacing);
    output.write(
        out,
        err,
        ranks,
        (all, to) -> {
          try (DataSet data = DataSet.open(all, in)) {
            filter.run(data, to);
          }
        });
    err.println(
        "%s apparent velocities from %s m/s %s."
            .formatted(
                reject ? "Removed" : "Kept",
                Show.digits(low, 6),
                fastest.map(v -> "to " + Show.digits(v, 6) + " m/s").orElse("up")));
    return Main.DONE;
  }
}
