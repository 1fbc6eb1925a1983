package org.stoneley.cli;

import java.nio.file.Path;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.stoneley.files.Conversion;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

@Command(
    name = "convert",
    description =
        "Converts traces, a grid, an Earth model or a bulletin to the format that OUT's extension names.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class ConvertCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Parameters(
      index = "0",
      paramLabel = "IN",
      description = "A run's directory, a file of traces, a grid, an Earth model or a bulletin.")
  Path in;

  @Parameters(index = "1", paramLabel = "OUT", description = Conversion.ENDINGS)
  Path out;

  @Option(
      names = "--shape",
      paramLabel = "NX,NY,NZ",
      split = ",",
      hideParamSyntax = true,
      description = "A grid's counts. A raw file needs them.")
  int @Nullable [] shape;

  @Option(
      names = "--spacing",
      paramLabel = "DX,DY,DZ",
      split = ",",
      hideParamSyntax = true,
      description = "Metres between the points of a grid in .vti or .su. Default: 1,1,1.")
  double @Nullable [] spacing;

  @Mixin DataSetFlags output;
  @Mixin RankFlags ranks;
  @Mixin EarthFlags earth;

  @Override
  public Integer call() {
    Conversion conversion = earth.applyTo(Conversion.of(in, out)).force(output.force);
    conversion = shape == null ? conversion : conversion.shape(shape);
    conversion = spacing == null ? conversion : conversion.spacing(spacing);
    conversion = output.encoding == null ? conversion : conversion.encoding(output.encoding);
    conversion = ranks.count == null ? conversion : conversion.ranks(ranks.count);
    try (PaceReport report = new PaceReport(spec.commandLine().getErr())) {
      Conversion.Result result = conversion.listener(report).run();
      if (!result.codes().isEmpty()) {
        report.notice("These names do not fit " + result.codesFormat() + ", and get codes:");
        Show.facts(spec.commandLine().getOut(), result.codes());
      }
    }
    return Main.DONE;
  }
}
