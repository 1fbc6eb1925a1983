package org.stoneley.formats.internal.segy;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.io.AtomicFile;
import org.stoneley.formats.internal.io.RawFloats;

/**
 * A gridded property in an open file, read a column at a time.
 *
 * @param column the values down column {@code i * ny + j}
 */
public record Volume(Shape shape, IntFunction<float[]> column) {
  private static final List<String> NOTES =
      List.of(
          "A GRID WRITTEN BY STONELEY. IEEE FLOAT32, BIG-ENDIAN. ONE TRACE A COLUMN.",
          "INLINE (X): BYTE 189. CROSSLINE (Y): BYTE 193. BOTH COUNT FROM 1.",
          "THE SAMPLE INTERVAL IS NOMINAL: THE CASE FILE GIVES THE SPACING.");

  private static final int NOMINAL_INTERVAL = 1000;

  /** Points along x, y and z. */
  public record Shape(int nx, int ny, int nz) {
    public Shape {
      if (nx < 1 || ny < 1 || nz < 1 || (long) nx * ny > Integer.MAX_VALUE || nz > 1 << 28) {
        throw new BadInputException(
            "The shape [%s, %s, %s] is not a grid. Give three positive counts, with under 2^31 columns of at most 2^28 values."
                .formatted(nx, ny, nz));
      }
    }

    public int columns() {
      return nx * ny;
    }

    public long points() {
      return (long) columns() * nz;
    }

    @Override
    public String toString() {
      return List.of(nx, ny, nz).toString();
    }
  }

  public static Volume of(RawFloats raw, Shape shape) {
    return new Volume(
        shape,
        column -> {
          float[] values = new float[shape.nz()];
          raw.read((long) column * values.length, values, 0, values.length);
          return values;
        });
  }

  /** Places traces by inline and crossline, else by the shape, else as one section along x. */
  public static Volume of(SegyFile file, @Nullable Shape given) {
    int samples = file.sampleCount(0);
    for (int t = 0; t < file.traceCount(); t++) {
      if (file.sampleCount(t) != samples) {
        throw new BadInputException(
            "%s: trace %s differs in length from the first, so the traces make no grid. Use mseed or sac."
                .formatted(file.path(), t + 1));
      }
    }
    Optional<Geometry> grid = file.geometry();
    Shape shape =
        grid.map(g -> new Shape(g.inlines().count(), g.crosslines().count(), samples))
            .orElse(given != null ? given : new Shape(file.traceCount(), 1, samples));
    if ((given != null && !given.equals(shape))
        || shape.columns() != file.traceCount()
        || shape.nz() != samples) {
      throw new BadInputException(
          "%s: its %s traces of %s samples%s do not have the shape %s. Correct the shape, or leave it out."
              .formatted(
                  file.path(),
                  file.traceCount(),
                  samples,
                  grid.isPresent() ? ", numbered as " + shape + "," : "",
                  given));
    }
    return new Volume(
        shape, c -> file.read(grid.map(g -> g.trace(c / shape.ny(), c % shape.ny())).orElse(c)));
  }

  /** Writes little-endian float32 with z fastest, then y. */
  public void writeRaw(Path file) {
    AtomicFile.write(
        file,
        out -> {
          for (int c = 0; c < shape.columns(); c++) {
            RawFloats.write(out, column.apply(c));
          }
        });
  }

  /** Writes a trace a column, numbered by inline and crossline. */
  public void writeSegy(Path file, Dialect dialect) {
    if (shape.nz() > Short.MAX_VALUE) {
      throw new BadInputException(
          "%s: %s cannot hold %s samples in a trace: its limit is 32767. Keep the raw file."
              .formatted(file, dialect.title, shape.nz()));
    }
    AtomicFile.write(
        file,
        out -> {
          dialect.start(out, Dialect.fileHeader(NOTES, 1, shape.nz(), NOMINAL_INTERVAL));
          for (int c = 0; c < shape.columns(); c++) {
            SegyHeader header = dialect.traceHeader();
            header.put32(1, c % shape.ny() + 1); // In the line, then in the file.
            header.put32(5, c + 1);
            header.put16(SegyHeader.SAMPLES, shape.nz());
            header.put16(SegyHeader.INTERVAL, NOMINAL_INTERVAL);
            header.put32(SegyHeader.INLINE, c / shape.ny() + 1);
            header.put32(SegyHeader.CROSSLINE, c % shape.ny() + 1);
            dialect.append(out, header, column.apply(c));
          }
        });
  }

  /** All values with x fastest, then y, as VTK wants them. */
  public float[] xFastest() {
    if (shape.points() > Integer.MAX_VALUE - 8) {
      throw new BadInputException(
          "A grid of shape "
              + shape
              + " is too large to reorder in memory: the limit is 2^31 values. Cut it down.");
    }
    float[] values = new float[(int) shape.points()];
    for (int c = 0; c < shape.columns(); c++) {
      float[] down = column.apply(c);
      for (int k = 0; k < down.length; k++) {
        values[(k * shape.ny() + c % shape.ny()) * shape.nx() + c / shape.ny()] = down[k];
      }
    }
    return values;
  }
}
