package org.stoneley.signal.internal.sets;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;

import java.lang.foreign.MemorySegment;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.List;
import org.stoneley.formats.internal.dataset.Dimension;
import org.stoneley.formats.internal.dataset.Encoding;
import org.stoneley.formats.internal.dataset.Framework;
import org.stoneley.formats.internal.dataset.HeaderField;
import org.stoneley.formats.internal.dataset.Schema;
import org.stoneley.parallel.DistributedArray;
import org.stoneley.parallel.Element;

/** Writes a distributed array as a data set with every frame full. */
public final class ArrayWriter {
  private ArrayWriter() {}

  public static void write(DistributedArray array, List<Dimension> axes, Target target) {
    long[] lengths = axes.stream().mapToLong(Dimension::length).toArray();
    if (!array.element().equals(Element.FLOAT)
        || axes.size() < 3
        || !Arrays.equals(lengths, array.lengths())
        || lengths[0] > Schema.LONGEST) {
      throw new IllegalArgumentException(
          "A data set takes floats on 3 to 5 axes. "
              + array
              + " does not fit "
              + Arrays.toString(lengths));
    }
    List<Dimension> outer = axes.subList(1, axes.size());
    Schema schema =
        Schema.of(axes.getFirst())
            .with(HeaderField.KIND, "1 if live, 2 if dead", HeaderField.Format.INTEGER);
    for (Dimension axis : outer) {
      schema =
          schema.with(axis.field(), "The number along " + axis.label(), HeaderField.Format.INTEGER);
    }
    int[] folds =
        new int[Math.toIntExact(Arrays.stream(lengths).skip(2).reduce(1, Math::multiplyExact))];
    Arrays.fill(folds, (int) lengths[1]);
    Framing framing = new Framing(schema, new Framework(outer, folds), false);
    long perIndex = folds.length / lengths[lengths.length - 1] * lengths[1];
    try (StagedOutput output = new StagedOutput(array.communicator(), target, framing)) {
      for (long own = 0; own < array.owned().count(); own++) {
        for (long done = 0; done < perIndex; done += schema.batch()) {
          int count = (int) Math.min(schema.batch(), perIndex - done);
          long first = array.owned().get(own) * perIndex + done;
          MemorySegment samples =
              array.local().storage().asSlice(Float.BYTES * lengths[0] * (own * perIndex + done));
          output.write(first, count, records(framing, first, count, samples));
        }
        output.progress((double) own / array.owned().count());
      }
      output.commit();
    }
  }

  private static ByteBuffer records(Framing framing, long first, int count, MemorySegment values) {
    Schema schema = framing.schema();
    List<Dimension> axes = framing.framework().axes();
    ByteBuffer records = schema.allocate(count);
    float[] samples = new float[schema.sampleCount()];
    for (int i = 0; i < count; i++) {
      int start = i * schema.recordBytes();
      schema.fields().getFirst().set(records, start, HeaderField.LIVE);
      long rest = first + i;
      for (Dimension axis : axes) {
        schema
            .field(axis.field())
            .orElseThrow()
            .set(records, start, (double) axis.logical(rest % axis.length()));
        rest /= axis.length();
      }
      MemorySegment.copy(
          values, JAVA_FLOAT, (long) i * schema.traceBytes(), samples, 0, samples.length);
      Encoding.FLOAT.encode(samples, records, start + schema.headerBytes());
    }
    return records;
  }
}
