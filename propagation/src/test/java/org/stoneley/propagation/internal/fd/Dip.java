package org.stoneley.propagation.internal.fd;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.stoneley.base.Plane;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.earth.internal.Material;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Receiver.Recording;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.TimeAxis;
import org.stoneley.propagation.Wavelet;
import org.stoneley.propagation.internal.method.Accuracy;
import org.stoneley.propagation.internal.problem.Problem;

/**
 * Two materials on either side of a plane, with a source above it and a receiver on it and on
 * either side. Turned until it is level, the plane ends two slabs and cuts no cell, which gives a
 * reference by other code.
 *
 * @param dip in degrees
 * @param azimuth of the dip, in degrees from x
 */
public record Dip(Material above, Material below, double dip, double azimuth) {
  public static final Dip SEABED =
      new Dip(Material.lossless(1500, 0, 1000), Material.lossless(2600, 1300, 2100), 25, 0);
  public static final Dip ROCK =
      new Dip(Material.lossless(2200, 1100, 1900), Material.lossless(4000, 2300, 2500), 35, 0);

  public Dip turned(double newDip, double newAzimuth) {
    return new Dip(above, below, newDip, newAzimuth);
  }

  public LayeredModel layers() {
    return new LayeredModel(
        List.of(above, below), List.of(new Plane(new Vec3(0, 0, 0), axes().getLast())));
  }

  public Problem problem() {
    return problem(layers());
  }

  public Problem problem(EarthModel model) {
    Vec3 at = turn(new Vec3(-110, 0, -70));
    var wavelet = new Wavelet.Ricker(5, 0.3);
    Source source =
        above.isFluid()
            ? new Source.Pressure(at, wavelet, 1)
            : new Source.Force(at, wavelet, turn(new Vec3(1e6, 5e5, 1e6)));
    Recording upper = above.isFluid() ? Recording.PRESSURE : Recording.VELOCITY;
    Recording lower = below.isFluid() ? Recording.PRESSURE : Recording.VELOCITY;
    return new Problem(
        new Domain(new Vec3(-180, -120, -160), new Vec3(180, 120, 160), false),
        new TimeAxis(0.01, 81),
        model,
        5,
        List.of(source),
        List.of(
            new Receiver("ON", turn(new Vec3(107, 23, 0.01)), lower),
            new Receiver("OVER", turn(new Vec3(93, -11, above.isFluid() ? -0.01 : -60)), upper),
            new Receiver("UNDER", turn(new Vec3(80, 10, 55)), lower)));
  }

  /** The traces of the level plane, turned as this one is. */
  public double[][] reference() {
    Problem level = turned(0, 0).problem();
    float[][] traces = Scene.run(level, Accuracy.of(0.004));
    List<double[]> turned = new ArrayList<>();
    for (Receiver receiver : level.receivers()) {
      int first = turned.size();
      if (receiver.recording() == Recording.PRESSURE) {
        turned.add(Scene.doubles(traces[first]));
        continue;
      }
      for (int a = 0; a < 3; a++) {
        int axis = a;
        turned.add(
            IntStream.range(0, traces[first].length)
                .mapToDouble(n ->
                    turn(new Vec3(traces[first][n], traces[first + 1][n], traces[first + 2][n]))
                        .get(axis))
                .toArray());
      }
    }
    return turned.toArray(double[][]::new);
  }

  /** Down the dip, along the strike, and the normal. */
  private List<Vec3> axes() {
    double cos = Math.cos(Math.toRadians(dip));
    double sin = Math.sin(Math.toRadians(dip));
    var level = new Vec3(Math.cos(Math.toRadians(azimuth)), Math.sin(Math.toRadians(azimuth)), 0);
    return List.of(
        level.times(cos).plus(new Vec3(0, 0, sin)),
        new Vec3(-level.y(), level.x(), 0),
        level.times(-sin).plus(new Vec3(0, 0, cos)));
  }

  private Vec3 turn(Vec3 level) {
    List<Vec3> axes = axes();
    return axes.get(0)
        .times(level.x())
        .plus(axes.get(1).times(level.y()))
        .plus(axes.get(2).times(level.z()));
  }
}
