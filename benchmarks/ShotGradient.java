import java.lang.management.ManagementFactory;
import org.stoneley.base.Vec3;
import org.stoneley.earth.*;
import org.stoneley.propagation.*;
import org.stoneley.waves.*;

/**
 * Times one shot and its gradient on one thread. docs/methods/performance.md has the cases.
 *
 * <pre>
 * ShotGradient acoustic|elastic FOLDER SPACING ORDER   Marmousi2, from vp.f32, vs.f32 and density.f32
 * ShotGradient cube GIGABYTES                          200 points a side, and 2,000 steps
 * </pre>
 */
void main(String[] arguments) throws IOException {
  if (arguments[0].equals("cube")) {
    cube(Double.parseDouble(arguments[1]));
    return;
  }
  RegularGrid grid = RegularGrid.of(20, 500, 1, 174);
  Path folder = Path.of(arguments[1]);
  var model = VelocityModel.gridded(grid).set(Property.VP, read(folder.resolve("vp.f32")));
  ModelBounds bounds = ModelBounds.of(Property.VP, 1500, 4770);
  if (arguments[0].equals("elastic")) {
    model.set(Property.VS, read(folder.resolve("vs.f32")));
    model.set(Property.DENSITY, read(folder.resolve("density.f32")));
    bounds = bounds.and(Property.VS, 800, 2800).and(Property.DENSITY, 1000, 2700);
  } else {
    model.set(Property.DENSITY, 1000);
  }
  Shot shot =
      Shot.of(
          Source.pressure(new Vec3(5000, 0, 40), new Wavelet.Ricker(5, 0.3)),
          hydrophones(new Vec3(800, 0, 400), new Vec3(8780, 0, 400), 400));
  Domain domain = Domain.covering(grid).withAbsorbingTop();
  var acquisition = new Acquisition(domain, TimeAxis.of(6, 0.004), List.of(shot));
  time(
      AdjointSetup.of(model.build(), acquisition, bounds)
          .spacing(Double.parseDouble(arguments[2]))
          .order(Integer.parseInt(arguments[3])),
      shot,
      12);
}

void cube(double gigabytes) {
  RegularGrid grid = RegularGrid.of(10, 181, 181, 181);
  float[] vp = grid.sample(at -> 1600 + at.z() + 50 * Math.sin(at.x() / 200 + at.y() / 300));
  var model = VelocityModel.gridded(grid).set(Property.VP, vp).set(Property.DENSITY, 1000).build();
  Shot shot =
      Shot.of(
          Source.pressure(new Vec3(900, 900, 100), Wavelet.ricker(14)),
          hydrophones(new Vec3(100, 1100, 100), new Vec3(1700, 1100, 100), 101));
  Domain domain = Domain.covering(grid).withAbsorbingTop();
  var acquisition = new Acquisition(domain, TimeAxis.of(2.4, 0.004), List.of(shot));
  time(
      AdjointSetup.of(model, acquisition, ModelBounds.of(Property.VP, 1500, 3500))
          .spacing(10)
          .order(8)
          .absorbingPoints(10)
          .memory((long) (gigabytes * 1e9)),
      shot,
      1);
}

List<Receiver> hydrophones(Vec3 start, Vec3 end, int count) {
  return Receiver.line("H", start, end, count, Receiver.Recording.PRESSURE);
}

void time(AdjointSetup given, Shot shot, int rounds) {
  AdjointSetup setup = given.backend("cpu").threads(1);
  setup.describe().forEach((label, fact) -> IO.println(label + ": " + fact));
  try (DifferentiablePropagator waves = setup.open()) {
    double forward = Double.POSITIVE_INFINITY;
    double gradient = Double.POSITIVE_INFINITY;
    for (int round = 0; round < rounds; round++) {
      double start = seconds();
      float[][] traces = waves.forward(shot).toArray();
      double middle = seconds();
      waves.adjoint(shot, traces);
      forward = Math.min(forward, middle - start);
      gradient = Math.min(gradient, seconds() - middle);
    }
    IO.println("forward %.3f s, gradient %.3f s".formatted(forward, gradient));
  }
}

/** The processor time of the whole process. */
double seconds() {
  return 1e-9
      * ManagementFactory.getPlatformMXBean(com.sun.management.OperatingSystemMXBean.class)
          .getProcessCpuTime();
}

float[] read(Path file) throws IOException {
  ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(file)).order(ByteOrder.LITTLE_ENDIAN);
  float[] values = new float[bytes.remaining() / Float.BYTES];
  bytes.asFloatBuffer().get(values);
  return values;
}
