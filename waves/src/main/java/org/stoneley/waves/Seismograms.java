package org.stoneley.waves;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.stoneley.formats.BadInputException;
import org.stoneley.propagation.internal.check.Measurement;
import org.stoneley.propagation.internal.method.TraceTable;
import org.stoneley.waves.internal.output.TraceImport;
import org.stoneley.waves.internal.run.RunRecord;

/** Named traces on one even time axis, in SI units with x north, y east and z down. */
public final class Seismograms {
  private final TraceTable table;
  private final Optional<Measurement> measurement;

  Seismograms(TraceTable table, Optional<Measurement> measurement) {
    this.measurement = measurement;
    this.table = table;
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

  /** The error that their run measured. Empty if it made no check, or for a file of traces. */
  public Optional<MeasuredError> measuredError() {
    return measurement.map(MeasuredError::new);
  }

  TraceTable table() {
    return table;
  }
}
