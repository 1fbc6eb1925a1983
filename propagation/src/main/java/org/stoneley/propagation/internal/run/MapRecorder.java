package org.stoneley.propagation.internal.run;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import org.stoneley.base.Vec3;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Shape;
import org.stoneley.earth.internal.GriddedModel;
import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.internal.method.FieldMap;
import org.stoneley.propagation.internal.method.Lattice;
import org.stoneley.propagation.internal.method.Quantity;
import org.stoneley.propagation.internal.method.Scheme;
import org.stoneley.propagation.internal.method.Solver;
import org.stoneley.propagation.internal.problem.Feature;
import org.stoneley.propagation.internal.problem.Maps;
import org.stoneley.propagation.internal.problem.MaterialBounds;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.signal.Band;

/**
 * The step callback that gives any method the maps of a problem. Where a solver gathers a map in
 * its own kernels, this only collects it. Otherwise it samples the wavefield on the map's lattice
 * every few steps, and keeps the running peak or mean square on the host. That is slower, so a
 * method is chosen for it only by name, or when no other can run the case.
 */
public final class MapRecorder implements StepCallback {
  /**
   * The radians of the band's root mean square frequency between samples, over the root of the
   * tolerance. A crest is then missed by a twenty-fourth of the tolerance on average.
   */
  private static final double SAMPLE_PHASE = 1;

  /** Roughly, on one core, for one value of one sample: on a grid, and on a mesh. */
  private static final double GRID_SECONDS = 100e-9;

  private static final double MESH_SECONDS = 400e-9;

  /** A running peak or weighted sum of squares, which checkpoints save as they do any field. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Running(Maps.Kind kind, Lattice lattice, float[] values) implements Field {
    @Override
    public String name() {
      return "map " + kind.key();
    }

    @Override
    public Shape shape() {
      return Shape.volume(Box.of(lattice.nx(), lattice.ny(), lattice.nz()), 0);
    }

    @Override
    public void read(Box planes, float[] into) {
      System.arraycopy(values, first(planes), into, 0, (int) planes.points());
    }

    @Override
    public void write(Box planes, float[] from) {
      System.arraycopy(from, 0, values, first(planes), (int) planes.points());
    }

    private int first(Box planes) {
      if (!planes.with(Axis.Z, 0, lattice.nz()).equals(shape().box())) {
        throw new IllegalArgumentException("A map is copied by whole planes, not " + planes);
      }
      return planes.z0() * lattice.nx() * lattice.ny();
    }
  }

  private final Problem problem;
  private final Scheme scheme;
  private final Solver solver;
  private final List<Running> sampled;
  private final int stride;
  private final int firstStep;
  private final int lastStep;

  MapRecorder(Problem problem, Scheme scheme, Solver solver, double tolerance) {
    this.problem = problem;
    this.scheme = scheme;
    this.solver = solver;
    sampled =
        sampledKinds(problem, scheme)
            .map(kind -> {
              Lattice lattice = lattice(problem, scheme, kind);
              return new Running(kind, lattice, new float[Math.toIntExact(lattice.points())]);
            })
            .toList();
    stride = sampled.isEmpty() ? 1 : stride(problem, scheme, tolerance);
    firstStep = scheme.stepNearest(problem.maps().start());
    lastStep = scheme.stepNearest(problem.sampling().end());
  }

  /** Why no solver's wavefield can be sampled for a problem's maps, as a clause. */
  static Optional<String> obstacle(Problem problem, String method) {
    Map<Feature, String> features = Feature.of(problem);
    if (features.containsKey(Feature.PGV_MAP)) {
      // Under water the ground is the seabed, and a lattice is level.
      boolean dryAndLevel =
          (problem.model() instanceof LayeredModel || problem.model() instanceof GriddedModel)
              && problem.domain().topography() == null
              && MaterialBounds.of(problem.model()).fluid().isEmpty();
      if (!dryAndLevel) {
        return Optional.ofNullable(features.get(Feature.PGV_MAP));
      }
    }
    // Spectral elements give no pressure in a solid.
    boolean blind =
        features.containsKey(Feature.GLOBE)
            || (method.equals("sem") && features.containsKey(Feature.SOLID));
    return Optional.ofNullable(features.get(Feature.PRESSURE_MAPS)).filter(_ -> blind);
  }

  /** How many values the sampled maps hold. */
  public static long values(Problem problem, Scheme scheme) {
    return sampledKinds(problem, scheme)
        .mapToLong(kind -> lattice(problem, scheme, kind).points())
        .sum();
  }

  /** About how long the sampling takes in one pass. */
  public static double seconds(Problem problem, Scheme scheme, double tolerance) {
    long values = values(problem, scheme);
    return values == 0
        ? 0
        : (scheme.work().onMesh() ? MESH_SECONDS : GRID_SECONDS)
            * values
            * scheme.steps()
            / stride(problem, scheme, tolerance);
  }

  private static Stream<Maps.Kind> sampledKinds(Problem problem, Scheme scheme) {
    return problem.maps().quantities().stream().filter(kind -> !scheme.gathers(kind));
  }

  private static int stride(Problem problem, Scheme scheme, double tolerance) {
    double apart = SAMPLE_PHASE * Math.sqrt(tolerance) / Band.of(problem, 1).rms(w -> w);
    return Math.clamp((long) (apart / scheme.timeStep()), 1, Solver.MAX_BATCH);
  }

  /** A map of the ground is cheap, so it gets points at half the spacing. */
  private static Lattice lattice(Problem problem, Scheme scheme, Maps.Kind kind) {
    Domain domain = problem.domain();
    boolean ground = kind == Maps.Kind.PGV;
    double apart = scheme.nodeSpacing() / (ground ? 2 : 1);
    int[] gaps = new int[3];
    Arrays.setAll(gaps, axis -> Math.max(1, (int) Math.ceil(domain.size(axis) / apart)));
    return new Lattice(
        domain.low(),
        new Vec3(
            domain.size(0) / gaps[0],
            domain.size(1) / gaps[1],
            ground ? 1 : domain.size(2) / gaps[2]),
        gaps[0] + 1,
        gaps[1] + 1,
        ground ? 1 : gaps[2] + 1);
  }

  @Override
  public long nextAfter(int step) {
    if (sampled.isEmpty() || step >= lastStep) {
      return Long.MAX_VALUE;
    }
    return step < firstStep
        ? firstStep
        : Math.min(lastStep, step + stride - (step - firstStep) % stride);
  }

  @Override
  public void perform(int step) {
    Map<Quantity, float[]> fields = new EnumMap<>(Quantity.class);
    for (Running map : sampled) {
      Function<Quantity, float[]> field =
          quantity ->
              fields.computeIfAbsent(quantity, _ -> solver.sample(quantity, map.lattice, step));
      float[] held = map.values;
      switch (map.kind) {
        case PGV -> {
          float[] x = field.apply(Quantity.VX);
          float[] y = field.apply(Quantity.VY);
          float[] z = field.apply(Quantity.VZ);
          for (int n = 0; n < held.length; n++) {
            held[n] =
                Math.max(
                    held[n],
                    (float)
                        Math.sqrt(
                            (double) x[n] * x[n] + (double) y[n] * y[n] + (double) z[n] * z[n]));
          }
        }
        case PEAK_PRESSURE -> {
          float[] pressure = field.apply(Quantity.PRESSURE);
          for (int n = 0; n < held.length; n++) {
            held[n] = Math.max(held[n], Math.abs(pressure[n]));
          }
        }
        case RMS_PRESSURE -> {
          // The root is kept, since a square could leave the range of a float.
          float[] pressure = field.apply(Quantity.PRESSURE);
          double weight = weight(step);
          for (int n = 0; n < held.length; n++) {
            held[n] =
                (float) Math.sqrt((double) held[n] * held[n] + weight * pressure[n] * pressure[n]);
          }
        }
      }
    }
  }

  /** A sample's share of the mean, by the trapezoid rule. */
  private double weight(int step) {
    if (firstStep == lastStep) {
      return 1;
    }
    int before = step == firstStep ? 0 : (step - firstStep - 1) % stride + 1;
    return (before + Math.min(stride, lastStep - step)) / 2.0 / (lastStep - firstStep);
  }

  /** What a checkpoint must hold beside the solver's state. */
  List<Field> state() {
    return List.copyOf(sampled);
  }

  /** The maps that the problem asks for, as they stand. */
  List<FieldMap> maps() {
    Maps asked = problem.maps();
    List<FieldMap> maps = new ArrayList<>();
    if (asked.quantities().stream().anyMatch(scheme::gathers)) {
      solver.maps().stream().filter(map -> asked.has(map.kind())).forEach(maps::add);
    }
    sampled.forEach(map -> maps.add(new FieldMap(map.kind, map.lattice, map.values.clone())));
    return maps;
  }
}
