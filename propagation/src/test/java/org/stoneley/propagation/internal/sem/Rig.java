package org.stoneley.propagation.internal.sem;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.apache.commons.math3.linear.ArrayRealVector;
import org.stoneley.base.Vec3;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.Program;
import org.stoneley.compute.internal.backends.Backends;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Shape;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.earth.internal.GriddedModel;
import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.earth.internal.Material;
import org.stoneley.earth.internal.Samples;
import org.stoneley.parallel.Communicator;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.TimeAxis;
import org.stoneley.propagation.Wavelet;
import org.stoneley.propagation.internal.method.Accuracy;
import org.stoneley.propagation.internal.method.Fields;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.sem.mesh.ElementGeometry;
import org.stoneley.propagation.internal.sem.mesh.GllBasis;
import org.stoneley.propagation.internal.sem.mesh.HexMesh;
import org.stoneley.propagation.internal.sem.mesh.Topology;
import org.stoneley.propagation.internal.sem.part.MeshPartition;
import org.stoneley.propagation.internal.sem.part.SemRegion;
import org.stoneley.propagation.internal.sem.physics.Gravity;
import org.stoneley.propagation.internal.sem.physics.SemDiscretization;
import org.stoneley.propagation.internal.signal.Relaxation;
import org.stoneley.propagation.internal.verify.SchemeTrial;
import org.stoneley.propagation.internal.verify.WholeSpace;

/** Small problems, and a solid whose steps a test takes by hand. */
public final class Rig implements AutoCloseable {
  public static final Material ROCK = Material.lossless(3000, 1700, 2300);
  public static final Material WATER = Material.lossless(1500, 0, 1000);
  public static final Wavelet WAVELET = new Wavelet.Ricker(6, 0.25);

  private final Backend backend = Backends.open("cpu", 1);
  private final SemDiscretization discretization;
  private final SemRegion region;
  private final Program program;
  private final Vec3[] positions;

  /** A closed body. */
  Rig(HexMesh mesh, int degree, double step) {
    this(mesh, degree, step, null);
  }

  public Rig(HexMesh mesh, int degree, double step, Gravity gravity) {
    discretization =
        new SemDiscretization(
            mesh,
            new GllBasis(degree),
            mesh.fieldAxes(),
            1,
            Relaxation.NONE,
            step,
            mesh.frame(0, HexMesh.corner(0)).u().length(),
            1000,
            gravity);
    region =
        new SemRegion(
            new MeshPartition(discretization, new Topology(mesh), 1),
            false,
            false,
            backend,
            Communicator.alone());
    program =
        backend.compile(
            List.of(
                Stream.concat(region.inner().stream(), Stream.of(region.medium().step()))
                    .toList()));
    positions = new Vec3[region.points().count()];
    for (int element = 0; element < mesh.elements(); element++) {
      ElementGeometry geometry = discretization.geometry(element);
      int[] points = region.points().of(element);
      for (int node = 0; node < points.length; node++) {
        positions[points[node]] = geometry.position(node);
      }
    }
  }

  /** Gives it a shape, at rest. */
  public void set(UnaryOperator<Vec3> motion) {
    Box box = Shape.points(positions.length).box();
    for (int c = 0; c < 3; c++) {
      float[] values = new float[(int) box.points()];
      region.medium().force().get(c).write(box, values);
      for (int point = 0; point < positions.length; point++) {
        values[point] = (float) motion.apply(positions[point]).get(c);
      }
      region.medium().motion().get(c).write(box, values);
    }
  }

  public void run(int steps) {
    program.run(0, steps);
  }

  public Vec3[] motion() {
    return read(region.medium().motion());
  }

  Vec3[] momentum() {
    return read(region.medium().force());
  }

  int nearest(Vec3 place) {
    return IntStream.range(0, positions.length)
        .boxed()
        .min(Comparator.comparingDouble(point -> positions[point].minus(place).length()))
        .orElseThrow();
  }

  private Vec3[] read(List<Field> fields) {
    float[][] values = fields.stream().map(Fields::read).toArray(float[][]::new);
    return IntStream.range(0, positions.length)
        .mapToObj(n -> new Vec3(values[0][n], values[1][n], values[2][n]))
        .toArray(Vec3[]::new);
  }

  @Override
  public void close() {
    region.close();
    backend.close();
  }

  public static Problem problem(
      Domain domain, EarthModel model, double duration, Source source, Vec3... places) {
    List<Receiver> receivers = new ArrayList<>();
    for (Vec3 at : places) {
      receivers.add(
          new Receiver(
              "R" + receivers.size(),
              at,
              model.at(at).isFluid() ? Receiver.Recording.PRESSURE : Receiver.Recording.VELOCITY));
    }
    return new Problem(
        domain, new TimeAxis(duration / 100, 101), model, 6, List.of(source), receivers);
  }

  public static Domain box(double x, double y, double z, boolean freeTop) {
    return new Domain(new Vec3(0, 0, 0), new Vec3(x, y, z), freeTop);
  }

  public static LayeredModel uniform(Material material) {
    return new LayeredModel(List.of(material), List.of());
  }

  public static Accuracy fixed(double width, int degree, int absorbingPoints) {
    return new Accuracy(
        0.01,
        OptionalDouble.of(width / degree),
        OptionalInt.of(degree),
        OptionalDouble.empty(),
        OptionalInt.of(absorbingPoints));
  }

  public static float[][] run(Problem problem, Accuracy accuracy) {
    assertThat(SpectralElements.obstacle(problem)).isEmpty();
    try (Backend cpu = Backends.open("cpu", 0)) {
      return SchemeTrial.run(SpectralElements.plan(problem, accuracy), cpu);
    }
  }

  /** The worst receiver's misfit to another run. */
  public static double misfit(Problem problem, float[][] traces, float[][] other) {
    return SchemeTrial.misfit(
        problem,
        traces,
        Stream.of(other)
            .map(t -> IntStream.range(0, t.length).mapToDouble(n -> t[n]).toArray())
            .toArray(double[][]::new));
  }

  /** The closed form at each receiver of a uniform whole space. */
  public static double[][] exact(Problem problem) {
    Source source = problem.sources().getFirst();
    WholeSpace space = new WholeSpace(problem.model().at(source.position()), 6, problem.sampling());
    return problem.receivers().stream()
        .flatMap(r ->
            source instanceof Source.Pressure sound
                ? Stream.of(space.pressure(sound, r.position()))
                : IntStream.range(0, 3)
                    .mapToObj(axis -> space.velocity(source, r.position(), axis)))
        .toArray(double[][]::new);
  }

  /** A grid of some counts from the origin, sampled from a model. */
  public static GriddedModel sampled(EarthModel model, Vec3 spacing, int nx, int nz) {
    Function<ToDoubleFunction<Material>, Samples> property =
        value -> {
          float[] values = new float[nx * nz];
          for (int n = 0; n < values.length; n++) {
            int column = n / nz;
            values[n] =
                (float)
                    value.applyAsDouble(
                        model.at(new Vec3(column * spacing.x(), 0, n % nz * spacing.z())));
          }
          return new Samples(nx, 1, nz, values);
        };
    Samples lossless = Samples.constant(Double.POSITIVE_INFINITY);
    return new GriddedModel(
        new Vec3(0, 0, 0),
        spacing,
        property.apply(Material::vp),
        property.apply(Material::vs),
        property.apply(Material::density),
        lossless,
        lossless);
  }

  /** The component of a receiver's three traces along a vector. */
  public static double[] along(float[][] traces, Vec3 direction) {
    return IntStream.range(0, traces[0].length)
        .mapToDouble(n -> new Vec3(traces[0][n], traces[1][n], traces[2][n]).dot(direction))
        .toArray();
  }

  public static double misfit(double[] trace, double[] reference) {
    ArrayRealVector exact = new ArrayRealVector(reference);
    return exact.getDistance(new ArrayRealVector(trace)) / exact.getNorm();
  }
}
