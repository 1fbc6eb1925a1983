package org.stoneley.tomography.internal.grid;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.globe.CellRefinement;
import org.stoneley.earth.internal.globe.Tessellation;
import org.stoneley.earth.internal.model.Layer;
import org.stoneley.earth.internal.model.Profile;
import org.stoneley.earth.internal.model.TessellatedModel;
import org.stoneley.earth.internal.model.Wave;
import org.stoneley.earth.internal.model.Zones;
import org.stoneley.tomography.internal.ray.RayMedium;

/**
 * Makes each 3D model of an inversion, by applying the slowness changes at the grid's nodes to the
 * starting model. That model is resampled once, so that it can hold whatever the grid adds to it.
 */
public final class Overlay {
  private final InversionGrid grid;
  private final RayMedium medium;
  private final Zones zones;
  private final double surface;
  private final TessellatedModel start;

  public Overlay(RayMedium medium, InversionGrid grid) {
    this.grid = grid;
    this.medium = medium;
    surface = medium.ellipsoid().radius();
    zones = medium.reference().zones();
    NodeBasis basis = new NodeBasis(grid, medium);
    Map<Set<Tessellation>, Tessellation> unions = new HashMap<>();
    List<Layer> layers = new ArrayList<>(medium.model().layers());
    for (int index = zones.mantle(); index < layers.size(); index++) {
      Layer layer = layers.get(index);
      List<GridSheet> sheets = basis.isWhole(index) ? List.of() : sheetsIn(layer, index, basis);
      Set<Tessellation> parts =
          Stream.concat(
                  Stream.of(layer.tessellation()), sheets.stream().map(GridSheet::tessellation))
              .collect(Collectors.toSet());
      Tessellation union =
          unions.computeIfAbsent(
              parts,
              _ ->
                  shared(
                      Tessellation.of(
                          parts.stream()
                              .map(Tessellation::refinement)
                              .reduce(CellRefinement::or)
                              .orElseThrow()),
                      unions.values()));
      Function<Vec3, Profile> columns = layer.columns();
      layers.set(
          index,
          Layer.of(
              layer.name(),
              union,
              direction -> {
                Profile own = columns.apply(direction);
                DoubleStream radii = sheets.stream().mapToDouble(sheet -> surface - sheet.depth());
                return Profile.sample(
                    own.bottom(), own.top(), DoubleStream.concat(own.nodes(), radii), own::at);
              }));
    }
    start =
        new TessellatedModel(
            TessellatedModel.INVERTED + medium.model().description(), medium.ellipsoid(), layers);
  }

  /** Layers that share one tessellation are searched once for each point of a ray. */
  private static Tessellation shared(Tessellation own, Collection<Tessellation> earlier) {
    return earlier.stream()
        .filter(other ->
            other.vertexCount() == own.vertexCount()
                && IntStream.range(0, own.vertexCount())
                    .allMatch(i -> other.vertex(i).equals(own.vertex(i))))
        .findFirst()
        .orElse(own);
  }

  /** The sheets that have a share in a layer. */
  private List<GridSheet> sheetsIn(Layer layer, int index, NodeBasis basis) {
    double top = surface - layer.profiles().stream().mapToDouble(Profile::top).max().orElseThrow();
    double bottom =
        surface - layer.profiles().stream().mapToDouble(Profile::bottom).min().orElseThrow();
    List<GridSheet> sheets = new ArrayList<>();
    for (Wave wave : Wave.values()) {
      double first = basis.place(top, index, wave);
      if (!Double.isNaN(first)) {
        sheets.addAll(
            grid.sheets()
                .subList((int) first, (int) Math.ceil(basis.place(bottom, index, wave)) + 1));
      }
    }
    return sheets;
  }

  /** The starting model, changed by the values at the grid's nodes. */
  public TessellatedModel apply(double[] values) {
    NodeBasis basis = new NodeBasis(grid, medium);
    List<Layer> layers = new ArrayList<>(start.layers());
    for (int index = zones.mantle(); index < layers.size(); index++) {
      Layer layer = layers.get(index);
      List<Profile> profiles = new ArrayList<>();
      for (Profile own : layer.profiles()) {
        if (grid.isRadial() && !profiles.isEmpty()) {
          profiles.add(profiles.getFirst());
          continue;
        }
        Vec3 direction = layer.tessellation().vertex(profiles.size());
        Profile changed = new Profile(own.radii(), own.p().clone(), own.s().clone());
        for (Wave wave : Wave.values()) {
          for (int i = 0; i < own.radii().length; i++) {
            changed.slowness(wave)[i] *=
                (float)
                    Math.exp(
                        InversionGrid.PERCENT
                            * basis.value(
                                values, direction, surface - own.radii()[i], index, wave));
          }
        }
        profiles.add(changed);
      }
      layers.set(index, new Layer(layer.name(), layer.tessellation(), profiles));
    }
    return new TessellatedModel(start.description(), start.ellipsoid(), layers);
  }
}
