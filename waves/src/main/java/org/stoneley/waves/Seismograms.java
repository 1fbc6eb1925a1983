package org.stoneley.waves;

import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.stoneley.base.internal.Require;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.BadValueException;
import org.stoneley.propagation.internal.check.Measurement;
import org.stoneley.propagation.internal.method.FieldMap;
import org.stoneley.propagation.internal.method.TraceTable;
import org.stoneley.propagation.internal.run.Outcome;
import org.stoneley.waves.internal.output.TraceImport;
import org.stoneley.waves.internal.run.RunRecord;

/**
 * Named traces on one even time axis, in SI units with x north, y east and z down.
 *
 * {@snippet :
 * Seismograms recorded = Seismograms.of(List.of("H1.p", "H2.p"), new float[][] {near, far}, 0, 0.004);
 * double misfit = Misfit.of(synthetic, recorded).worst();
 * float[][] gather = synthetic.toArray();
 * }
 */
public final class Seismograms {
  private final TraceTable table;
  private final Optional<Measurement> measurement;
  private final List<FieldMap> maps;

  Seismograms(TraceTable table, Optional<Measurement> measurement) {
    this(table, measurement, List.of());
  }

  Seismograms(Outcome outcome) {
    this(outcome.traces(), outcome.measurement(), outcome.maps());
  }

  private Seismograms(TraceTable table, Optional<Measurement> measurement, List<FieldMap> maps) {
    this.maps = maps;
    this.measurement = measurement;
    this.table = table;
  }

  /**
   * Traces from arrays, which are copied.
   *
   * @param names one for each row: a receiver's name, a dot and a component, such as {@code R1.vz}
   * @param start the time of the first sample, in seconds
   * @throws BadInputException if names repeat, lengths differ or a sample is not finite
   */
  public static Seismograms of(
      List<String> names, float[][] traces, double start, double interval) {
    Require.finite("start", start);
    Require.positive("interval", interval);
    if (traces.length == 0 || names.size() != traces.length) {
      throw new BadValueException(
          "names",
          "there are %s for %s traces. Give one or more traces, and a name for each."
              .formatted(names.size(), traces.length));
    }
    Set<String> seen = new HashSet<>();
    float[][] rows = new float[traces.length][];
    for (int row = 0; row < rows.length; row++) {
      String name = names.get(row);
      rows[row] = traces[row].clone();
      if (name.isBlank() || !seen.add(name)) {
        throw new BadValueException(
            "names", "\"" + name + "\" is blank or comes twice. Give each trace its own name.");
      }
      if (rows[row].length == 0 || rows[row].length != rows[0].length) {
        throw new BadValueException(
            name,
            "it has %s samples, and the first trace %s. Give all the same number, 1 or more."
                .formatted(rows[row].length, rows[0].length));
      }
      for (int n = 0; n < rows[row].length; n++) {
        if (!Float.isFinite(rows[row][n])) {
          throw new BadValueException(
              name, "sample %s is %s. Give finite numbers.".formatted(n, rows[row][n]));
        }
      }
    }
    return new Seismograms(new TraceTable(names, rows, start, interval), Optional.empty());
  }

  /** A run's traces, or the exception that carries them if it did not end well. */
  static Seismograms of(Outcome outcome) {
    Seismograms traces = new Seismograms(outcome);
    return switch (outcome.status()) {
      case DONE -> traces;
      case INACCURATE -> throw new InaccurateRunException(outcome.failure().orElseThrow(), traces);
      case FAILED -> throw new RunFailedException(outcome.failure().orElseThrow(), traces);
    };
  }

  /**
   * Reads a run's directory or a file of traces.
   *
   * @throws BadInputException if it cannot be read, or its traces share no time axis
   */
  public static Seismograms read(Path path) {
    return new Seismograms(TraceImport.read(path), RunRecord.measurementIn(path));
  }

  /** The traces' names as in {@code traces.csv}, such as {@code R1.p} or {@code R1.vx}. */
  public List<String> names() {
    return table.names();
  }

  /** The receivers' names, in order: each is the part of a trace's name before its last dot. */
  public List<String> receivers() {
    return List.copyOf(table.byReceiver().keySet());
  }

  /** The names of one receiver's traces. */
  public List<String> names(String receiver) {
    List<String> names = table.byReceiver().get(receiver);
    if (names == null) {
      throw new IllegalArgumentException("There is no receiver " + receiver);
    }
    return List.copyOf(names);
  }

  /** The seconds between samples. */
  public double interval() {
    return table.interval();
  }

  /** The time of each sample in seconds. */
  public double[] times() {
    return table.times();
  }

  /** A copy of a trace's samples. */
  public float[] trace(String name) {
    return table.trace(name).clone();
  }

  /** A copy of all the samples: a row for each trace, in the order of {@link #names()}. */
  public float[][] toArray() {
    return names().stream().map(this::trace).toArray(float[][]::new);
  }

  /** The error that their run measured. Empty if it made no check, or for a file of traces. */
  public Optional<MeasuredError> measuredError() {
    return measurement.map(MeasuredError::new);
  }

  /**
   * A map from the same run: {@code pgv}, {@code peak_pressure} or {@code rms_pressure}.
   *
   * @throws BadInputException unless the case asked for it and this process computed it. Traces
   *     that were read from files have none, and under MPI only the first process has any
   */
  public WavefieldMap map(String quantity) {
    return maps.stream()
        .filter(map -> map.kind().key().equals(quantity))
        .findFirst()
        .map(WavefieldMap::new)
        .orElseThrow(() ->
            new BadInputException(
                "These seismograms have no map of %s. Run a case that asks for one."
                    .formatted(quantity)));
  }

  TraceTable table() {
    return table;
  }
}
