package org.stoneley.propagation.internal.fd;

import java.util.ArrayList;
import java.util.List;
import java.util.function.DoubleSupplier;
import java.util.stream.Stream;
import org.stoneley.base.Vec3;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.Program;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.propagation.internal.fd.grid.FdGrid;
import org.stoneley.propagation.internal.fd.grid.Stagger;
import org.stoneley.propagation.internal.fd.physics.FdDiscretization;
import org.stoneley.propagation.internal.fd.physics.FdEquations;
import org.stoneley.propagation.internal.fd.physics.FieldComponent;
import org.stoneley.propagation.internal.fd.points.FdFieldSampler;
import org.stoneley.propagation.internal.fd.points.FdReceivers;
import org.stoneley.propagation.internal.fd.points.FdSources;
import org.stoneley.propagation.internal.method.Fields;
import org.stoneley.propagation.internal.method.Lattice;
import org.stoneley.propagation.internal.method.Quantity;
import org.stoneley.propagation.internal.method.Solver;
import org.stoneley.propagation.internal.ranks.Subdomain;

/** The equations, sources and receivers of a case, compiled into one program. */
final class FdSolver implements Solver {
  private final Subdomain subdomain;
  private final FdDiscretization discretization;
  private final FdEquations equations;
  private final double stressUnit;
  private final Field samples;
  private final float[] batch;

  private final Program program;
  private final DoubleSupplier energy;
  private final EarthModel model;
  private final Backend backend;

  FdSolver(
      Backend backend,
      Subdomain subdomain,
      FdDiscretization discretization,
      EarthModel model,
      FdEquations equations,
      FdSources sources,
      FdReceivers receivers) {
    this.subdomain = subdomain;
    this.discretization = discretization;
    this.backend = backend;
    this.model = model;
    this.equations = equations;
    stressUnit = sources.stressUnit();
    equations.sampleModel(subdomain.window(), backend.hostThreads());
    Field signals = sources.table(backend::allocate);
    samples = backend.allocate("samples", Fields.samplesShape(receivers.channels()));
    batch = new float[Math.toIntExact(samples.shape().box().points())];
    List<List<Kernel>> phases = new ArrayList<>();
    for (int step = 0; step < equations.phases(); step++) {
      phases.add(
          Stream.of(
                  sources.kernels(equations, signals, step, true, subdomain.window()),
                  equations.kernels(step),
                  sources.kernels(equations, signals, step, false, subdomain.window()),
                  receivers.kernels(equations, samples, step))
              .flatMap(List::stream)
              .toList());
    }
    program = subdomain.compile(phases, equations.state(), samples);
    energy = subdomain.summed(this::energyIn);
  }

  @Override
  public void advance(int firstStep, int steps, float[][] raw) {
    program.run(firstStep, steps);
    subdomain.whole(samples).read(samples.shape().box(), batch);
    Fields.unpack(batch, firstStep, steps, raw);
  }

  @Override
  public List<Field> state() {
    return equations.state().stream().map(subdomain::whole).toList();
  }

  @Override
  public Peak peak() {
    // Any growth reaches these within a few steps, even that of a pure shear wave.
    Backend.Peak peak =
        Stream.of(
                FieldComponent.ZZ,
                FieldComponent.VX,
                discretization.seabed() == null ? FieldComponent.ZZ : FieldComponent.FLUID_STRESS)
            .map(component -> equations.field(component, 0))
            .distinct()
            .map(subdomain::peak)
            .max((a, b) -> Float.compare(a.magnitude(), b.magnitude()))
            .orElseThrow();
    FdGrid grid = discretization.grid();
    return new Peak(
        peak.magnitude(),
        new Vec3(
            grid.place(Stagger.NORMAL, 0, peak.x()),
            grid.place(Stagger.NORMAL, 1, peak.y()),
            grid.place(Stagger.NORMAL, 2, peak.z())));
  }

  @Override
  public double energy() {
    return energy.getAsDouble();
  }

  /** Stretched cells count as unstretched ones. */
  private double energyIn(Box part) {
    // A buoyancy may be the mean with the cell before, which the grid's first cells lack.
    Box all = discretization.grid().box();
    Box box =
        part.overlap(all.with(Axis.X, all.x0() + 1, all.x1()).with(Axis.Y, all.y0() + 1, all.y1()));
    double sum = 0;
    for (FdEquations.Store store :
        box.points() == 0 ? List.<FdEquations.Store>of() : equations.energy()) {
      double[] planes = backend.squareSums(store.field(), store.coefficient(), box);
      for (int k = 0; k < planes.length; k++) {
        sum += planes[k] * discretization.grid().axis(2).weight(false, box.z0() + k);
      }
    }
    return sum;
  }

  @Override
  public float[] sample(Quantity quantity, Lattice lattice, int steps) {
    var sampler = new FdFieldSampler(discretization.grid(), lattice, subdomain::whole);
    if (!Quantity.WAVEFIELD.contains(quantity)) {
      return equations
          .material()
          .map(view -> sampler.material(view, quantity))
          .orElseGet(() -> sampler.material(model, quantity));
    }
    int axis = Quantity.VELOCITIES.indexOf(quantity);
    float[] values = new float[Math.toIntExact(lattice.points())];
    sampler.add(
        equations.picture(quantity, steps),
        axis < 0 ? Stagger.NORMAL : FieldComponent.velocity(axis).stagger(),
        stressUnit / (axis < 0 ? 1 : discretization.units().impedance()),
        values);
    return values;
  }
}
