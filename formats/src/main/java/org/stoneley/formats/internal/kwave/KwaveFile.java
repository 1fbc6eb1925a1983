package org.stoneley.formats.internal.kwave;

import static org.stoneley.base.internal.Numbers.number;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.DoublePredicate;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.hdf5.Hdf5Array;
import org.stoneley.formats.internal.hdf5.Hdf5Input;

/**
 * Reads and checks an HDF5 input or checkpoint file in the format of k-Wave, the acoustics toolbox,
 * for {@code stoneley kwave}. Every error message names the HDF5 dataset at fault. Shapes are given
 * here as the format's documentation gives them, x first, which is the reverse of HDF5's order.
 */
public final class KwaveFile implements AutoCloseable {
  /** The longest list of points: a double for each must fit an array. */
  private static final long LONGEST_LIST = 1 << 28;

  private final Path path;
  private final Hdf5Input file;

  public KwaveFile(Path path) {
    this.path = path;
    file = new Hdf5Input(path);
  }

  public Optional<String> attribute(String name) {
    return file.attribute(name);
  }

  /** The minor version of an input file, which is 1 or 2. */
  public int inputVersion() {
    String type = header("file_type");
    if (!type.equals("input")) {
      throw refusal(
          "its file_type is '%s', not 'input'. Give the file that k-Wave saved to disk."
              .formatted(type));
    }
    String version = header("major_version") + "." + header("minor_version");
    if (!List.of("1.1", "1.2").contains(version)) {
      throw refusal("its file version is %s. Only 1.1 and 1.2 are supported.".formatted(version));
    }
    return version.equals("1.1") ? 1 : 2;
  }

  private String header(String name) {
    return attribute(name)
        .orElseThrow(() ->
            refusal(
                "the attribute %s is missing. Give an input file that k-Wave saved to disk."
                    .formatted(name)));
  }

  /** Whether an HDF5 file has the header of k-Wave's files. */
  public static boolean isKwave(Path path) {
    try (KwaveFile file = new KwaveFile(path)) {
      return file.attribute("file_type").isPresent() && file.attribute("major_version").isPresent();
    }
  }

  /** The root's datasets and groups. */
  public List<String> names() {
    return file.names();
  }

  public boolean has(String name) {
    return file.array(name).isPresent();
  }

  /** A dataset of numbers on three axes. */
  public Hdf5Array array(String name) {
    Hdf5Array array =
        file.array(name)
            .orElseThrow(() ->
                refusal("the dataset %s is missing. Save the file again with it.".formatted(name)));
    if (!array.holdsNumbers()) {
      throw refusal(
          "the dataset %s holds no numbers. Write it as float32 or uint64.".formatted(name));
    }
    if (array.lengths().length > 3) {
      throw misshapen(name, "three axes");
    }
    return array;
  }

  /** A dataset that is not complex. */
  public Hdf5Array real(String name) {
    Hdf5Array array = array(name);
    if (!array.attribute("domain_type").orElse("real").equals("real")) {
      throw refusal("the domain_type of the dataset %s must be 'real'.".formatted(name));
    }
    return array;
  }

  public static boolean hasShape(Hdf5Array array, long nx, long ny, long nz) {
    return Arrays.equals(array.lengths(), new long[] {nz, ny, nx});
  }

  /** A single number that passes a test. */
  public double scalar(String name, DoublePredicate sound, String expected) {
    Hdf5Array array = real(name);
    if (!hasShape(array, 1, 1, 1)) {
      throw misshapen(name, "(1, 1, 1)");
    }
    double value = array.readAll()[0];
    if (!Double.isFinite(value) || !sound.test(value)) {
      throw refusal("%s is %s, and must be %s.".formatted(name, number(value), expected));
    }
    return value;
  }

  public double positive(String name) {
    return scalar(name, value -> value > 0, "above 0");
  }

  public int integer(String name, int least, int most) {
    return (int)
        scalar(
            name,
            v -> v == Math.rint(v) && v >= least && v <= most,
            "a whole number from %s to %s".formatted(least, most));
  }

  /** The values of a dataset that is longer than 1 along at most one axis. */
  public double[] list(String name) {
    Hdf5Array array = real(name);
    long[] sorted = LongStream.of(array.lengths()).sorted().toArray();
    if (sorted[0] != 1 || sorted[1] != 1 || sorted[2] > LONGEST_LIST) {
      throw misshapen(name, "(N, 1, 1), with N from 1 to " + LONGEST_LIST);
    }
    return array.readAll();
  }

  /** A list of indices that count from 1, as indices that count from 0. */
  public long[] indices(String name, long count, String of) {
    double[] values = list(name);
    for (int i = 0; i < values.length; i++) {
      if (!(values[i] >= 1 && values[i] <= count && values[i] == Math.rint(values[i]))) {
        throw refusal(
            "entry %s of %s is %s, and must be from 1 to %s, %s."
                .formatted(i + 1, name, number(values[i]), count, of));
      }
    }
    return DoubleStream.of(values).mapToLong(value -> (long) value - 1).toArray();
  }

  public BadInputException misshapen(String name, String expected) {
    List<Long> lengths =
        LongStream.of(file.array(name).orElseThrow().lengths()).boxed().toList().reversed();
    return refusal(
        "the dataset %s has the shape %s, and must have %s. Shapes are given x first; h5py lists them in reverse."
            .formatted(
                name,
                lengths.stream().map(String::valueOf).collect(Collectors.joining(", ", "(", ")")),
                expected));
  }

  public NotFiniteException notFinite(String name, double value, String place) {
    return new NotFiniteException(
        "%s: %s is %s at %s. Correct it, and run again.".formatted(path, name, value, place));
  }

  public BadInputException refusal(String cause) {
    return new BadInputException(path + ": " + cause);
  }

  @Override
  public void close() {
    file.close();
  }
}
