package org.stoneley.signal;

import java.nio.ByteBuffer;
import java.util.BitSet;
import java.util.Objects;
import java.util.Optional;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.dataset.Dimension;
import org.stoneley.formats.internal.dataset.Framework;
import org.stoneley.formats.internal.dataset.HeaderField;
import org.stoneley.formats.internal.dataset.Schema;
import org.stoneley.formats.internal.dataset.TraceSource;
import org.stoneley.signal.internal.sets.Key;

/**
 * A copy in memory of one frame's live traces and their headers. Traces count from 0.
 *
 * <pre>{@code
 * data.processFrames(to, frame -> Arrays.fill(frame.samples(0), 0f));
 * }</pre>
 */
public final class Frame {
  private final TraceSource source;
  private final int index;
  private final ByteBuffer records;
  private final float[][] samples;

  Frame(TraceSource source, Framework framework, int index) {
    this.source = source;
    this.index = index;
    Schema schema = source.schema();
    int fold = framework.fold(index);
    if ((long) fold * (schema.headerBytes() + 4L * schema.sampleCount() + 16)
        > Integer.MAX_VALUE - 16) {
      throw new BadInputException(
          "%s: frame %s is over 2 GB. Sort the set into smaller frames."
              .formatted(source.path(), index + 1));
    }
    records = schema.allocate(fold);
    source.read(framework.start(index), fold, records, true);
    samples = new float[fold][schema.sampleCount()];
    for (int trace = 0; trace < fold; trace++) {
      schema.encoding().decode(records, start(trace) + schema.headerBytes(), samples[trace]);
    }
  }

  /** Its place among all the set's frames, from 0. */
  public int index() {
    return index;
  }

  /** The live traces, which may be none. */
  public int traces() {
    return samples.length;
  }

  /** A trace's own samples, which may be changed in place. */
  public float[] samples(int trace) {
    return samples[trace];
  }

  /** A header by any name that a {@link TraceSort} takes. */
  public double header(int trace, String name) {
    return field(name).get(records, start(trace));
  }

  public void setHeader(int trace, String name, double value) {
    field(name).set(records, start(trace), value);
  }

  /** The traces as they now are, in a schema with the source's headers. */
  ByteBuffer records(Schema schema) {
    ByteBuffer all = schema.allocate(traces());
    for (int trace = 0; trace < traces(); trace++) {
      all.put(trace * schema.recordBytes(), records, start(trace), schema.headerBytes());
      schema
          .encoding()
          .encode(samples[trace], all, trace * schema.recordBytes() + schema.headerBytes());
    }
    return all;
  }

  /** Each trace's index on the traces' axis, by its header, or -1 for a dead one. */
  long[] places(Dimension axis) {
    Optional<HeaderField> key = source.schema().field(axis.field());
    Optional<HeaderField> kind = source.schema().field(HeaderField.KIND);
    long[] places = new long[traces()];
    BitSet taken = new BitSet();
    for (int trace = 0; trace < traces(); trace++) {
      if (kind.isPresent() && kind.get().whole(records, start(trace)) == HeaderField.DEAD) {
        places[trace] = -1;
        continue;
      }
      places[trace] = key.isPresent() ? axis.index(key.get().whole(records, start(trace))) : trace;
      if (places[trace] < 0 || taken.get((int) places[trace])) {
        throw new BadInputException(
            "%s, frame %s, trace %s: its %s is off the axis, or is another trace's too. Sort the set, to give it new axes."
                .formatted(source.path(), index + 1, trace + 1, axis.field()));
      }
      taken.set((int) places[trace]);
    }
    return places;
  }

  private HeaderField field(String name) {
    return source.schema().field(name).orElseGet(() -> Key.field(source, name));
  }

  private int start(int trace) {
    return Objects.checkIndex(trace, samples.length) * source.schema().recordBytes();
  }
}
