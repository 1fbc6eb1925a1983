package org.stoneley.plot.internal;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.formats.internal.dataset.BinGrid;
import org.stoneley.formats.internal.dataset.Dimension;
import org.stoneley.formats.internal.dataset.Schema;
import org.stoneley.formats.internal.segy.Scalar;
import org.stoneley.formats.internal.segy.SegySchema;
import org.stoneley.formats.internal.segy.SegyTraces;
import org.stoneley.formats.internal.trace.Trace;
import org.stoneley.formats.internal.trace.TraceHeader;
import org.stoneley.formats.internal.trace.TracePosition;
import org.stoneley.signal.Frame;

/** A data set's frame as seismograms, with what its headers say of positions and components. */
record FrameTraces(Frame frame, Schema schema) {
  private static final double FOOT = 0.3048;

  /** Coordinate units above this code are angles. */
  private static final int LENGTHS = 1;

  List<Trace> traces() {
    Dimension axis = schema.samples();
    boolean scalesDelay = SegySchema.scalesDelay(schema.custom());
    double metres = metres();
    double seconds = Double.isNaN(axis.seconds()) ? 1 : axis.seconds();
    return IntStream.range(0, frame.traces())
        .mapToObj(t ->
            new Trace(
                new TraceHeader(
                    "trace" + (t + 1),
                    SegyTraces.component((int) header(t, "TRID"), (int) header(t, "TRUNIT")),
                    Instant.EPOCH,
                    schema.field("DELRT").isPresent()
                        ? delay(t, scalesDelay)
                        : axis.origin() * seconds,
                    axis.delta() * seconds,
                    schema.sampleCount(),
                    position(t, "REC", metres, -header(t, "REC_ELEV")),
                    position(t, "SOU", metres, header(t, "DEPTH") - header(t, "SOU_ELEV"))),
                frame.samples(t)))
        .toList();
  }

  /** The panels of a shot with known positions, or of any other gather of distinct offsets. */
  Optional<GatherLayout> layout(List<Trace> traces) {
    Dimension axis = schema.samples();
    if (Double.isNaN(axis.seconds()) || !(axis.delta() > 0)) {
      return Optional.empty();
    }
    if (ReceiverLines.arePlaced(traces)
        && traces.stream().map(trace -> trace.header().source()).distinct().count() == 1
        && traces.stream().map(trace -> trace.header().receiver()).distinct().count() > 1) {
      return Optional.of(GatherLayout.of(traces));
    }
    double[] offsets =
        IntStream.range(0, frame.traces())
            .mapToDouble(t -> metres() * header(t, "OFFSET"))
            .toArray();
    List<Gather> gathers =
        traces.stream()
            .map(trace -> trace.header().component())
            .distinct()
            .map(component -> {
              int[] own =
                  IntStream.range(0, traces.size())
                      .filter(t -> traces.get(t).header().component().equals(component))
                      .toArray();
              return Gather.of(
                  IntStream.of(own).mapToObj(traces::get).toList(),
                  "offset (m)",
                  IntStream.of(own).mapToDouble(t -> offsets[t]).toArray());
            })
            .toList();
    return gathers.stream().allMatch(Gather::isSpread)
        ? Optional.of(new GatherLayout(List.of(gathers), ""))
        : Optional.empty();
  }

  private double delay(int trace, boolean scaled) {
    double scalar = scaled ? header(trace, "SCALT") : 1;
    return Scalar.apply(scalar, header(trace, "DELRT")) / 1e3;
  }

  private @Nullable TracePosition position(int trace, String end, double metres, double z) {
    double x = header(trace, end + "_XD", end + "_X");
    double y = header(trace, end + "_YD", end + "_Y");
    return header(trace, "COUNIT") > LENGTHS || !Double.isFinite(x + y + z)
        ? null
        : new TracePosition(metres * x, metres * y, metres * z + 0.0);
  }

  private double metres() {
    return BinGrid.inFeet(schema.custom()) ? FOOT : 1;
  }

  /** The first of some headers that the set has, or 0. */
  private double header(int trace, String... labels) {
    return Stream.of(labels)
        .filter(label -> schema.field(label).isPresent())
        .mapToDouble(label -> frame.header(trace, label))
        .findFirst()
        .orElse(0);
  }
}
