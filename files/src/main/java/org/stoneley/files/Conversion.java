package org.stoneley.files;

import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.function.Consumer;
import org.stoneley.base.Listener;
import org.stoneley.files.internal.ConversionOptions;
import org.stoneley.files.internal.ConversionRoute;
import org.stoneley.files.internal.Converted;
import org.stoneley.formats.BadInputException;

/**
 * Converts traces, a grid, an Earth model or a bulletin to the format that the new name's extension
 * gives. It is immutable: each setter returns a new one, and {@link #run} refuses those that do not
 * apply to the two files.
 *
 * <pre>{@code
 * Conversion.of(Path.of("run"), Path.of("traces.mseed")).run();
 * Conversion.of(Path.of("vp.f32"), Path.of("vp.vti")).shape(500, 1, 174).spacing(20, 20, 20).run();
 * Conversion.of(Path.of("inversion"), Path.of("model.nc")).region(37, 39, 14, 16).run();
 * Conversion.of(List.of(Path.of("6.dat"), Path.of("7.dat")), Path.of("line.sgy")).run();
 * }</pre>
 */
public final class Conversion {
  /** The extensions that each kind of file can go to, as a sentence. */
  public static final String ENDINGS = ConversionRoute.ENDINGS;

  /** What a conversion had to decide. */
  public static final class Result {
    private final Converted converted;

    private Result(Converted converted) {
      this.converted = converted;
    }

    /** The code that each receiver got, if its name does not fit the new format. */
    public Map<String, String> codes() {
      return Collections.unmodifiableMap(converted.codes());
    }

    /** The name of the format that those codes are for, such as miniSEED. */
    public String codesFormat() {
      return converted.format();
    }

    /** The counts along x, y and z, if a grid was converted. */
    public List<Integer> shape() {
      return converted.shape();
    }
  }

  private final List<Path> inputs;
  private final Path out;
  private final ConversionOptions options;

  private Conversion(List<Path> inputs, Path out, ConversionOptions options) {
    this.inputs = inputs;
    this.out = out;
    this.options = options;
  }

  /** From a file, a run's or an inversion's directory, or a standard Earth model's name. */
  public static Conversion of(Path in, Path out) {
    return of(List.of(in), out);
  }

  /**
   * Joins SEG-Y, Seismic Unix, JavaSeis and SEG-2 files, in the order given. They must have one
   * length and sample interval. A shot whose field record number an earlier file has used gets a
   * new one, with a warning. One file alone may be of any kind.
   */
  public static Conversion of(List<Path> inputs, Path out) {
    if (inputs.isEmpty()) {
      throw new BadInputException("There is nothing to convert. Name one or more files.");
    }
    return new Conversion(List.copyOf(inputs), out, new ConversionOptions());
  }

  /** Whether field records with the same source, receivers and delay become one: their mean. */
  public Conversion stack(boolean stack) {
    return with(copy -> copy.stack = stack);
  }

  /** A grid's three counts, along x, y and z. A raw file needs them. */
  public Conversion shape(int... counts) {
    return with(copy -> copy.shape = counts.clone());
  }

  /** The three spacings of a grid in a .vti or .su file. The default is 1 m. */
  public Conversion spacing(double... metres) {
    return with(copy -> copy.spacing = metres.clone());
  }

  /**
   * {@code float} or {@code int16}, for a .js data set. By default the samples stay as they are.
   */
  public Conversion encoding(String name) {
    return with(copy -> copy.encoding = name);
  }

  /**
   * The part of a model that a .nc file gets: south, north, west and east. The default is the
   * globe.
   */
  public Conversion region(double... degrees) {
    return with(copy -> copy.region = degrees.clone());
  }

  /** The spacing of a .nc file, or the longest edges of a .geotess file. */
  public Conversion step(double degrees) {
    return with(copy -> copy.step = degrees);
  }

  /** The depths of a .nc file. By default they go all through the crust and the mantle. */
  public Conversion depths(double... km) {
    return with(copy -> copy.depths = km.clone());
  }

  /** Lays CRUST1.0, from this folder, on a model. */
  public Conversion crust(Path folder) {
    return with(copy -> copy.crust = folder);
  }

  /** Whether a model is laid on a sphere, and not on WGS84. */
  public Conversion spherical(boolean spherical) {
    return with(copy -> copy.spherical = spherical);
  }

  /** Coordinates for a bulletin's stations. */
  public Conversion stations(Path list) {
    return with(copy -> copy.stations = list);
  }

  /**
   * The ranks that join data sets, or copy one to or from JavaSeis. Under an MPI launcher, MPI
   * gives them.
   */
  public Conversion ranks(int ranks) {
    return with(copy -> copy.ranks = OptionalInt.of(ranks));
  }

  /** Whether an earlier file may be replaced, once the new one is whole. */
  public Conversion force(boolean force) {
    return with(copy -> copy.force = force);
  }

  /** Who hears of progress and warnings. By default warnings go to {@link Listener#LOG}. */
  public Conversion listener(Listener listener) {
    return with(copy -> copy.listener = listener);
  }

  /**
   * Writes the new file.
   *
   * @throws BadInputException if the input, the name or a setting is refused
   * @throws UncheckedIOException if the file cannot be written, or a picture cannot be drawn
   */
  public Result run() {
    return new Result(new ConversionRoute(inputs, out, options).run());
  }

  private Conversion with(Consumer<ConversionOptions> change) {
    return new Conversion(inputs, out, options.with(change));
  }
}
