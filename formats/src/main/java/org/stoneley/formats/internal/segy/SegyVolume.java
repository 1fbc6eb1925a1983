package org.stoneley.formats.internal.segy;

import java.nio.file.Path;
import java.util.List;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.internal.AtomicFile;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.io.RawFloats;
import org.stoneley.formats.internal.trace.TracePosition;

/**
 * One property of a gridded model, such as vp, in an open SEG-Y, Seismic Unix or raw file. It is
 * read a vertical column at a time.
 *
 * @param column the values down column {@code i * ny + j}
 */
public record SegyVolume(Shape shape, IntFunction<float[]> column) {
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

    int columns() {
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

  public static SegyVolume of(RawFloats raw, Shape shape) {
    return new SegyVolume(
        shape,
        column -> {
          float[] values = new float[shape.nz()];
          raw.read((long) column * values.length, values, 0, values.length);
          return values;
        });
  }

  /** Places traces by inline (x) and crossline (y), or else by the shape. */
  public static SegyVolume of(SegyFile file, @Nullable Shape shape) {
    Path path = file.path();
    Shape section = section(file);
    if (shape != null && (shape.columns() != section.nx() || shape.nz() != section.nz())) {
      throw new BadInputException(
          "%s has %s traces of %s samples, which is not the shape %s. The file may be truncated; nx times ny counts its traces."
              .formatted(path, section.nx(), section.nz(), shape));
    }
    SegyGeometry lines = file.geometry().orElse(null);
    if (lines == null) {
      if (shape == null) {
        throw new BadInputException(
            "%s: its inline and crossline numbers (bytes 189 and 193) fill no grid. If the file is whole, place its traces with shape = [nx, ny, nz]; a 2D section is %s."
                .formatted(path, section));
      }
      return new SegyVolume(shape, column -> column(file, column));
    }
    int nx = lines.inlines().count();
    int ny = lines.crosslines().count();
    // One line is a 2D section along x, whichever number counts it, unless a shape folds it.
    boolean oneLine = nx == 1 || ny == 1;
    if (!oneLine && shape != null && shape.nx() != nx) {
      throw new BadInputException(
          "%s has %s inlines (x) and %s crosslines (y), but the shape is %s. Make them agree."
              .formatted(path, nx, ny, shape));
    }
    return new SegyVolume(
        shape != null ? shape : oneLine ? section : new Shape(nx, ny, section.nz()),
        column -> column(file, lines.trace(column / ny, column % ny)));
  }

  /** The shape of all the traces side by side along x. */
  public static Shape section(SegyFile file) {
    return new Shape(file.traceCount(), 1, file.sampleCount(0));
  }

  private static float[] column(SegyFile file, int trace) {
    if (file.sampleCount(trace) != file.sampleCount(0)) {
      throw new BadInputException(
          "%s: trace %s has %s samples, and the first has %s. Give every trace one length."
              .formatted(file.path(), trace + 1, file.sampleCount(trace), file.sampleCount(0)));
    }
    return file.read(trace);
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

  /** Writes a trace a column, numbered by inline and crossline, with points a unit apart. */
  public void writeSegy(Path file, Dialect dialect) {
    writeSegy(file, dialect, new TracePosition(1, 1, 1));
  }

  /** The same with a spacing, which only Seismic Unix has a place for. */
  public void writeSegy(Path file, Dialect dialect, TracePosition spacing) {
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
            if (dialect == Dialect.SU) {
              SuFields.putSpacing(header, spacing.z(), shape.ny() > 1 ? spacing.y() : spacing.x());
            }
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
