package org.stoneley.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.stoneley.files.Conversion;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.ParameterException;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/**
 * The command {@code stoneley convert}, which rewrites a file in another format, or joins several.
 */
@Command(
    name = "convert",
    description =
        "Converts traces, a grid, an Earth model or a bulletin to the format that OUT's extension names.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class ConvertCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Parameters(
      arity = "1..*",
      paramLabel = "IN... OUT",
      hideParamSyntax = true,
      description = {
        "IN is a run's directory, a file of traces, a grid, an Earth model or a bulletin. Several SEG-Y, Seismic Unix, JavaSeis or SEG-2 files are joined, in the order given.",
        "OUT is the last name. " + Conversion.ENDINGS
      })
  List<Path> paths;

  @Option(
      names = "--stack",
      description = "Averages the field records that have the same source, receivers and delay.")
  boolean stack;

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
    if (paths.size() < 2) {
      throw new ParameterException(spec.commandLine(), "Missing required parameter: 'OUT'");
    }
    Conversion plain = Conversion.of(paths.subList(0, paths.size() - 1), paths.getLast());
    Conversion conversion = earth.applyTo(plain).stack(stack).force(output.force);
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
