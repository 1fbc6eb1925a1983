package org.stoneley.propagation.internal.sem.plan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.planet.Planet;
import org.stoneley.earth.internal.planet.Shell;
import org.stoneley.formats.BadInputException;
import org.stoneley.propagation.internal.method.WaveSpeeds;
import org.stoneley.propagation.internal.sem.mesh.CubedSphere;
import org.stoneley.propagation.internal.sem.mesh.HexMesh;
import org.stoneley.propagation.internal.sem.mesh.MappedMesh;
import org.stoneley.propagation.internal.sem.mesh.RegionMaterial;
import org.stoneley.propagation.internal.sem.mesh.ShellMaterial;

/**
 * Meshes a planet. Element layers end on its discontinuities, and the elements double in width with
 * depth wherever all that lies below allows it.
 */
final class GlobeMesher implements SemMesher {
  /**
   * A solid shell thinner than this share of an element would set the time step, so it is averaged.
   */
  private static final double THIN = 0.2;

  /** A thin shell below this depth is followed all the same. */
  private static final double SHALLOW = 200e3;

  /**
   * Deep elements may be this much wider than their speed allows, since surface waves miss them.
   */
  private static final double DEEP_SLACK = 1.2;

  /** The central cube's corners reach this share of the way to the first discontinuity. */
  private static final double CUBE_REACH = 0.75;

  private static final int MOST_DOUBLINGS = 4;

  /** The share of the tolerance for the elements. A globe has no absorbing layers to allow for. */
  private static final double SHARE = 0.8;

  /** Each node has its own geometry, material and gravity, so higher degrees outgrow the cache. */
  private static final int HIGHEST_DEGREE = 6;

  /** A chunk's side gets no further group of elements for a fraction of one that is under this. */
  private static final double SPARED_ELEMENT = 0.02;

  /**
   * What decides a mesh.
   *
   * @param frequency the one that the speeds are given at, over the one that the planet has them at
   * @param transit the longest that the slowest wave may take to cross an element
   * @param thinning the factor on the thickness of element layers
   */
  record Sizing(double frequency, double transit, double thinning, int doublings)
      implements CandidateMesh.Layout {
    HexMesh mesh(Planet planet, int degree) {
      var mesher = new GlobeMesher(planet, frequency);
      return mesher
          .mesh(mesher.zones(transit * mesher.slowest()), degree, this)
          .orElseThrow(() -> new BadInputException("the globe has no room for its doublings."))
          .mesh;
    }
  }

  /** A mesh of so many elements, with their width at the surface. */
  private record Meshed(HexMesh mesh, long elements, double width) {}

  /** Shells that the mesh does not part. */
  private record Zone(double top, double bottom, RegionMaterial filling, boolean averaged) {}

  private final Planet planet;
  private final double frequency;

  /** The frequency is the one to give the speeds at, over the one that the planet has them at. */
  GlobeMesher(Planet planet, double frequency) {
    this.planet = planet;
    this.frequency = frequency;
  }

  static WaveSpeeds speeds(Planet planet) {
    return WaveSpeeds.of(
        IntStream.range(0, planet.shells().size())
            .boxed()
            .flatMap(n ->
                planet.shells().get(n).knots().stream()
                    .map(knot -> WaveSpeeds.of(planet.radial(n, 1000 * knot.radius())))));
  }

  /** The slowest speed at the top of the mantle. */
  @Override
  public double slowest() {
    int shell = planet.shells().size() - 1;
    while (shell > 0 && planet.shells().get(shell).isCrust()) {
      shell--;
    }
    return WaveSpeeds.of(planet.radial(shell, planet.shells().get(shell).top())).slowest();
  }

  @Override
  public double share() {
    return SHARE;
  }

  @Override
  public int highestDegree() {
    return HIGHEST_DEGREE;
  }

  @Override
  public List<Recipe> recipes(SemResolution resolution, double transit, double refinement) {
    List<Zone> zones = zones(transit * slowest());
    List<Recipe> recipes = new ArrayList<>();
    // Thinner element layers make room for more doublings.
    for (double thinning : List.of(1.0, 0.8, 0.6)) {
      for (int doublings = 0; doublings <= MOST_DOUBLINGS; doublings++) {
        Sizing sizing = new Sizing(frequency, transit, thinning, doublings);
        Optional<CandidateMesh> candidate =
            mesh(zones, resolution.basis().degree(), sizing)
                .map(made -> candidate(made, resolution, sizing));
        recipes.add(_ -> candidate);
      }
    }
    return recipes;
  }

  private CandidateMesh candidate(Meshed made, SemResolution resolution, Sizing sizing) {
    double crossing = Math.min(sizing.transit, made.width / slowest());
    return new CandidateMesh(
        made.mesh, made.elements, resolution, made.width, crossing, 0, 0, made.width, sizing);
  }

  /** A mesh, or nothing if it has no room for so many doublings. */
  private Optional<Meshed> mesh(List<Zone> zones, int degree, Sizing sizing) {
    double transit = sizing.transit;
    double thinning = sizing.thinning;
    int doublings = sizing.doublings;
    double cube = CUBE_REACH * zones.getLast().top / CubedSphere.cornerRatio();
    double[] thicknesses =
        zones.stream()
            .mapToDouble(z -> z.top - (z.bottom > 0 ? z.bottom : CUBE_REACH * z.top))
            .toArray();
    IntToDoubleFunction radius =
        n ->
            zones.get(n / ElementLayering.DEPTHS).top
                - thicknesses[n / ElementLayering.DEPTHS]
                    * (n % ElementLayering.DEPTHS + 0.5)
                    / ElementLayering.DEPTHS;
    double[] sizes = new double[zones.size() * ElementLayering.DEPTHS];
    Arrays.setAll(
        sizes,
        n ->
            thinning
                * transit
                * speed(zones.get(n / ElementLayering.DEPTHS), radius.applyAsDouble(n), transit));
    List<ElementLayering.Row> rows =
        new ElementLayering(
                thicknesses,
                sizes,
                n -> radius.applyAsDouble(n) / planet.radius(),
                _ -> _ -> Double.POSITIVE_INFINITY)
            .all();
    double quarter = Math.PI / 2 * planet.radius();
    int unit = doublings == 0 ? 1 : 2 << doublings;
    int side =
        unit
            * (int)
                Math.min(
                    1e4,
                    Math.ceil(
                        quarter * thinning / rows.getFirst().widest() / unit - SPARED_ELEMENT));
    double width = quarter / side;
    List<CubedSphere.Tier> tiers = new ArrayList<>();
    int halvings = 0;
    for (ElementLayering.Row row : rows) {
      Zone zone = zones.get(row.layer());
      boolean halves =
          halvings < 3 * doublings
              && !zone.averaged
              && zone.bottom > 0
              && DEEP_SLACK * row.widest() / thinning >= width * (2 << (halvings / 3));
      int axis = halves ? halvings++ % 3 : CubedSphere.NO_AXIS;
      tiers.add(
          new CubedSphere.Tier(zone.top, zone.bottom, row.from(), row.to(), axis, zone.filling));
    }
    if (halvings < 3 * doublings) {
      return Optional.empty();
    }
    CubedSphere sphere = new CubedSphere(side, tiers, cube);
    HexMesh mesh = new MappedMesh(sphere, planet.smoothedOver(width / degree)::deformed);
    return Optional.of(new Meshed(mesh, sphere.count(), width));
  }

  /** Waves far longer than the crust is thick travel at the mantle's speed. */
  private double speed(Zone zone, double radius, double transit) {
    Vec3 at = new Vec3(0, 0, radius);
    Shell shell = planet.shells().get(planet.shellAt(at));
    boolean thin = shell.isCrust() && planet.radius() - shell.bottom() < transit * slowest();
    WaveSpeeds speeds = WaveSpeeds.of(zone.filling.at(at));
    // Shear waves in an inner core hardly reach the surface, and would halve the step.
    if (zone.bottom == 0 && planet.shells().stream().anyMatch(Shell::isFluid)) {
      return Math.sqrt(speeds.slowest() * speeds.fastest());
    }
    return thin ? slowest() : speeds.slowest();
  }

  /** From the top down. The crust is one zone, or a part of the one below. */
  private List<Zone> zones(double size) {
    List<Shell> shells = planet.shells();
    List<Zone> zones = new ArrayList<>();
    for (int last = shells.size() - 1, first = last; first >= 0; first--) {
      double top = shells.get(last).top();
      Shell shell = shells.get(first);
      boolean joins =
          first > 0
              && !shell.isFluid()
              && !shells.get(first - 1).isFluid()
              && (shells.get(first - 1).isCrust()
                  || (top - shell.bottom() < THIN * size
                      && planet.radius() - shell.bottom() < SHALLOW));
      if (!joins) {
        boolean averaged = first > 0 && ShellMaterial.isKinked(planet, last);
        zones.add(
            new Zone(
                top,
                shell.bottom(),
                new ShellMaterial(planet, first, last, averaged, frequency),
                averaged));
        last = first - 1;
      }
    }
    return zones;
  }
}
