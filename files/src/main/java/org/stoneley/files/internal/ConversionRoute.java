package org.stoneley.files.internal;

import java.nio.file.Path;
import java.util.List;
import org.stoneley.base.Listener;
import org.stoneley.base.internal.Draft;
import org.stoneley.base.internal.Targets;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.javaseis.JavaSeisReader;
import org.stoneley.formats.internal.tracefile.TraceFormat;
import org.stoneley.parallel.Communicator;
import org.stoneley.parallel.Ranks;
import org.stoneley.signal.DataSet;
import org.stoneley.signal.Destination;

/** Chooses the way from one file to another, by their names and the first one's content. */
public record ConversionRoute(Path in, Path out, ConversionOptions options) {
  public static final String ENDINGS =
      "Traces go to .csv, .mseed, .sac, .segy, .su, .js or .png, grids to .f32, .segy, .su or .vti, Earth models to .nc or .geotess, and bulletins to .csv.";

  public Converted run() {
    Draft.recover(in);
    EarthConversion earth = new EarthConversion(options);
    boolean ofEarth = earth.takes(in, Targets.extension(out));
    boolean javaSeis = JavaSeisReader.isNamed(in) || JavaSeisReader.isNamed(out);
    if (javaSeis
        && isDataSet(in)
        && isDataSet(out)
        && options.shape == null
        && options.spacing == null) {
      copy(in);
      return Converted.PLAINLY;
    }
    if (options.encoding != null && !JavaSeisReader.isNamed(out)) {
      throw new BadInputException("Only a .js data set has an encoding. Leave `encoding` out.");
    }
    if (Ranks.underMpi()) {
      throw new BadInputException(
          "Only a conversion between JavaSeis and SEG-Y runs on ranks. Run this one without mpirun.");
    }
    if (ofEarth) {
      Targets.requireFree(List.of(out), List.of(in), options.force);
      earth.run(in, out);
      return Converted.PLAINLY;
    }
    return javaSeis ? throughSegy() : new FileConverter(in, out, options).run();
  }

  private static boolean isDataSet(Path path) {
    return JavaSeisReader.isNamed(path)
        || TraceFormat.byExtension(path).flatMap(TraceFormat::dialect).isPresent();
  }

  private void copy(Path from) {
    Destination plain = Destination.of(out).force(options.force).listener(options.listener);
    Destination to = options.encoding == null ? plain : plain.encoding(options.encoding);
    Ranks.run(
        options.ranks,
        ranks -> {
          try (DataSet data = DataSet.open(ranks, from)) {
            data.copy(to);
          }
        });
  }

  /** JavaSeis meets the other formats through a SEG-Y file that lasts for the conversion. */
  private Converted throughSegy() {
    if (!JavaSeisReader.isNamed(out)) {
      Targets.requireFree(out, options.force);
    }
    try (Draft scratch = Draft.scratch(out)) {
      Path between = scratch.path().resolve("traces.segy");
      if (JavaSeisReader.isNamed(out)) {
        Converted converted = new FileConverter(in, between, options).run();
        copy(between);
        return converted;
      }
      try (DataSet data = DataSet.open(Communicator.alone(), in)) {
        data.copy(Destination.of(between).listener(Listener.SILENT));
      }
      return new FileConverter(between, out, options).run();
    }
  }
}
