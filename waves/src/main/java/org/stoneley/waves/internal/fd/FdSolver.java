package org.stoneley.waves.internal.fd;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.Program;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.earth.internal.Vec3;
import org.stoneley.waves.internal.fd.grid.Grid;
import org.stoneley.waves.internal.fd.grid.Site;
import org.stoneley.waves.internal.fd.physics.Component;
import org.stoneley.waves.internal.fd.physics.Equations;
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
  private final Program withDrag;

  FdSolver(
      Backend backend,
      Share share,
      Setting setting,
      Equations equations,
      Sources sources,
      Receivers receivers) {
    this.share = share;
    this.setting = setting;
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
    withDrag =
        Double.isInfinite(setting.absorbing().dragAfter())
            ? program
            : share.compile(
                phases.stream()
                    .map(phase -> Stream.concat(equations.drag().stream(), phase.stream()).toList())
                    .toList(),
                equations.state(),
                samples);
  }

  @Override
  public void advance(int firstStep, int steps, float[][] raw) {
    // On a whole batch, where ranks have just exchanged their margins.
    double batches = setting.absorbing().dragAfter() / setting.units().step() / MAX_BATCH;
    double first = MAX_BATCH * Math.ceil(batches);
    int early = (int) Math.clamp(first - firstStep, 0, steps);
    if (early > 0) {
      program.run(firstStep, early);
    }
    if (early < steps) {
      withDrag.run(firstStep + early, steps - early);
    }
    share.whole(samples).read(samples.shape().box(), batch);
    Fields.unpack(batch, firstStep, steps, raw);
  }

  @Override
  public List<Field> state() {
    return equations.state().stream().map(share::whole).toList();
  }

  @Override
  public Peak peak() {
    // Any growth reaches these two within a step, even that of a pure shear wave.
    Field stress = equations.field(Component.ZZ, 0);
    Field velocity = equations.field(Component.VX, 0);
    Backend.Peak first = share.peak(stress);
    Backend.Peak second = velocity.equals(stress) ? first : share.peak(velocity);
    Backend.Peak peak = Float.compare(first.magnitude(), second.magnitude()) < 0 ? second : first;
    Grid grid = setting.grid();
    return new Peak(
        peak.magnitude(),
        new Vec3(
            grid.position(Site.NORMAL, 0, peak.x()),
            grid.position(Site.NORMAL, 1, peak.y()),
            grid.position(Site.NORMAL, 2, peak.z())));
  }

  @Override
  public float[] sample(Quantity quantity, Lattice lattice, int steps) {
    var pictures = new Pictures(setting.grid(), lattice, share::whole);
    List<Component> parts =
        switch (quantity) {
          case PRESSURE -> List.of(Component.XX, Component.YY, Component.ZZ);
          case VX -> List.of(Component.VX);
          case VY -> List.of(Component.VY);
          case VZ -> List.of(Component.VZ);
          case VP, VS, DENSITY -> List.of();
        };
    if (parts.isEmpty()) {
      return pictures.material(equations.material(), quantity);
    }
    List<Field> fields = parts.stream().map(c -> equations.field(c, steps)).distinct().toList();
    double scale =
        stressUnit / (quantity == Quantity.PRESSURE ? -fields.size() : setting.units().impedance());
    float[] values = new float[Math.toIntExact(lattice.points())];
    fields.forEach(field -> pictures.add(field, parts.getFirst().site(), scale, values));
    return values;
  }
}
