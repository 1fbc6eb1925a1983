package org.stoneley.propagation.internal.sem;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import java.util.SplittableRandom;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stoneley.base.Plane;
import org.stoneley.base.SplineSurface;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.Anisotropy;
import org.stoneley.earth.internal.CellShape;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.earth.internal.Material;
import org.stoneley.earth.internal.MeshModel;
import org.stoneley.formats.BadInputException;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.TimeAxis;
import org.stoneley.propagation.internal.method.Accuracy;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.sem.mesh.BoxMesh;
import org.stoneley.propagation.internal.sem.mesh.HexMesh;
import org.stoneley.propagation.internal.sem.mesh.MappedMesh;
import org.stoneley.propagation.internal.sem.mesh.RegionMaterial;
import org.stoneley.propagation.internal.verify.SchemeTrial;
import org.stoneley.propagation.internal.verify.WholeSpace;

/** Spectral elements against closed forms and symmetries. */
class ExactWavesTest {
  private static final Vec3 FROM = new Vec3(71.3, 82.9, 93.1);
  private static final Vec3 TO = new Vec3(338.7, 151.2, 128.6);

  @Test
  @Tag("long")
  void theErrorFallsExponentiallyWithTheDegree() {
    Source.Pressure source = new Source.Pressure(FROM, Rig.WAVELET, 1);
    Problem problem =
        Rig.problem(Rig.box(400, 200, 200, false), Rig.uniform(Rig.WATER), 0.7, source, TO);
    double[][] exact = {new WholeSpace(Rig.WATER, 6, problem.sampling()).pressure(source, TO)};
    double[] errors =
        IntStream.of(4, 6, 8)
            .mapToDouble(degree -> {
              Accuracy accuracy =
                  new Accuracy(
                      1e-4,
                      OptionalDouble.of(120.0 / degree),
                      OptionalInt.of(degree),
                      OptionalDouble.empty(),
                      OptionalInt.of(3 * degree));
              return SchemeTrial.misfit(problem, Rig.run(problem, accuracy), exact);
            })
            .toArray();
    assertThat(errors[0]).isLessThan(0.1);
    assertThat(errors[1]).isLessThan(errors[0] / 10);
    assertThat(errors[2]).isLessThan(errors[1] / 10);
  }

  @Test
  void aLossySolidGivesItsExactWaves() {
    Material rock = new Material(3000, 1700, 2300, 40, 20);
    Source source = new Source.Moment(FROM, Rig.WAVELET, 3e9, -5e9, 1e9, 4e9, -6e9, 2e9);
    Problem problem =
        Rig.problem(Rig.box(400, 200, 200, false), Rig.uniform(rock), 0.7, source, TO);
    WholeSpace exact = new WholeSpace(rock, 6, problem.sampling());
    double[][] reference =
        IntStream.range(0, 3)
            .mapToObj(axis -> exact.velocity(source, TO, axis))
            .toArray(double[][]::new);
    assertThat(SchemeTrial.misfit(problem, Rig.run(problem, Rig.fixed(67, 4, 8)), reference))
        .isLessThan(0.01);
  }

  @Test
  void aUsersMeshOfLossyFluidGivesItsExactWaves() {
    Material water = new Material(1500, 0, 1000, 25, Double.POSITIVE_INFINITY);
    Source.Pressure source = new Source.Pressure(FROM, Rig.WAVELET, 1);
    Problem problem =
        Rig.problem(Rig.box(400, 200, 200, false), hexahedra(water, -1), 0.7, source, TO);
    double[][] exact = {new WholeSpace(water, 6, problem.sampling()).pressure(source, TO)};
    assertThat(SchemeTrial.misfit(problem, Rig.run(problem, Accuracy.of(0.01)), exact))
        .isLessThan(0.01);
  }

  @Test
  void anInvertedElementIsRefusedByNumberAndPlace() {
    Problem problem =
        Rig.problem(
            Rig.box(400, 200, 200, false),
            hexahedra(Rig.WATER, 5),
            0.7,
            new Source.Pressure(FROM, Rig.WAVELET, 1),
            TO);
    assertThatThrownBy(() -> SpectralElements.plan(problem, Accuracy.of(0.03)))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("element 1005 is inverted at [");
  }

  @Test
  void aClosedBoxKeepsItsEnergy() {
    HexMesh mesh =
        new MappedMesh(
            BoxMesh.cube(3, new RegionMaterial.Uniform(Rig.ROCK)),
            p ->
                p.plus(new Vec3(p.y() * p.z(), p.x() * p.x(), -p.x() * p.y()).times(0.15))
                    .times(300));
    try (Rig rig = new Rig(mesh, 4, 0.002)) {
      SplittableRandom random = new SplittableRandom(7);
      rig.set(_ -> new Vec3(random.nextDouble(), random.nextDouble(), random.nextDouble()));
      double start = energy(rig);
      rig.run(5000);
      assertThat(start).isPositive();
      assertThat(energy(rig)).isCloseTo(start, withinPercentage(0.01));
    }
  }

  @Test
  void forceAndReceiverMayChangePlacesUnderAHill() {
    SplineSurface hill =
        SplineSurface.of(
            -200,
            -200,
            20,
            20,
            41,
            31,
            (x, y) -> -70 * Math.exp(-(Math.pow(x - 200, 2) + Math.pow(y - 100, 2)) / 9000));
    Domain domain = new Domain(new Vec3(0, 0, -70), new Vec3(400, 200, 200), true, hill);
    Vec3 slope = new Vec3(250, 120, hill.depthAt(250, 120));
    Vec3 push = new Vec3(1, -2, 3);
    Vec3 pull = new Vec3(2, 1, -1);
    BiFunction<Source, Vec3, float[][]> run =
        (source, at) ->
            Rig.run(
                Rig.problem(domain, Rig.uniform(Rig.ROCK), 0.6, source, at), Rig.fixed(100, 4, 8));
    double[] there = Rig.along(run.apply(new Source.Force(FROM, Rig.WAVELET, push), slope), pull);
    double[] back = Rig.along(run.apply(new Source.Force(slope, Rig.WAVELET, pull), FROM), push);
    assertThat(Rig.misfit(there, back)).isLessThan(1e-3);
  }

  @Test
  @Tag("long")
  void aTiltedSurfaceGivesTheFlatSolutionRotated() {
    double angle = 0.2;
    UnaryOperator<Vec3> turn =
        v ->
            new Vec3(
                v.x() * Math.cos(angle) - v.z() * Math.sin(angle),
                v.y(),
                v.x() * Math.sin(angle) + v.z() * Math.cos(angle));
    Vec3 force = new Vec3(1, -2, 3);
    Vec3 from = new Vec3(90, 83, 60);
    Vec3 to = new Vec3(330, 140, 0);
    SplineSurface slope = SplineSurface.of(-1000, 0, 50, 1, 50, 1, (x, _) -> x * Math.tan(angle));
    float[][] flat =
        Rig.run(
            Rig.problem(
                Rig.box(400, 200, 200, true),
                Rig.uniform(Rig.ROCK),
                0.65,
                new Source.Force(from, Rig.WAVELET, force),
                to),
            Rig.fixed(67, 4, 16));
    float[][] tilted =
        Rig.run(
            Rig.problem(
                new Domain(new Vec3(0, 0, 0), new Vec3(400, 200, 260), true, slope),
                Rig.uniform(Rig.ROCK),
                0.65,
                new Source.Force(turn.apply(from), Rig.WAVELET, turn.apply(force)),
                turn.apply(to)),
            Rig.fixed(67, 4, 16));
    for (Vec3 axis : List.of(new Vec3(1, 0, 0), new Vec3(0, 1, 0), new Vec3(0, 0, 1))) {
      assertThat(Rig.misfit(Rig.along(tilted, turn.apply(axis)), Rig.along(flat, axis)))
          .isLessThan(0.01);
    }
  }

  /**
   * A plane wave's first step from rest is {@code -(c k dt)²} of it. The solid is orthorhombic, and
   * turned.
   */
  @Test
  void anAnisotropicSolidHasItsNineSpeedsAlongItsAxes() {
    double[][] moduli = {{30e9, 6e9, 7e9}, {6e9, 24e9, 8e9}, {7e9, 8e9, 20e9}};
    Anisotropy upright =
        Anisotropy.of(
            30e9, 9e9, 8e9, 0, 0, 0, 24e9, 7e9, 0, 0, 0, 20e9, 0, 0, 0, 8e9, 0, 0, 7e9, 0, 6e9);
    List<Vec3> axes =
        List.of(new Vec3(2, 2, 1).unit(), new Vec3(-2, 1, 2).unit(), new Vec3(1, -2, 2).unit());
    Material rock =
        Material.anisotropic(
            upright.turned(axes.get(0), axes.get(1), axes.get(2)),
            2500,
            Double.POSITIVE_INFINITY,
            Double.POSITIVE_INFINITY);
    Vec3 centre = new Vec3(50, 50, 50);
    double k = 0.03;
    try (Rig rig =
        new Rig(
            new MappedMesh(BoxMesh.cube(3, new RegionMaterial.Uniform(rock)), p -> p.times(100)),
            4,
            0.005)) {
      for (int n = 0; n < 9; n++) {
        Vec3 travel = axes.get(n / 3);
        Vec3 swing = axes.get(n % 3);
        rig.set(at -> swing.times(Math.cos(k * at.minus(centre).dot(travel))));
        rig.run(1);
        double speed = Math.sqrt(1 - rig.motion()[rig.nearest(centre)].dot(swing)) / (k * 0.005);
        assertThat(speed).isCloseTo(Math.sqrt(moduli[n / 3][n % 3] / 2500), withinPercentage(0.05));
      }
    }
  }

  /** Guided waves in soft soil may run backwards, and this crystal's do. A PML amplifies both. */
  @ParameterizedTest
  @ValueSource(booleans = {false, true})
  void theLayersStayQuietLongAfterTheWavesHaveLeft(boolean crystal) {
    Material zinc =
        Material.anisotropic(
            Anisotropy.love(165e8, 62e8, 50e8, 39.6e8, 67e8),
            2500,
            Double.POSITIVE_INFINITY,
            Double.POSITIVE_INFINITY);
    EarthModel model =
        crystal
            ? Rig.uniform(zinc)
            : new LayeredModel(
                List.of(Material.lossless(2000, 600, 1800), Rig.ROCK), List.of(Plane.atDepth(100)));
    Problem brief =
        Rig.problem(
            Rig.box(200, 200, 200, true),
            model,
            1,
            new Source.Force(FROM, Rig.WAVELET, new Vec3(1, 1, 1)),
            new Vec3(180, 20, 0));
    Problem problem =
        new Problem(
            brief.domain(), new TimeAxis(0.02, 1001), model, 6, brief.sources(), brief.receivers());
    double[] trace = Rig.along(Rig.run(problem, Rig.fixed(100, 4, 4)), new Vec3(1, 1, 1));
    double peak = Arrays.stream(trace, 0, 100).map(Math::abs).max().orElseThrow();
    assertThat(Arrays.stream(trace, 900, 1001).map(Math::abs).max().orElseThrow())
        .isLessThan(1e-3 * peak);
  }

  /** Twice the energy that leapfrog steps keep, over one more step. */
  private static double energy(Rig rig) {
    Vec3[] motion = rig.motion();
    Vec3[] momentum = rig.momentum();
    rig.run(1);
    Vec3[] moved = rig.motion();
    Vec3[] pushed = rig.momentum();
    return IntStream.range(0, motion.length)
        .mapToDouble(n ->
            moved[n].minus(motion[n]).dot(pushed[n]) + moved[n].dot(momentum[n].minus(pushed[n])))
        .sum();
  }

  /**
   * A box of uneven cells, each turned its own way, whose sides all absorb. One may be mirrored.
   */
  private static MeshModel hexahedra(Material material, int mirrored) {
    double[] xyz = new double[3 * 7 * 4 * 4];
    for (int n = 0; n < xyz.length; n++) {
      int[] at = {n / 3 % 7, n / 21 % 4, n / 84};
      boolean inside = at[n % 3] % (n % 3 == 0 ? 6 : 3) != 0;
      xyz[n] = at[n % 3] * 200.0 / 3 + (inside ? 8 * Math.sin(n) : 0);
    }
    int[] nodes = new int[8 * 54];
    for (int n = 0; n < nodes.length; n++) {
      int cell = n / 8;
      int[] at = {cell % 6, cell / 6 % 3, cell / 18};
      for (int axis = 0; axis < 3; axis++) {
        boolean flipped = (cell % 2 == 1 && axis < 2) ^ (cell == mirrored && axis == 0);
        at[(axis + cell) % 3] +=
            (CellShape.HEXAHEDRON.reference(n % 8, axis) > 0) ^ flipped ? 1 : 0;
      }
      nodes[n] = at[0] + 7 * (at[1] + 4 * at[2]);
    }
    long[] numbers = IntStream.range(1000, 1054).asLongStream().toArray();
    return new MeshModel(
        CellShape.HEXAHEDRON,
        xyz,
        new MeshModel.Items(nodes, numbers, new int[54]),
        List.of(material),
        new MeshModel.Items(new int[0], new long[0], new int[0]),
        MeshModel.Boundary.ABSORBING);
  }
}
