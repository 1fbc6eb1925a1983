import java.lang.management.ManagementFactory;
import org.stoneley.base.Vec3;
import org.stoneley.earth.*;
import org.stoneley.propagation.*;
import org.stoneley.propagation.Receiver.Recording;
import org.stoneley.waves.*;

static final int SHOTS = 8;
static final int RECEIVERS = 100;
static final RegularGrid GRID = RegularGrid.of(10, 81, 81, 81);

double loopStart;
double loopEnd;

/**
 * What a propagator's shots cost outside their time loops, on a grid of a million points: the
 * processor time of the calling thread, which does all the work. The arguments are any of
 * "constant", "acoustic" and "elastic", which run by fd, and "kspace", "sem" and "dg", which are
 * acoustic. Each kernel that is compiled loads a class, so the classes that a shot loads are
 * counted.
 */
void main(String[] forms) {
  for (String form : forms) {
    boolean elastic = form.equals("elastic");
    VelocityModel.Builder model =
        VelocityModel.gridded(GRID)
            .set(Property.VP, GRID.sample(at -> 2000 + 0.6 * at.z() + 0.1 * at.x() + 0.05 * at.y()))
            .set(
                Property.DENSITY,
                GRID.sample(at -> form.equals("constant") ? 2000 : 2000 + 0.3 * at.z()))
            .set(Property.VS, GRID.sample(at -> elastic ? 1150 + 0.3 * at.z() : 0));
    var acquisition =
        new Acquisition(
            Domain.covering(GRID),
            TimeAxis.of(0.5, 0.002),
            IntStream.range(0, SHOTS).mapToObj(n -> shot(50 + 25 * n, elastic)).toList());
    Simulation settings =
        resolved(Simulation.of(Case.of(model.build(), acquisition)), form)
            .backend("cpu")
            .threads(1)
            .callbacks(WavefieldCallback.every(Integer.MAX_VALUE, _ -> loopStart = milliseconds()))
            .listener(
                new RunListener() {
                  @Override
                  public void progress(Progress progress) {
                    loopEnd = milliseconds();
                  }
                });
    try (Propagator waves = Propagator.open(settings, ModelBounds.of(Property.VP, 2000, 2800))) {
      IO.println(
          "%s: %d points, %d steps".formatted(form, waves.plan().points(), waves.plan().steps()));
      acquisition.shots().forEach(shot -> time("shot", () -> waves.forward(shot)));
      VelocityModel next =
          model.set(Property.VP, GRID.sample(at -> 2100 + 0.5 * at.z() + 0.1 * at.x())).build();
      time(
          "new model and shot",
          () -> {
            waves.setModel(next);
            waves.forward(acquisition.shots().getFirst());
          });
    }
  }
}

Simulation resolved(Simulation settings, String form) {
  return switch (form) {
    case "kspace" -> settings.method(Method.KSPACE).spacing(10.5);
    case "sem" -> settings.method(Method.SEM).spacing(9.6).order(4);
    case "dg" -> settings.method(Method.DG).spacing(50).order(3);
    default -> settings.method(Method.FD).spacing(9.6).order(8);
  };
}

Shot shot(double x, boolean elastic) {
  Vec3 at = new Vec3(x, 401, 103);
  Wavelet wavelet = Wavelet.ricker(12);
  double depth = elastic ? 0 : 20;
  return Shot.of(
      elastic ? new Source.Force(at, wavelet, new Vec3(0, 0, 1)) : Source.pressure(at, wavelet),
      Receiver.line(
          "R",
          new Vec3(x + 150, 400, depth),
          new Vec3(x + 500, 420, depth),
          RECEIVERS,
          elastic ? Recording.VELOCITY : Recording.PRESSURE));
}

void time(String what, Runnable work) {
  long classes = loadedClasses();
  double start = milliseconds();
  work.run();
  double loop = loopEnd - loopStart;
  IO.println(
      "  %s: %.0f ms outside a loop of %.0f ms, and %d classes"
          .formatted(what, milliseconds() - start - loop, loop, loadedClasses() - classes));
}

long loadedClasses() {
  return ManagementFactory.getClassLoadingMXBean().getTotalLoadedClassCount();
}

double milliseconds() {
  return 1e-6 * ManagementFactory.getThreadMXBean().getCurrentThreadCpuTime();
}
