package org.stoneley.signal.internal.sets;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.dataset.Framework;
import org.stoneley.formats.internal.dataset.HeaderField;
import org.stoneley.formats.internal.dataset.Schema;
import org.stoneley.formats.internal.dataset.TraceSource;
import org.stoneley.formats.internal.segy.Scalar;
import org.stoneley.formats.internal.segy.SegySchema;
import org.stoneley.parallel.Communicator;

/**
 * The vertical stack of a data set: field records that repeat a shot become one, which is their
 * mean and has the first one's headers. Records repeat a shot if, trace for trace, they have the
 * same source, receiver, kind of sensor and delay.
 *
 * <p>A trace counts for the blows that it already holds ({@code NVS}), and a dead one for none.
 */
final class StackedSource implements TraceSource {
  private static final List<String> POSITIONS =
      List.of(
          "SOU_XD",
          "SOU_YD",
          "SOU_X",
          "SOU_Y",
          "SOU_ELEV",
          "DEPTH",
          "REC_XD",
          "REC_YD",
          "REC_X",
          "REC_Y",
          "REC_ELEV");

  /** SEG-Y's codes for a sensor's direction start here. Those below tell live from dead. */
  private static final int FIRST_SENSOR = 11;

  /** A record's count of traces, and a 64-bit hash of all that must match. */
  private record Geometry(int traces, long hash) {}

  /** The first trace of each record that repeats a shot. */
  private record Stack(int traces, List<Long> members) {}

  private final TraceSource source;
  private final Schema schema;
  private final List<Stack> stacks;

  /** The traces before each stack, and then their total. */
  private final long[] starts;

  /** Reads every header. It takes over the source, unless it refuses it. */
  StackedSource(TraceSource source) {
    this.source = source;
    schema = source.schema();
    stacks = new RecordMatcher().stacks();
    starts = new long[stacks.size() + 1];
    for (int s = 0; s < stacks.size(); s++) {
      starts[s + 1] = starts[s] + stacks.get(s).traces;
    }
  }

  /** Cuts the traces into runs of one field record, and groups those by their geometry. */
  private final class RecordMatcher {
    private final List<HeaderField> positions =
        POSITIONS.stream().flatMap(label -> schema.field(label).stream()).toList();
    private final Optional<HeaderField> delay = schema.field("DELRT");
    private final Optional<HeaderField> delayScalar =
        schema.field("SCALT").filter(_ -> SegySchema.scalesDelay(schema.custom()));
    private final Optional<HeaderField> sensor = schema.field("TRID");
    private final HeaderField fieldRecord = Key.field(source, FieldRecords.LABEL);
    private final Map<Geometry, List<Long>> found = new LinkedHashMap<>();
    private boolean positioned;
    private long number;
    private long first;
    private long hash;

    List<Stack> stacks() {
      TraceSources.scan(
          Communicator.alone(),
          source,
          false,
          (trace, count, records) -> {
            for (int i = 0; i < count; i++) {
              note(trace + i, records, i * schema.recordBytes());
            }
          });
      end(source.traces());
      if (!positioned) {
        throw new BadInputException(
            path()
                + " has no source or receiver positions, so repeated shots cannot be told from others. Leave `stack` out.");
      }
      return found.entrySet().stream()
          .map(e -> new Stack(e.getKey().traces, e.getValue()))
          .toList();
    }

    private void note(long trace, ByteBuffer records, int start) {
      if (fieldRecord.whole(records, start) != number) {
        end(trace);
        number = fieldRecord.whole(records, start);
      }
      for (HeaderField field : positions) {
        positioned |= field.get(records, start) != 0;
        mix(field.get(records, start));
      }
      // Scalars may differ between files, so delays are compared in tenths of a microsecond.
      double scalar = delayScalar.map(field -> field.get(records, start)).orElse(1.0);
      delay.ifPresent(
          field -> mix(Math.rint(1e4 * Scalar.apply(scalar, field.get(records, start)))));
      sensor.ifPresent(field -> mix(Math.max(field.get(records, start), FIRST_SENSOR - 1)));
    }

    /** A round of SplitMix64's finaliser, so that every bit of each value moves the hash. */
    private void mix(double value) {
      hash = (hash ^ Double.doubleToLongBits(value + 0.0)) + 0x9e3779b97f4a7c15L;
      hash = (hash ^ (hash >>> 30)) * 0xbf58476d1ce4e5b9L;
      hash = (hash ^ (hash >>> 27)) * 0x94d049bb133111ebL;
      hash ^= hash >>> 31;
    }

    private void end(long next) {
      if (next > first) {
        found
            .computeIfAbsent(
                new Geometry(Math.toIntExact(next - first), hash), _ -> new ArrayList<>())
            .add(first);
      }
      first = next;
      hash = 0;
    }
  }

  @Override
  public void read(long first, int count, ByteBuffer records, boolean samples) {
    for (int done = 0, run; done < count; done += run) {
      long trace = first + done;
      int found = Arrays.binarySearch(starts, trace);
      int stack = found < 0 ? -found - 2 : found;
      run = (int) Math.min(Math.min(count - done, schema.batch()), starts[stack + 1] - trace);
      ByteBuffer part = records.slice(done * schema.recordBytes(), run * schema.recordBytes());
      average(stacks.get(stack), trace - starts[stack], run, part.order(records.order()), samples);
    }
  }

  private void average(Stack stack, long skipped, int count, ByteBuffer into, boolean samples) {
    Optional<HeaderField> kind = schema.field(HeaderField.KIND);
    Optional<HeaderField> summed = schema.field("NVS");
    float[] values = new float[samples ? schema.sampleCount() : 0];
    double[][] sums = new double[count][values.length];
    double[] blows = new double[count];
    ByteBuffer own = schema.allocate(count);
    source.read(stack.members.getFirst() + skipped, count, into, samples);
    if (stack.members.size() == 1) {
      return;
    }
    for (long member : stack.members) {
      source.read(member + skipped, count, own, samples);
      for (int i = 0; i < count; i++) {
        int start = i * schema.recordBytes();
        if (kind.isPresent() && kind.get().whole(own, start) == HeaderField.DEAD) {
          continue;
        }
        if (blows[i] == 0) {
          revive(own, into, start);
        }
        double weight = summed.isPresent() ? Math.max(1, summed.get().get(own, start)) : 1;
        blows[i] += weight;
        schema.encoding().decode(own, start + schema.headerBytes(), values);
        for (int n = 0; n < values.length; n++) {
          sums[i][n] += weight * values[n];
        }
      }
    }
    for (int i = 0; i < count; i++) {
      int start = i * schema.recordBytes();
      if (blows[i] > 0 && summed.isPresent()) {
        summed.get().set(into, start, blows[i]);
      }
      if (blows[i] > 0 && samples) {
        for (int n = 0; n < values.length; n++) {
          values[n] = (float) (sums[i][n] / blows[i]);
        }
        schema.encoding().encode(values, into, start + schema.headerBytes());
      }
    }
  }

  /** A channel that was dead in the first record is live in the stack if any record has it. */
  private void revive(ByteBuffer live, ByteBuffer into, int start) {
    Stream.of(HeaderField.KIND, "TRID")
        .flatMap(label -> schema.field(label).stream())
        .forEach(field -> field.set(into, start, field.get(live, start)));
  }

  @Override
  public Path path() {
    return source.path();
  }

  @Override
  public List<Path> paths() {
    return source.paths();
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public long traces() {
    return starts[stacks.size()];
  }

  @Override
  public Optional<Framework> framework() {
    return Optional.empty();
  }

  @Override
  public List<String> warnings() {
    List<String> warnings = new ArrayList<>(source.warnings());
    if (traces() == source.traces()) {
      warnings.add(
          "No two records have the same source, receivers and delay, so none was stacked.");
    }
    return warnings;
  }

  @Override
  public boolean isSegy() {
    return source.isSegy();
  }

  @Override
  public void close() {
    source.close();
  }
}
