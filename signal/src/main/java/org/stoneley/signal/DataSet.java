package org.stoneley.signal;

import static java.lang.foreign.ValueLayout.JAVA_FLOAT;

import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.dataset.BinGrid;
import org.stoneley.formats.internal.dataset.Framework;
import org.stoneley.formats.internal.dataset.HeaderField;
import org.stoneley.formats.internal.dataset.Schema;
import org.stoneley.formats.internal.dataset.TraceSource;
import org.stoneley.parallel.Communicator;
import org.stoneley.parallel.Decomposition;
import org.stoneley.parallel.DistributedArray;
import org.stoneley.parallel.Element;
import org.stoneley.parallel.MultiArray;
import org.stoneley.parallel.Range;
import org.stoneley.signal.internal.sets.ArrayWriter;
import org.stoneley.signal.internal.sets.FrameScanner;
import org.stoneley.signal.internal.sets.Framing;
import org.stoneley.signal.internal.sets.Losses;
import org.stoneley.signal.internal.sets.StagedOutput;
import org.stoneley.signal.internal.sets.TraceSources;

/**
 * A JavaSeis, SEG-Y, Seismic Unix or SEG-2 data set, open on every rank: traces with headers, in
 * frames, which make volumes. SEG-Y's frames are found from its headers, with the traces left in
 * order.
 *
 * <p>Opening is collective, as is each method that takes a {@link Destination}. What is wrong with
 * a file is thrown as a {@link BadInputException}.
 *
 * <pre>{@code
 * try (DataSet data = DataSet.open(Communicator.alone(), Path.of("f3.segy"))) {
 *   float[] first = data.frame(0).samples(0);
 *   data.copy(Destination.of(Path.of("f3.js")));
 * }
 * }</pre>
 */
public final class DataSet implements AutoCloseable {
  final Communicator ranks;
  final TraceSource source;
  final Framework framework;
  private final Framing framing;

  private DataSet(Communicator ranks, TraceSource source) {
    this.ranks = ranks;
    this.source = source;
    framing = FrameScanner.of(ranks, source);
    framework = framing.framework();
  }

  public static DataSet open(Communicator ranks, Path path) {
    return of(ranks, TraceSources.open(path));
  }

  /**
   * Opens several data sets as one, in the order given. Only one file is open at a time. A shot
   * whose field record number an earlier set has used gets a new one, above those of all sets, and
   * a {@link Destination}'s listener is told.
   *
   * @throws BadInputException if they differ in length, sample interval or unit of length
   */
  public static DataSet join(Communicator ranks, List<Path> paths) {
    return of(ranks, TraceSources.joined(paths));
  }

  /**
   * As {@link #join}, but field records with the same source, receivers and delay become one: the
   * mean of their blows, with the first record's headers.
   */
  public static DataSet stack(Communicator ranks, List<Path> paths) {
    return of(ranks, TraceSources.stacked(paths));
  }

  private static DataSet of(Communicator ranks, TraceSource source) {
    try {
      return new DataSet(ranks, source);
    } catch (RuntimeException e) {
      source.close();
      throw e;
    }
  }

  /**
   * Writes an array of floats with 3 to 5 axes as a new data set, whose headers hold the axes'
   * numbers. Collective.
   */
  public static void write(DistributedArray array, List<GridAxis> axes, Destination to) {
    to.target.check(List.of());
    ArrayWriter.write(array, axes.stream().map(axis -> axis.dimension).toList(), to.target);
  }

  /** The axes of the samples, the traces, the frames and any more. */
  public List<GridAxis> axes() {
    return Stream.concat(Stream.of(source.schema().samples()), framework.axes().stream())
        .map(GridAxis::new)
        .toList();
  }

  /** The labels of the traces' headers. */
  public List<String> headers() {
    return source.schema().fields().stream().map(HeaderField::label).toList();
  }

  /** The live traces. */
  public long traces() {
    return framework.traces();
  }

  /** The frames of all volumes, empty ones included. */
  public int frames() {
    return framework.frames();
  }

  public int volumes() {
    return frames() / framesInVolume();
  }

  /** The map's x and y at a bin, in the survey's unit, if the set has a bin grid. */
  public Optional<double[]> binCentre(double inline, double crossline) {
    return BinGrid.of(framing.schema().custom())
        .map(grid -> grid.at(inline, crossline))
        .map(at -> new double[] {at.x(), at.y()});
  }

  public Frame frame(int index) {
    return new Frame(source, framework, Objects.checkIndex(index, frames()));
  }

  /**
   * Reads this rank's frames of a volume into a new array of floats. Each trace goes where its
   * header puts it, and missing and dead ones are zeros.
   */
  public DistributedArray volume(int index, Decomposition decomposition) {
    Objects.checkIndex(index, volumes());
    List<GridAxis> axes = axes().subList(0, 3);
    DistributedArray array =
        DistributedArray.of(
                ranks,
                Element.FLOAT,
                decomposition,
                axes.stream().mapToLong(GridAxis::length).toArray())
            .named(axes.stream().map(GridAxis::name).toArray(String[]::new));
    try {
      for (long own = 0; own < array.owned().count(); own++) {
        move(frameOf(array, index, own), array.local(), own, true);
      }
      return array;
    } catch (RuntimeException e) {
      array.close();
      throw e;
    }
  }

  /** Copies every trace and header, in order, to another format or encoding. */
  public void copy(Destination to) {
    try (StagedOutput output = output(to, framing)) {
      long share = Math.ceilDiv(traces(), ranks.size());
      TraceSources.scan(
          ranks,
          source,
          true,
          (first, count, records) -> {
            output.write(first, count, records);
            output.progress((double) first / share);
          });
      output.commit();
    }
    Losses.report(ranks, source, to.target);
  }

  /** Reads each frame on one rank, lets the step change it, and writes it. */
  public void processFrames(Destination to, Consumer<Frame> step) {
    Framing written = decoded(to);
    try (StagedOutput output = output(to, written)) {
      Range own = Decomposition.CIRCULAR.range(frames(), ranks.rank(), ranks.size());
      for (long i = 0; i < own.count(); i++) {
        Frame frame = frame((int) own.get(i));
        step.accept(frame);
        output.write(
            framework.start(frame.index()), frame.traces(), frame.records(written.schema()));
        output.progress((double) i / own.count());
      }
      output.commit();
    }
    Losses.report(ranks, source, to.target);
  }

  /**
   * Reads each {@link #volume} over all ranks, lets the step change it, and writes its live traces
   * with their headers. The step may transpose the array, if it turns it back.
   */
  public void processVolumes(Destination to, Consumer<DistributedArray> step) {
    Framing written = decoded(to);
    try (StagedOutput output = output(to, written)) {
      for (int index = 0; index < volumes(); index++) {
        try (DistributedArray array = volume(index, Decomposition.BLOCK)) {
          String before = array.toString();
          output.progress((index + 0.3) / volumes());
          step.accept(array);
          if (!array.toString().equals(before)) {
            throw new IllegalStateException("The step turned " + before + " into " + array);
          }
          for (long own = 0; own < array.owned().count(); own++) {
            Frame frame = frameOf(array, index, own);
            move(frame, array.local(), own, false);
            output.write(
                framework.start(frame.index()), frame.traces(), frame.records(written.schema()));
            output.progress((index + 0.6 + 0.4 * own / array.owned().count()) / volumes());
          }
        }
      }
      output.commit();
    }
    Losses.report(ranks, source, to.target);
  }

  @Override
  public void close() {
    source.close();
  }

  /** Samples go straight to the encoding in which they will be stored, and are rounded once. */
  private Framing decoded(Destination to) {
    Schema schema = framing.schema();
    return new Framing(schema.with(to.target.encodingFor(schema)), framework, framing.numbered());
  }

  private StagedOutput output(Destination to, Framing written) {
    to.target.check(source.paths());
    return new StagedOutput(ranks, to.target, written);
  }

  private Frame frameOf(DistributedArray array, int volume, long own) {
    return frame(volume * framesInVolume() + (int) array.owned().get(own));
  }

  private void move(Frame frame, MultiArray local, long own, boolean in) {
    long[] places = frame.places(framework.axes().getFirst());
    for (int trace = 0; trace < places.length; trace++) {
      if (places[trace] >= 0) {
        MemorySegment samples = MemorySegment.ofArray(frame.samples(trace));
        MemorySegment line =
            local
                .storage()
                .asSlice(
                    JAVA_FLOAT.byteSize() * local.offset(0, places[trace], own),
                    samples.byteSize());
        (in ? line : samples).copyFrom(in ? samples : line);
      }
    }
  }

  private int framesInVolume() {
    return (int) framework.axes().get(1).length();
  }
}
