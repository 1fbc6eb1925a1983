package org.stoneley.imaging;

import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.function.Consumer;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;
import org.stoneley.base.Listener;
import org.stoneley.base.Vec3;
import org.stoneley.earth.Property;
import org.stoneley.earth.RegularGrid;
import org.stoneley.earth.VelocityModel;
import org.stoneley.propagation.Acquisition;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Receiver.Recording;
import org.stoneley.propagation.Shot;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.TimeAxis;
import org.stoneley.propagation.Wavelet;
import org.stoneley.waves.Case;
import org.stoneley.waves.Method;
import org.stoneley.waves.Propagator;
import org.stoneley.waves.Seismograms;
import org.stoneley.waves.Simulation;

/** Four shots in a small 2D fluid, whose data come from an ordinary propagator. */
final class SmallSurvey {
  static final RegularGrid GRID = RegularGrid.of(10, 61, 1, 41);
  static final Domain DOMAIN = Domain.covering(GRID).withAbsorbingTop();
  static final Wavelet WAVELET = Wavelet.ricker(16);

  static final int STATIONS = 13;

  private SmallSurvey() {}

  static VelocityModel model(ToDoubleFunction<Vec3> vp) {
    return VelocityModel.gridded(GRID)
        .set(Property.VP, GRID.sample(vp))
        .set(Property.DENSITY, 1000)
        .build();
  }

  /** From one well to another. */
  static List<RecordedShot> crosswell(VelocityModel truth) {
    return shoot(
        truth,
        new Vec3(30, 0, 50).lineTo(new Vec3(30, 0, 350), 4),
        Receiver.line("H", new Vec3(570, 0, 20), new Vec3(570, 0, 380), 13, Recording.PRESSURE));
  }

  static List<RecordedShot> fromAbove(VelocityModel truth) {
    return shoot(
        truth,
        new Vec3(120, 0, 20).lineTo(new Vec3(480, 0, 20), 4),
        Receiver.line("H", new Vec3(0, 0, 20), new Vec3(600, 0, 20), 31, Recording.PRESSURE));
  }

  /** Hydrophones, and then as many geophones at the same places. */
  static List<RecordedShot> withGeophones(VelocityModel truth) {
    return shoot(
        truth,
        new Vec3(120, 0, 20).lineTo(new Vec3(480, 0, 20), 2),
        Stream.of(Recording.PRESSURE, Recording.VELOCITY)
            .flatMap(kind ->
                Receiver.line(
                    kind.name(), new Vec3(0, 0, 150), new Vec3(600, 0, 150), STATIONS, kind)
                    .stream())
            .toList());
  }

  private static List<RecordedShot> shoot(
      VelocityModel truth, List<Vec3> from, List<Receiver> receivers) {
    Acquisition acquisition =
        Acquisition.fixedSpread(
            DOMAIN,
            TimeAxis.of(0.7, 0.004),
            from.stream().map(at -> Source.pressure(at, WAVELET)).toList(),
            receivers);
    try (Propagator waves =
        Propagator.open(
            Simulation.of(Case.of(truth, acquisition))
                .method(Method.FD)
                .backend("cpu")
                .spacing(8)
                .order(8)
                .listener(Listener.SILENT))) {
      return acquisition.shots().stream()
          .map(shot -> new RecordedShot(shot, waves.forward(shot)))
          .toList();
    }
  }

  /** The same shots with other samples, or with another wavelet stated. */
  static List<RecordedShot> changed(
      List<RecordedShot> shots, Wavelet stated, Consumer<float[][]> change) {
    return shots.stream()
        .map(recorded -> {
          float[][] rows = recorded.traces().toArray();
          change.accept(rows);
          return new RecordedShot(
              Shot.of(
                  Source.pressure(recorded.shot().sources().getFirst().position(), stated),
                  recorded.shot().receivers()),
              Seismograms.of(recorded.traces().names(), rows, 0, recorded.traces().interval()));
        })
        .toList();
  }

  /** A listener that stops a job, as a kill would, at one of its reports of progress. */
  static Listener stoppingAt(int report) {
    return new Listener() {
      private int heard;

      @Override
      public void progress(String stage, long done, long total) {
        if (++heard == report) {
          throw new CancellationException();
        }
      }
    };
  }
}
