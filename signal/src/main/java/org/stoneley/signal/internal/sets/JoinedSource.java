package org.stoneley.signal.internal.sets;

import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.dataset.Framework;
import org.stoneley.formats.internal.dataset.HeaderField;
import org.stoneley.formats.internal.dataset.Schema;
import org.stoneley.formats.internal.dataset.TraceSource;

/**
 * Several data sets read as one, in the order given. Making it checks them all and reads their
 * headers. After that one input is open at a time, so there may be any number of them.
 */
final class JoinedSource implements TraceSource {
  /** The most of the inputs' own warnings that are passed on. */
  private static final int MOST_WARNINGS = 5;

  private final List<Path> paths;
  private final Schema schema;
  private final FieldRecords fieldRecords = new FieldRecords();
  private final List<String> warnings = new ArrayList<>();

  /** The traces before each input, and then their total. */
  private final long[] starts;

  private boolean segy = true;
  private @Nullable Input open;

  private record Input(int index, TraceSource source, RecordTranslator translator) {}

  JoinedSource(List<Path> paths) {
    this.paths = List.copyOf(paths);
    starts = new long[paths.size() + 1];
    JoinedSchema joined = new JoinedSchema();
    for (int input = 0; input < paths.size(); input++) {
      try (TraceSource source = TraceSources.open(paths.get(input))) {
        joined.add(source);
        fieldRecords.add(source);
        starts[input + 1] = starts[input] + source.traces();
        segy &= source.isSegy();
        warnings.addAll(source.warnings());
      }
    }
    schema = joined.schema();
    if (warnings.size() > MOST_WARNINGS) {
      int more = warnings.size() - MOST_WARNINGS;
      warnings.subList(MOST_WARNINGS, warnings.size()).clear();
      warnings.add("Later inputs have " + more + " more such warnings.");
    }
    fieldRecords.warning().ifPresent(warnings::add);
  }

  @Override
  public Path path() {
    return paths.getFirst();
  }

  @Override
  public List<Path> paths() {
    return paths;
  }

  @Override
  public Schema schema() {
    return schema;
  }

  @Override
  public long traces() {
    return starts[paths.size()];
  }

  @Override
  public Optional<Framework> framework() {
    return Optional.empty();
  }

  @Override
  public List<String> warnings() {
    return warnings;
  }

  @Override
  public boolean isSegy() {
    return segy;
  }

  @Override
  public void read(long first, int count, ByteBuffer records, boolean samples) {
    Optional<HeaderField> fieldRecord = schema.field(FieldRecords.LABEL);
    Optional<HeaderField> placeInFile = schema.field("TRACR");
    for (int done = 0, run; done < count; done += run) {
      long trace = first + done;
      Input input = holding(trace);
      run = (int) Math.min(Math.min(count - done, schema.batch()), starts[input.index + 1] - trace);
      ByteBuffer own = input.translator.buffer(run);
      input.source.read(trace - starts[input.index], run, own, samples);
      for (int i = 0; i < run; i++) {
        int start = (done + i) * schema.recordBytes();
        input.translator.translate(i, records, start, samples);
        if (fieldRecord.isPresent()) {
          long old = fieldRecord.get().whole(records, start);
          fieldRecord.get().set(records, start, (double) fieldRecords.number(input.index, old));
        }
        if (placeInFile.isPresent()) {
          placeInFile.get().set(records, start, (double) ((trace + i) % Integer.MAX_VALUE + 1));
        }
      }
    }
  }

  private Input holding(long trace) {
    int found = Arrays.binarySearch(starts, trace);
    int index = found < 0 ? -found - 2 : found;
    while (starts[index + 1] == trace) { // An input may be empty.
      index++;
    }
    if (open == null || open.index != index) {
      close();
      TraceSource source = TraceSources.open(paths.get(index));
      open = new Input(index, source, new RecordTranslator(source.schema(), schema));
      if (source.traces() != starts[index + 1] - starts[index]
          || source.schema().sampleCount() != schema.sampleCount()) {
        throw new BadInputException(source.path() + " changed while it was read. Join it again.");
      }
    }
    return open;
  }

  @Override
  public void close() {
    if (open != null) {
      open.source.close();
      open = null;
    }
  }
}
