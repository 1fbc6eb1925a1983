package org.stoneley.waves.internal.fd;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.stream.Stream;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.Program;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.earth.internal.Vec3;
import org.stoneley.waves.internal.fd.grid.Grid;
import org.stoneley.waves.internal.fd.grid.Site;
import org.stoneley.waves.internal.fd.physics.Component;
import org.stoneley.waves.internal.fd.physics.Equations;
import org.stoneley.waves.internal.fd.physics.Patches;
import org.stoneley.waves.internal.fd.physics.Setting;
import org.stoneley.waves.internal.fd.points.Pictures;
import org.stoneley.waves.internal.fd.points.Receivers;
import org.stoneley.waves.internal.fd.points.Sources;
import org.stoneley.waves.internal.method.Fields;
import org.stoneley.waves.internal.method.Lattice;
import org.stoneley.waves.internal.method.Quantity;
import org.stoneley.waves.internal.method.Solver;
import org.stoneley.waves.internal.ranks.Share;

/** The equations, sources and receivers of a case, compiled into one program. */
final class FdSolver implements Solver {
  private final Share share;
  private final Setting setting;
  private final Equations equations;
  private final double stressUnit;
  private final Field samples;
  private final float[] batch;

  private final Program program;
  private final DoubleSupplier energy;
  private final EarthModel model;

  FdSolver(
      Backend backend,
      Share share,
      Setting setting,
      EarthModel model,
      Equations equations,
      Sources sources,
      Receivers receivers) {
    this.share = share;
    this.setting = setting;
    this.model = model;
    this.equations = equations;
    stressUnit = sources.stressUnit();
    equations.sampleModel(share.window());
    Field signals = sources.table(backend::allocate);
    samples = backend.allocate("samples", Fields.samplesShape(receivers.channels()));
    batch = new float[Math.toIntExact(samples.shape().box().points())];
    List<List<Kernel>> phases = new ArrayList<>();
    for (int step = 0; step < equations.phases(); step++) {
      phases.add(
          Stream.of(
                  sources.kernels(equations, signals, step, true, share.window()),
                  equations.kernels(step),
                  sources.kernels(equations, signals, step, false, share.window()),
                  receivers.kernels(equations, samples, step))
              .flatMap(List::stream)
              .toList());
    }
    program = share.compile(phases, equations.state(), samples);
    energy = share.summed(this::energyIn);
  }

  @Override
  public void advance(int firstStep, int steps, float[][] raw) {
    program.run(firstStep, steps);
    share.whole(samples).read(samples.shape().box(), batch);
    Fields.unpack(batch, firstStep, steps, raw);
  }

  @Override
  public List<Field> state() {
    return equations.state().stream().map(share::whole).toList();
  }

  @Override
  public Peak peak() {
    // Any growth reaches these within a few steps, even that of a pure shear wave.
    Backend.Peak peak =
        Stream.of(
                Component.ZZ,
                Component.VX,
                setting.seabed() == null ? Component.ZZ : Component.FLUID_STRESS)
            .map(component -> equations.field(component, 0))
            .distinct()
            .map(share::peak)
            .max((a, b) -> Float.compare(a.magnitude(), b.magnitude()))
            .orElseThrow();
    Grid grid = setting.grid();
    return new Peak(
        peak.magnitude(),
        new Vec3(
            grid.place(Site.NORMAL, 0, peak.x()),
            grid.place(Site.NORMAL, 1, peak.y()),
            grid.place(Site.NORMAL, 2, peak.z())));
  }

  @Override
  public double energy() {
    return energy.getAsDouble();
  }

  /** Stretched cells count as unstretched ones. */
  private double energyIn(Box part) {
    double sum = 0;
    for (Equations.Store store : equations.energy()) {
      for (int z = part.z0(); z < part.z1(); z++) {
        Box plane = part.with(Axis.Z, z, z + 1);
        float[] values = Patches.read(store.field(), plane);
        float[] coefficients = Patches.read(store.coefficient(), plane);
        double level = 0;
        for (int n = 0; n < values.length; n++) {
          level += coefficients[n] == 0 ? 0 : values[n] * values[n] / coefficients[n];
        }
        sum += level * setting.grid().axis(2).weight(false, z);
      }
    }
    return sum;
  }

  @Override
  public float[] sample(Quantity quantity, Lattice lattice, int steps) {
    var pictures = new Pictures(setting.grid(), lattice, share::whole);
    if (!Quantity.WAVEFIELD.contains(quantity)) {
      return equations
          .material()
          .map(view -> pictures.material(view, quantity))
          .orElseGet(() -> pictures.material(model, quantity));
    }
    int axis = Quantity.VELOCITIES.indexOf(quantity);
    float[] values = new float[Math.toIntExact(lattice.points())];
    pictures.add(
        equations.picture(quantity, steps),
        axis < 0 ? Site.NORMAL : Component.velocity(axis).site(),
        stressUnit / (axis < 0 ? 1 : setting.units().impedance()),
        values);
    return values;
  }
}
