package org.stoneley.earth.internal.modelfile;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.globe.CellRefinement;
import org.stoneley.earth.internal.globe.Tessellation;
import org.stoneley.earth.internal.model.Layer;
import org.stoneley.earth.internal.model.Probe;
import org.stoneley.earth.internal.model.Profile;
import org.stoneley.earth.internal.model.TessellatedModel;
import org.stoneley.formats.internal.geotess.GeoTessGrid;
import org.stoneley.formats.internal.geotess.GeoTessModel;
import org.stoneley.formats.internal.geotess.GeoTessWriter;

/** Writes a model as GeoTess does: slownesses at true radii. */
public final class GeoTessExport {
  /** GeoTess interpolates the ellipsoid's radius, which is right to 25 m on such triangles. */
  private static final double COARSEST_WRITTEN = 4;

  private GeoTessExport() {}

  /** Writes PSLOWNESS and SSLOWNESS, which Sandia's ray tracer and locator take. */
  public static void write(TessellatedModel model, Path file) {
    Map<Tessellation, Tessellation> written = new LinkedHashMap<>();
    for (Layer layer : model.layers()) {
      written.computeIfAbsent(layer.tessellation(), GeoTessExport::fineEnough);
    }
    List<Tessellation> tessellations = List.copyOf(written.values());
    Map<Vec3, Integer> vertices = new LinkedHashMap<>();
    List<int[]> triangles = new ArrayList<>();
    for (Tessellation tessellation : tessellations) {
      int[] corners = new int[3 * tessellation.triangleCount()];
      Arrays.setAll(
          corners,
          i ->
              vertices.computeIfAbsent(
                  tessellation.vertex(tessellation.corner(i / 3, 2 - i % 3)),
                  _ -> vertices.size()));
      triangles.add(corners);
    }
    List<GeoTessModel.Layer> names = new ArrayList<>();
    GeoTessModel.Profile[][] profiles =
        new GeoTessModel.Profile[vertices.size()][model.layers().size()];
    Probe probe = new Probe(model);
    for (Layer layer : model.layers()) {
      int index = names.size();
      Tessellation tessellation = Objects.requireNonNull(written.get(layer.tessellation()));
      names.add(new GeoTessModel.Layer(layer.name(), tessellations.indexOf(tessellation)));
      Set<Vec3> own =
          IntStream.range(0, tessellation.vertexCount())
              .mapToObj(tessellation::vertex)
              .collect(Collectors.toSet());
      Function<Vec3, Profile> columns = layer.columns();
      vertices.forEach((vertex, number) ->
          profiles[number][index] =
              stored(own.contains(vertex) ? columns.apply(vertex) : null, probe.at(vertex), index));
    }
    GeoTessWriter.write(
        file,
        new GeoTessModel(
            GeoTessModels.description(model),
            model.ellipsoid().name(),
            List.of("PSLOWNESS", "SSLOWNESS"),
            List.of("sec/km", "sec/km"),
            names,
            new GeoTessGrid(Tessellation.pack(vertices.keySet()), triangles),
            profiles));
  }

  private static Tessellation fineEnough(Tessellation tessellation) {
    boolean coarse =
        IntStream.range(0, tessellation.triangleCount())
            .anyMatch(t -> Math.toDegrees(tessellation.size(t)) > 1.5 * COARSEST_WRITTEN);
    return coarse
        ? Tessellation.of(tessellation.refinement().or(CellRefinement.uniform(COARSEST_WRITTEN)))
        : tessellation;
  }

  /** GeoTess wants neighbouring layers to meet at every vertex, even one that they do not use. */
  private static GeoTessModel.Profile stored(@Nullable Profile column, Probe probe, int layer) {
    double bottom = probe.boundary(layer);
    double top = Math.max(bottom, probe.boundary(layer + 1));
    if (column == null) {
      return new GeoTessModel.Profile(
          new float[] {(float) probe.radiusOf(bottom), (float) probe.radiusOf(top)}, new float[0]);
    }
    Profile fitted = Profile.sample(bottom, top, column.nodes(), column::at);
    float[] radii = new float[fitted.radii().length];
    float[] values = new float[2 * radii.length];
    for (int i = 0; i < radii.length; i++) {
      radii[i] =
          (float) probe.radiusOf(i == 0 ? bottom : i == radii.length - 1 ? top : fitted.radii()[i]);
      values[2 * i] = fitted.p()[i];
      values[2 * i + 1] = fitted.s()[i];
    }
    return new GeoTessModel.Profile(radii, values);
  }
}
