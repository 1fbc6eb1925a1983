package org.stoneley.waves.internal.sem;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.function.IntPredicate;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.Program;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.earth.internal.Vec3;
import org.stoneley.earth.internal.planet.Planet;
import org.stoneley.parallel.Communicator;
import org.stoneley.parallel.Ranks;
import org.stoneley.waves.internal.method.Cells;
import org.stoneley.waves.internal.method.FieldMap;
import org.stoneley.waves.internal.method.Fields;
import org.stoneley.waves.internal.method.Lattice;
import org.stoneley.waves.internal.method.Quantity;
import org.stoneley.waves.internal.method.Solver;
import org.stoneley.waves.internal.problem.Domain;
import org.stoneley.waves.internal.problem.Maps;
import org.stoneley.waves.internal.problem.Problem;
import org.stoneley.waves.internal.ranks.Courier;
import org.stoneley.waves.internal.sem.part.Cut;
import org.stoneley.waves.internal.sem.part.Region;
import org.stoneley.waves.internal.sem.part.Seam;
import org.stoneley.waves.internal.sem.part.Shore;
import org.stoneley.waves.internal.sem.points.Chart;
import org.stoneley.waves.internal.sem.points.Pictures;
import org.stoneley.waves.internal.sem.points.Sources;

/**
 * One rank's wavefield. A step does the fluid and then the solid, which needs the fluid's new
 * pressure. In each, the outer elements come first, and their forces travel while the inner ones
 * run.
 */
final class SemSolver implements Solver {
  /** Below this the time loop has no use for a peak's place, which is slow to find. */
  private static final double ALARMING = 1e7;

  /** What runs before a medium's forces are sent, and while they travel. */
  private record Stage(Region region, Program before, Program meanwhile) {}

  private final SemScheme scheme;
  private final Problem problem;
  private final Cut cut;
  private final Backend backend;
  private final Communicator ranks;
  private final Map<Boolean, Region> regions = new LinkedHashMap<>();
  private final Field samples;
  private final Pictures pictures;
  private final List<Stage> stages = new ArrayList<>();
  private final Program last;
  private final Courier courier = new Courier();

  private long waited;

  SemSolver(SemScheme scheme, Cut cut, Backend backend, Communicator ranks) {
    this.scheme = scheme;
    this.cut = cut;
    this.backend = backend;
    this.ranks = ranks;
    problem = scheme.problem();
    for (boolean fluid : List.of(true, false)) {
      if (cut.has(fluid)) {
        regions.put(fluid, new Region(cut, fluid, scheme.tracksPeaks(), backend, ranks));
      }
    }
    Region rock = regions.get(false);
    Region water = regions.get(true);
    Shore shore =
        rock == null || water == null ? null : new Shore(cut, rock, water, backend, ranks.rank());
    IntPredicate owned = element -> cut.owner(element) == ranks.rank();
    Sources.Signals signals = scheme.signals();
    Field table = backend.allocate("signals", scheme.sources().tableShape());
    table.write(table.shape().box(), signals.table());
    samples = backend.allocate("samples", Fields.samplesShape(scheme.channels()));
    pictures =
        new Pictures(
            cut.setting(),
            scheme.places(),
            Chart.of(problem.model()),
            regions,
            owned,
            signals.unit());

    List<Kernel> kernels = new ArrayList<>();
    regions.forEach((fluid, region) -> {
      kernels.addAll(scheme.receivers().kernels(samples, fluid, region, owned, backend));
      kernels.addAll(scheme.sources().kernels(signals, table, fluid, region, owned));
      kernels.addAll(shore == null ? List.of() : shore.onto(fluid));
      kernels.addAll(region.outer());
      if (region.points().shared() > 0) {
        stages.add(new Stage(region, compile(kernels), compile(region.inner())));
        kernels.clear();
      } else {
        kernels.addAll(region.inner());
      }
      kernels.add(region.medium().step());
    });
    last = compile(kernels);
  }

  private Program compile(List<Kernel> kernels) {
    return kernels.isEmpty() ? (_, _) -> {} : backend.compile(List.of(List.copyOf(kernels)));
  }

  @Override
  public void advance(int firstStep, int steps, float[][] raw) {
    double peaksFrom = scheme.tracksPeaks() ? scheme.stepAt(problem.maps().start()) : 0;
    int end = firstStep + steps;
    for (int step = firstStep; step < end; ) {
      if (step == peaksFrom && step > 0) {
        Field peak = Objects.requireNonNull(regions.get(false)).medium().peak();
        peak.write(peak.shape().box(), new float[(int) peak.shape().box().points()]);
      }
      int stop = step < peaksFrom ? (int) Math.min(peaksFrom, end) : end;
      run(step, stop - step);
      step = stop;
    }
    Fields.unpack(Fields.summed(Fields.read(samples), ranks), firstStep, steps, raw);
  }

  private void run(int firstStep, int steps) {
    if (stages.isEmpty()) {
      last.run(firstStep, steps);
      return;
    }
    for (int step = firstStep; step < firstStep + steps; step++) {
      int now = step;
      for (Stage stage : stages) {
        Seam seam = stage.region.seam();
        stage.before.run(now, 1);
        seam.start(stage.region.medium().force());
        if (Ranks.underMpi()) {
          courier.during(seam::isDone, () -> stage.meanwhile.run(now, 1));
        } else {
          stage.meanwhile.run(now, 1);
        }
        waited += seam.finish(stage.region.medium().force());
      }
      last.run(now, 1);
    }
  }

  @Override
  public List<Field> state() {
    return regions.values().stream().flatMap(region -> region.state().stream()).toList();
  }

  @Override
  public double energy() {
    double own = regions.values().stream().mapToDouble(Region::energy).sum();
    return ranks.reduceObjects(own, Double::sum);
  }

  @Override
  public Peak peak() {
    return peak(ALARMING);
  }

  @Override
  public Vec3 peakPlace() {
    return peak(0).position();
  }

  private Peak peak(double alarming) {
    Peak own =
        regions.values().stream()
            .map(region -> region.peak(backend, alarming))
            .max(Comparator.comparingDouble(Peak::magnitude))
            .orElseThrow();
    Vec3 at = own.position();
    double[] worst =
        ranks.reduceObjects(
            new double[] {own.magnitude(), at.x(), at.y(), at.z()},
            (a, b) -> Double.compare(a[0], b[0]) < 0 ? b : a);
    return new Peak(worst[0], new Vec3(worst[1], worst[2], worst[3]));
  }

  @Override
  public float[] sample(Quantity quantity, Lattice lattice, int steps) {
    return Fields.summed(pictures.sample(quantity, lattice), ranks);
  }

  @Override
  public List<FieldMap> maps() {
    if (!scheme.tracksPeaks()) {
      return List.of();
    }
    Domain domain = problem.domain();
    int nx = (int) Math.ceil(domain.size(0) / scheme.spacing());
    int ny = (int) Math.ceil(domain.size(1) / scheme.spacing());
    Lattice lattice =
        problem.model() instanceof Planet planet
            ? Lattice.ofGlobe(Math.toDegrees(scheme.spacing() / planet.radius()), 0)
            : new Lattice(
                domain.low(),
                new Vec3(domain.size(0) / nx, domain.size(1) / ny, 1),
                nx + 1,
                ny + 1,
                1);
    float[] speeds = Fields.summed(pictures.peakSpeeds(lattice, domain), ranks);
    return List.of(new FieldMap(Maps.Kind.PGV, lattice, speeds));
  }

  @Override
  public Optional<Cells> cells() {
    return ranks.rank() == 0 ? Optional.of(MeshView.of(cut)) : Optional.empty();
  }

  @Override
  public double waitedSeconds() {
    return waited * 1e-9;
  }

  @Override
  public void close() {
    courier.close();
    regions.values().forEach(Region::close);
  }
}
