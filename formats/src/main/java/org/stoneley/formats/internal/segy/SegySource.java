package org.stoneley.formats.internal.segy;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.dataset.BinGrid;
import org.stoneley.formats.internal.dataset.Dimension;
import org.stoneley.formats.internal.dataset.Encoding;
import org.stoneley.formats.internal.dataset.Framework;
import org.stoneley.formats.internal.dataset.HeaderField;
import org.stoneley.formats.internal.dataset.Parset;
import org.stoneley.formats.internal.dataset.Schema;
import org.stoneley.formats.internal.dataset.TraceSource;

/**
 * SEG-Y or Seismic Unix as a data set. Every field of a trace's header becomes a named one, with
 * its scalar applied, and the file's header goes among the custom properties.
 */
public final class SegySource implements TraceSource {
  private static final int FITTED_BINS = 500;

  private final SegyFile file;
  private final Schema schema;

  /** Takes over the file. */
  public SegySource(SegyFile file) {
    this.file = file;
    try {
      schema = describe();
    } catch (RuntimeException e) {
      file.close();
      throw e;
    }
  }

  private Schema describe() {
    int samples = file.sampleCount(0);
    for (int t = 0; t < file.traceCount(); t++) {
      if (file.sampleCount(t) != samples || samples < 1 || samples > Schema.LONGEST) {
        throw new BadInputException(
            "%s: trace %s has %s samples and trace 1 has %s. A data set needs traces of one length, from 1 to %s."
                .formatted(path(), t + 1, file.sampleCount(t), samples, Schema.LONGEST));
      }
    }
    SegyHeader first = file.header(0);
    double start = file.delay(first);
    double interval = Math.rint(file.interval(first) * 1e12) / 1e9;
    Schema made =
        SegySchema.of(
            Dimension.of("TIME", samples, 0, 1).in("milliseconds", start, interval), Set.of());
    SegyHeader head = SegyCopy.fileHeader(file);
    file.head().ifPresent(old -> head.put(1, old.fields().bytes(1, SegyHeader.TEXT_BYTES)));
    Parset custom =
        SegySchema.keeping(
            BinGrid.withUnit(made.custom(), file.inFeet()), head, file.extendedText());
    return made.with("UNKNOWN", binGrid().map(grid -> grid.addedTo(custom)).orElse(custom));
  }

  /**
   * Evenly spaced traces could all fall on one crossline, so these are drawn, with a fixed seed.
   */
  private Optional<BinGrid> binGrid() {
    int count = file.traceCount();
    IntStream drawn =
        count <= FITTED_BINS
            ? IntStream.range(0, count)
            : new Random(1).ints(FITTED_BINS, 0, count);
    return BinGrid.through(drawn.mapToObj(file::header).map(SegySource::bin).toList());
  }

  private static BinGrid.Bin bin(SegyHeader h) {
    double x = h.scaled(h.int32(SegyHeader.BIN_XY), SegyHeader.COORDINATE_SCALAR);
    double y = h.scaled(h.int32(SegyHeader.BIN_XY + 4), SegyHeader.COORDINATE_SCALAR);
    // Codes above 1 are angles, which give no distances.
    boolean lengths = h.int16(SegyHeader.COORDINATE_UNITS) <= 1;
    return new BinGrid.Bin(
        h.inline(), h.crossline(), new BinGrid.Point(lengths ? x : 0, lengths ? y : 0));
  }

  @Override
  public Path path() {
    return file.path();
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public long traces() {
    return file.traceCount();
  }

  @Override
  public Optional<Framework> framework() {
    return Optional.empty();
  }

  @Override
  public void read(long first, int count, ByteBuffer records, boolean samples) {
    if (!samples) {
      for (int i = 0; i < count; i++) {
        unpack(file.header(Math.toIntExact(first + i)), records, i * schema.recordBytes());
      }
      return;
    }
    float[] values = new float[schema.sampleCount()];
    for (int done = 0; done < count; done += schema.batch()) {
      int before = done;
      file.scan(
          Math.toIntExact(first + done),
          Math.min(schema.batch(), count - done),
          (i, header, data) -> {
            int start = (before + i) * schema.recordBytes();
            unpack(header, records, start);
            file.format().decode(data, values);
            Encoding.FLOAT.encode(values, records, start + schema.headerBytes());
          });
    }
  }

  @Override
  public List<String> warnings() {
    List<String> losses = new ArrayList<>();
    if (file.format().isWide()) {
      losses.add(
          path() + " holds " + file.format().description() + ", which is rounded to float32.");
    }
    if (file.head().filter(FileHeader::hasAdditions).isPresent()) {
      losses.add(path() + " has revision 2's extra trace headers or trailer, which are not kept.");
    }
    return losses;
  }

  @Override
  public boolean isSegy() {
    return true;
  }

  private void unpack(SegyHeader header, ByteBuffer records, int start) {
    for (int f = 0; f < SegyField.ALL.size(); f++) {
      SegyField field = SegyField.ALL.get(f);
      int at = start + schema.fields().get(f).offset();
      if (field.scalar() > 0) {
        records.putDouble(at, header.scaled(field.get(header), field.scalar()));
      } else {
        records.putInt(at, field.get(header));
      }
    }
    boolean dead = header.int16(SegyHeader.TRACE_KIND) == HeaderField.DEAD;
    schema.fields().getLast().set(records, start, dead ? HeaderField.DEAD : HeaderField.LIVE);
  }

  @Override
  public void close() {
    file.close();
  }
}
