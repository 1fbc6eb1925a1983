package org.stoneley.waves.internal.survey;

import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Vec3;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.segy.SegyFile;
import org.stoneley.formats.internal.segy.SurveyWriter;
import org.stoneley.formats.internal.trace.Trace;
import org.stoneley.formats.internal.trace.TraceHeader;
import org.stoneley.formats.internal.trace.TracePosition;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.internal.method.TraceTable;
import org.stoneley.propagation.internal.problem.Problem;

/**
 * Where each shot's traces lie in a survey's SEG-Y file, and what their headers say. Shots come in
 * order, and in each the receivers, with their components side by side.
 */
public final class SurveyTraces {
  private final Problem problem;
  private final Instant origin;
  private final SurveyShots shots;
  private final Binning binning;
  private final SurveyWriter writer;

  /** The traces before each shot, and last those of them all. */
  private final int[] before;

  /**
   * Refuses a survey that SEG-Y cannot hold.
   *
   * @param problem gives the domain and the time axis
   * @param origin the instant of each shot's time 0
   */
  public SurveyTraces(Problem problem, Instant origin, SurveyLayout layout) {
    this.problem = problem;
    this.origin = origin;
    shots = layout.shots();
    writer =
        new SurveyWriter(
            Path.of(SurveyFile.WHOLE),
            List.of(header("", "p", problem.domain().low(), problem.domain().high())));
    before = new int[shots.count() + 1];
    for (int index = 0; index < shots.count(); index++) {
      long total = (long) before[index] + names(index).size();
      if (total > Integer.MAX_VALUE) {
        throw new BadInputException(
            "SEG-Y numbers %s traces at most. Split the survey.".formatted(Integer.MAX_VALUE));
      }
      before[index + 1] = (int) total;
    }
    binning = Binning.of(shots, layout.bin(), problem.domain().is2D());
  }

  public SurveyShots shots() {
    return shots;
  }

  public Binning binning() {
    return binning;
  }

  public int count() {
    return before[shots.count()];
  }

  /** The size of the whole file. */
  public long bytes() {
    return writer.position(count());
  }

  /** The first of the shots with the most traces. */
  public int largestShot() {
    return IntStream.range(0, shots.count())
        .reduce((best, next) -> count(next) > count(best) ? next : best)
        .orElseThrow();
  }

  /** Reads a shot's traces back from the whole file. */
  public TraceTable read(Path file, int index) {
    try (SegyFile segy = SegyFile.open(file)) {
      float[][] rows =
          IntStream.range(before[index], before[index + 1])
              .mapToObj(segy::read)
              .toArray(float[][]::new);
      return new TraceTable(names(index), rows, 0, problem.sampling().interval());
    }
  }

  SurveyWriter writer() {
    return writer;
  }

  byte[] fileHeader() {
    return writer.header(count(largestShot()));
  }

  /** A shot's rows of samples with their headers. With no rows, its traces are dead. */
  SurveyWriter.Gather gather(int index, float @Nullable [][] rows) {
    SurveyShot shot = shots.get(index);
    Vec3 source = shot.centre();
    List<Integer> axes = problem.only(shot.shot()).motionAxes();
    float[] silence = new float[problem.sampling().count()];
    List<Trace> traces = new ArrayList<>();
    List<SurveyWriter.Keys> keys = new ArrayList<>();
    for (int r = 0; r < shot.channels().size(); r++) {
      Receiver receiver = shot.shot().receivers().get(r);
      for (String component : receiver.recording().components(axes)) {
        traces.add(
            new Trace(
                header(receiver.name(), component, receiver.position(), source),
                rows == null ? silence : rows[traces.size()]));
        keys.add(binning.keys(shot.channels().get(r), source, receiver.position()));
      }
    }
    return new SurveyWriter.Gather(
        shot.record(), index + 1, before[index], traces, keys, rows == null);
  }

  private int count(int index) {
    return before[index + 1] - before[index];
  }

  private List<String> names(int index) {
    return problem.only(shots.get(index).shot()).traceNames();
  }

  private TraceHeader header(String name, String component, Vec3 receiver, Vec3 source) {
    return new TraceHeader(
        name,
        component,
        origin,
        0,
        problem.sampling().interval(),
        problem.sampling().count(),
        new TracePosition(receiver.x(), receiver.y(), receiver.z()),
        new TracePosition(source.x(), source.y(), source.z()));
  }
}
