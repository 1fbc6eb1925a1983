package org.stoneley.files.internal;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.stoneley.base.Listener;
import org.stoneley.base.internal.Draft;
import org.stoneley.base.internal.Folders;
import org.stoneley.base.internal.Targets;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.io.KnownFormat;
import org.stoneley.formats.internal.javaseis.JavaSeisReader;
import org.stoneley.formats.internal.tracefile.TraceFormat;
import org.stoneley.parallel.Communicator;
import org.stoneley.parallel.Ranks;
import org.stoneley.signal.DataSet;
import org.stoneley.signal.Destination;

/**
 * Chooses which converter takes one file to another, by their names and the first one's content.
 */
public record ConversionRoute(List<Path> inputs, Path out, ConversionOptions options) {
  public static final String ENDINGS =
      "Traces go to .csv, .mseed, .sac, .segy, .su, .js or .png, grids to .f32, .segy, .su or .vti, Earth models to .nc or .geotess, and bulletins to .csv.";

  public Converted run() {
    inputs.forEach(Draft::recover);
    Path in = inputs.getFirst();
    boolean combined = inputs.size() > 1 || options.stack;
    boolean ofGrid = options.shape != null || options.spacing != null;
    if (combined && (ofGrid || !(isDataSet(out) || FileConverter.takesTraces(out)))) {
      throw new BadInputException(
          out
              + ": files are joined or stacked only as traces, with no `shape` or `spacing`. They go to .segy, .su, .js, .csv, .mseed, .sac or .png.");
    }
    EarthConversion earth = new EarthConversion(options);
    boolean ofEarth = earth.takes(in, Targets.extension(out)) && !combined;
    boolean javaSeis = JavaSeisReader.isNamed(in) || JavaSeisReader.isNamed(out);
    if (isDataSet(out) && !ofGrid && (combined || isSeg2(in) || (javaSeis && isDataSet(in)))) {
      copy(inputs);
      return Converted.PLAINLY;
    }
    if (options.encoding != null && !JavaSeisReader.isNamed(out)) {
      throw new BadInputException("Only a .js data set has an encoding. Leave `encoding` out.");
    }
    if (Ranks.underMpi()) {
      throw new BadInputException(
          "Only a conversion between data sets, with JavaSeis, SEG-2 or several inputs, runs on ranks. Run this one without mpirun.");
    }
    if (ofEarth) {
      Targets.requireFree(List.of(out), List.of(in), options.force);
      earth.run(in, out);
      return Converted.PLAINLY;
    }
    return javaSeis || combined ? throughSegy() : new FileConverter(in, out, options).run();
  }

  private static boolean isDataSet(Path path) {
    return JavaSeisReader.isNamed(path)
        || TraceFormat.byExtension(path).flatMap(TraceFormat::dialect).isPresent();
  }

  private static boolean isSeg2(Path file) {
    return (KnownFormat.SEG_2.fits(file)
            || TraceFormat.byExtension(file).equals(Optional.of(TraceFormat.SEG2)))
        && TraceFormat.of(file) == TraceFormat.SEG2;
  }

  private DataSet open(Communicator ranks, List<Path> from) {
    return options.stack ? DataSet.stack(ranks, from) : DataSet.join(ranks, from);
  }

  private void copy(List<Path> from) {
    Destination plain = Destination.of(out).force(options.force).listener(options.listener);
    Destination to = options.encoding == null ? plain : plain.encoding(options.encoding);
    Ranks.run(
        options.ranks,
        ranks -> {
          try (DataSet data = open(ranks, from)) {
            data.copy(to);
          }
        });
  }

  /**
   * JavaSeis and joined files meet the other formats through a SEG-Y file that lasts for the
   * conversion.
   */
  private Converted throughSegy() {
    if (!JavaSeisReader.isNamed(out)) {
      inputs.stream().filter(Files::exists).forEach(in -> Folders.requireApart(in, out));
      Targets.requireFree(out, options.force);
    }
    try (Draft scratch = Draft.scratch(out)) {
      Path between = scratch.path().resolve("traces.segy");
      if (JavaSeisReader.isNamed(out)) {
        Converted converted = new FileConverter(inputs.getFirst(), between, options).run();
        copy(List.of(between));
        return converted;
      }
      try (DataSet data = open(Communicator.alone(), inputs)) {
        data.copy(Destination.of(between).listener(Listener.SILENT));
      }
      return new FileConverter(between, out, options).run();
    }
  }
}
