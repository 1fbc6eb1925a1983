package org.stoneley.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.internal.Draft;
import org.stoneley.base.internal.Targets;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.javaseis.JavaSeisReader;
import org.stoneley.formats.internal.tracefile.TraceFormat;
import org.stoneley.parallel.Communicator;
import org.stoneley.parallel.Ranks;
import org.stoneley.signal.DataSet;
import org.stoneley.signal.Destination;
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

  @Parameters(index = "1", paramLabel = "OUT", description = FileConverter.ENDINGS)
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
  @Mixin EarthConversion earth;

  @Override
  public Integer call() {
    Draft.recover(in);
    boolean ofEarth = earth.takes(in, Targets.extension(out));
    boolean sets = isDataSet(in) && isDataSet(out) && shape == null && spacing == null;
    if (sets && (JavaSeisReader.isNamed(in) || JavaSeisReader.isNamed(out))) {
      copy(in, out, ranks);
      return Main.DONE;
    }
    if (output.encoding != null && !JavaSeisReader.isNamed(out)) {
      throw new BadInputException("Only a .js data set has an encoding. Leave --encoding out.");
    }
    if (Ranks.underMpi()) {
      throw new BadInputException(
          "Only a conversion between JavaSeis and SEG-Y runs on ranks. Run this one without mpirun.");
    }
    if (ofEarth) {
      Targets.requireFree(List.of(out), List.of(in), output.force);
      earth.run(in, out, new ConsoleListener(spec.commandLine().getErr()));
      return Main.DONE;
    }
    return JavaSeisReader.isNamed(in) || JavaSeisReader.isNamed(out)
        ? throughSegy()
        : convert(in, out);
  }

  private static boolean isDataSet(Path path) {
    return JavaSeisReader.isNamed(path)
        || TraceFormat.byExtension(path).flatMap(TraceFormat::dialect).isPresent();
  }

  private void copy(Path from, Path to, RankFlags flags) {
    output.write(
        from,
        to,
        spec.commandLine().getErr(),
        flags,
        (all, destination) -> {
          try (DataSet data = DataSet.open(all, from)) {
            data.copy(destination);
          }
        });
  }

  /** JavaSeis meets the other formats through a SEG-Y file that lasts for the command. */
  private int throughSegy() {
    if (!JavaSeisReader.isNamed(out)) {
      Targets.requireFree(out, output.force);
    }
    Draft scratch = Draft.scratch(out);
    Path between = scratch.path().resolve("traces.segy");
    try {
      if (JavaSeisReader.isNamed(out)) {
        int status = convert(in, between);
        copy(between, out, ranks);
        return status;
      }
      try (DataSet data = DataSet.open(Communicator.alone(), in)) {
        data.copy(Destination.of(between));
      }
      return convert(between, out);
    } finally {
      scratch.close();
    }
  }

  private int convert(Path in, Path out) {
    return new FileConverter(in, out, shape, spacing, spec.commandLine()).run(output.force);
  }
}
