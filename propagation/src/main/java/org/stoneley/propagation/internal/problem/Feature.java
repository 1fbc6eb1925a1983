package org.stoneley.propagation.internal.problem;

import static org.stoneley.base.internal.Numbers.show;

import java.util.Arrays;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.ToDoubleFunction;
import org.stoneley.base.Plane;
import org.stoneley.base.Surface;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.CellShape;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.earth.internal.GlobeModel;
import org.stoneley.earth.internal.GriddedModel;
import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.earth.internal.Material;
import org.stoneley.earth.internal.MeshModel;
import org.stoneley.propagation.Domain;

/**
 * What a case may have that not every method can run. A method lists those that it can, so it
 * refuses any that is added later.
 */
public enum Feature {
  GLOBE("it is a globe"),
  TWO_DIMENSIONS("it is 2D"),
  TETRAHEDRA("its model is a mesh of tetrahedra"),
  HEXAHEDRA("its model is a mesh of hexahedra"),
  SOLID("it has a solid"),
  GRID("its model is a grid"),
  TOPOGRAPHY("it has topography"),
  CURVED_INTERFACES("a layer's top is an elevation grid or a profile"),
  /** Two interfaces cross inside the box. */
  CROSSING_INTERFACES("its interfaces cross"),
  /** An interface cuts the ground, or the top of the box. */
  OUTCROP("an interface cuts the surface"),
  ANISOTROPY("it has anisotropy"),
  TILTED_ANISOTROPY("its anisotropy is not VTI"),
  CONSTANT_Q("it has Q"),
  NONLINEARITY("it has nonlinearity (B/A)"),
  POWER_LAW("it has power-law absorption"),
  INITIAL_PRESSURE("it has an initial pressure"),
  PGV_MAP("it asks for a map of peak ground velocity"),
  PRESSURE_MAPS("it asks for a map of pressure"),
  CHANGING_MODEL("its model is to change within bounds");

  private final String clause;

  Feature(String clause) {
    this.clause = clause;
  }

  /** The first feature of a case that is not among these, as a clause such as "it has a solid". */
  public static Optional<String> beyond(Problem problem, Feature... supported) {
    Map<Feature, String> found = of(problem);
    Arrays.stream(supported).forEach(found::remove);
    return found.values().stream().findFirst();
  }

  /** A clause if the model is to change and is anisotropic, which no method takes. */
  public static Optional<String> boundedAnisotropy(Problem problem) {
    return Optional.of("it has both anisotropy and bounds, which do not limit its speeds")
        .filter(_ -> problem.bounds().isPresent() && of(problem).containsKey(ANISOTROPY));
  }

  /** The features of a case, each with a clause that names it. */
  public static Map<Feature, String> of(Problem problem) {
    Map<Feature, String> found = of(problem.model(), problem.domain());
    Maps maps = problem.maps();
    INITIAL_PRESSURE.addIf(problem.initialPressure() != null, found);
    CHANGING_MODEL.addIf(problem.bounds().isPresent(), found);
    PGV_MAP.addIf(maps.has(Maps.Kind.PGV), found);
    PRESSURE_MAPS.addIf(!maps.ofPressure().isEmpty(), found);
    return found;
  }

  /** The features of the ground alone. */
  public static Map<Feature, String> of(EarthModel model, Domain domain) {
    Map<Feature, String> found = new EnumMap<>(Feature.class);
    switch (model) {
      case LayeredModel layered -> {
        layered.layers().forEach(material -> addMaterial(material, found));
        CURVED_INTERFACES.addIf(
            layered.interfaces().stream().anyMatch(top -> !(top instanceof Plane)), found);
        addCrossings(layered.interfaces(), domain, found);
      }
      case GriddedModel grid -> {
        GRID.addIf(true, found);
        boolean solid = grid.vs().max() > 0;
        SOLID.addIf(solid, found);
        GriddedModel.GriddedAnisotropy axes = grid.anisotropy();
        ANISOTROPY.addIf(axes != null, found);
        TILTED_ANISOTROPY.addIf(
            axes != null && (axes.tilt().min() != 0 || axes.tilt().max() != 0), found);
        CONSTANT_Q.addIf(
            Double.isFinite(grid.qp().min()) || (solid && Double.isFinite(grid.qs().min())), found);
        NONLINEARITY.addIf(grid.nonlinearity().max() > 0, found);
        POWER_LAW.addIf(grid.absorption().max() > 0, found);
      }
      case MeshModel mesh -> {
        (mesh.shape() == CellShape.TETRAHEDRON ? TETRAHEDRA : HEXAHEDRA).addIf(true, found);
        mesh.materials().forEach(material -> addMaterial(material, found));
      }
      case GlobeModel _ -> GLOBE.addIf(true, found);
    }
    TWO_DIMENSIONS.addIf(domain.is2D(), found);
    TOPOGRAPHY.addIf(domain.topography() != null, found);
    return found;
  }

  /** The maps whose quantity a model has: PGV needs a solid, and pressure a fluid off the globe. */
  public static Set<Feature> mapsOf(Problem problem) {
    List<Material> materials =
        switch (problem.model()) {
          case LayeredModel layered -> layered.layers();
          case MeshModel mesh -> mesh.materials();
          case GriddedModel _, GlobeModel _ -> List.of();
        };
    Map<Feature, String> found = of(problem.model(), problem.domain());
    Set<Feature> maps = EnumSet.noneOf(Feature.class);
    if (found.containsKey(SOLID) || found.containsKey(GLOBE)) {
      maps.add(PGV_MAP);
    }
    if (materials.stream().anyMatch(Material::isFluid)
        || (problem.model() instanceof GriddedModel grid && grid.vs().min() == 0)) {
      maps.add(PRESSURE_MAPS);
    }
    return maps;
  }

  private static void addMaterial(Material material, Map<Feature, String> found) {
    SOLID.addIf(!material.isFluid(), found);
    ANISOTROPY.addIf(material.anisotropy() != null, found);
    TILTED_ANISOTROPY.addIf(material.anisotropy() != null && !material.anisotropy().isVti(), found);
    CONSTANT_Q.addIf(material.hasQ(), found);
    NONLINEARITY.addIf(material.nonlinearity() > 0, found);
    POWER_LAW.addIf(material.absorption() > 0, found);
  }

  /** If any two interfaces cross, then two that follow each other do. */
  private static void addCrossings(List<Surface> tops, Domain domain, Map<Feature, String> found) {
    Surface ground = domain.ground();
    for (int i = tops.size() - 1; i >= 0; i--) {
      int layer = i + 2;
      crossing(ground, tops.get(i), domain)
          .ifPresent(at ->
              found.put(
                  OUTCROP,
                  "the top of layer %s cuts the surface, and is above it at %s"
                      .formatted(layer, at)));
      if (i > 0) {
        crossing(tops.get(i - 1), tops.get(i), domain)
            .ifPresent(at ->
                found.put(
                    CROSSING_INTERFACES,
                    "the tops of layers %s and %s cross, and are out of order at %s"
                        .formatted(layer - 1, layer, at)));
      }
    }
  }

  /**
   * Where the lower of two surfaces rises furthest above the upper, if it is below it elsewhere.
   */
  private static Optional<String> crossing(Surface upper, Surface lower, Domain domain) {
    ToDoubleFunction<Vec3> gap = at -> lower.depthAt(at) - upper.depthAt(at);
    List<Surface> both = List.of(upper, lower);
    double hair = 1e-9 * domain.size(2);
    return domain
        .places(both)
        .min(Comparator.comparingDouble(gap))
        .filter(at -> gap.applyAsDouble(at) < -hair)
        .filter(_ -> domain.places(both).anyMatch(at -> gap.applyAsDouble(at) > hair))
        .map(at ->
            "x = %s m".formatted(show(at.x()))
                + (domain.is2D() ? "" : ", y = %s m".formatted(show(at.y()))));
  }

  private void addIf(boolean present, Map<Feature, String> found) {
    if (present) {
      found.put(this, clause);
    }
  }
}
