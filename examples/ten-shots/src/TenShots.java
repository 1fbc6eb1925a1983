import org.stoneley.base.Vec3;
import org.stoneley.earth.*;
import org.stoneley.plot.Plot;
import org.stoneley.propagation.*;
import org.stoneley.waves.*;

/** Ten shots over a fast lens, which is built as an array. It draws the fifth in shot.png. */
void main() {
  RegularGrid grid = RegularGrid.of(10, 121, 31, 51); // 1200 by 300 by 500 m
  Vec3 lens = new Vec3(600, 150, 300);
  float[] vp =
      grid.sample(at -> 1500 + 0.6 * at.z() + 5e6 / (1e4 + at.minus(lens).dot(at.minus(lens))));
  var model = VelocityModel.gridded(grid).set(Property.VP, vp).set(Property.DENSITY, 1000).build();

  var shots = new ArrayList<Shot>();
  for (int x = 50; x < 550; x += 50) {
    Source gun = Source.pressure(new Vec3(x, 150, 40), Wavelet.ricker(10));
    List<Vec3> cable = new Vec3(x + 200, 150, 40).lineTo(new Vec3(x + 670, 150, 40), 48);
    shots.add(Shot.of(gun, Receiver.numbered("H", cable, Receiver.Recording.PRESSURE)));
  }
  var acquisition = new Acquisition(Domain.covering(grid), TimeAxis.of(0.9, 0.004), shots);

  try (Propagator waves = Propagator.open(model, acquisition)) {
    List<Seismograms> gathers = shots.stream().map(waves::forward).toList();
    Plot.of(gathers.get(4), shots.get(4)).save(Path.of("shot.png"));
  }
}
