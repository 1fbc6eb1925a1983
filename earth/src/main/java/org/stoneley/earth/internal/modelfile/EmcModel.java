package org.stoneley.earth.internal.modelfile;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.stoneley.base.internal.Numbers;
import org.stoneley.earth.internal.globe.CellRefinement;
import org.stoneley.earth.internal.globe.ReferenceEllipsoid;
import org.stoneley.earth.internal.globe.Tessellation;
import org.stoneley.earth.internal.model.Layer;
import org.stoneley.earth.internal.model.Profile;
import org.stoneley.earth.internal.model.TessellatedModel;
import org.stoneley.earth.internal.model.Wave;
import org.stoneley.earth.internal.radial.RadialFiles;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.netcdf.NetCdf;

/** A model in the NetCDF form of EarthScope's Earth Model Collaboration, laid into ak135. */
final class EmcModel {
  /** Finer grids are sampled on fewer vertices than they have columns. */
  private static final double MOST_VERTICES = 200_000;

  /** A grid that reaches no further than this into a layer leaves it alone. */
  private static final double GRAZE = 2;

  private EmcModel() {}

  static TessellatedModel read(Path file, ReferenceEllipsoid ellipsoid, Consumer<String> warnings) {
    NetCdf stored = NetCdf.read(file);
    Map<Wave, EmcField> fields = new EnumMap<>(Wave.class);
    try {
      for (Wave wave : Wave.values()) {
        EmcField.find(stored, wave).ifPresent(field -> fields.put(wave, field));
      }
    } catch (IllegalArgumentException e) {
      throw new BadInputException(file + ": " + e.getMessage() + ".", e);
    }
    if (fields.isEmpty()) {
      throw new BadInputException(
          "%s has no P or S speed on a 3D grid among %s. Call the variable vp, vs, dvp or dvs."
              .formatted(file, stored.variables().stream().map(NetCdf.Variable::name).toList()));
    }
    if (!fields.containsKey(Wave.P)) {
      warnings.accept(file + " holds only S speeds, so P waves travel in ak135.");
    }
    EmcField grid = fields.values().iterator().next();
    Tessellation tessellation = tessellate(grid, ellipsoid, warnings);
    List<Layer> layers = new ArrayList<>();
    for (Layer layer : TessellatedModel.of(RadialFiles.standard("ak135"), ellipsoid).layers()) {
      Profile reference = layer.profiles().getFirst();
      boolean reached =
          grid.depth.last() > ReferenceEllipsoid.RADIUS - reference.top() + GRAZE
              && grid.depth.first() < ReferenceEllipsoid.RADIUS - reference.bottom() - GRAZE;
      layers.add(
          reached
              ? Layer.of(
                  layer.name(),
                  tessellation,
                  u ->
                      column(
                          fields, grid, reference, ellipsoid.latitude(u), ellipsoid.longitude(u)))
              : layer);
    }
    String waves = fields.keySet().stream().map(Wave::name).collect(Collectors.joining(" and "));
    return new TessellatedModel(
        "%s speeds of %s in ak135".formatted(waves, file.getFileName()), ellipsoid, layers);
  }

  private static Profile column(
      Map<Wave, EmcField> fields, EmcField grid, Profile reference, double north, double east) {
    if (grid.latitude.outside(north) > grid.latitude.step()
        || grid.longitude.outside(east) > grid.longitude.step()) {
      return reference;
    }
    return Profile.sample(
        reference.bottom(),
        reference.top(),
        DoubleStream.concat(
            reference.nodes(), grid.depth.knots().map(depth -> ReferenceEllipsoid.RADIUS - depth)),
        (wave, radius) -> {
          EmcField field = fields.get(wave);
          return field == null
              ? reference.at(wave, radius)
              : 1
                  / field.speed(
                      ReferenceEllipsoid.RADIUS - radius,
                      north,
                      east,
                      depth -> 1 / reference.at(wave, ReferenceEllipsoid.RADIUS - depth));
        });
  }

  /** Half the grid's spacing, where that is affordable: vertices do not fall on its samples. */
  private static Tessellation tessellate(
      EmcField grid, ReferenceEllipsoid ellipsoid, Consumer<String> warnings) {
    NetCdfAxis north = grid.latitude;
    NetCdfAxis east = grid.longitude;
    double area =
        (east.last() - east.first())
            * Math.toDegrees(
                Math.sin(Math.toRadians(north.last())) - Math.sin(Math.toRadians(north.first())));
    double spacing = Math.min(north.step(), east.step());
    double edge = Math.max(0.7 * spacing, 2 * Math.sqrt(area / MOST_VERTICES));
    if (edge > 1.5 * spacing) {
      warnings.accept(
          "The model's grid is sampled every %s degrees or less, to bound its memory."
              .formatted(Numbers.show(Math.ceil(100 * edge) / 100)));
    }
    return Tessellation.of(
        CellRefinement.where(cell -> {
          double latitude = ellipsoid.latitude(cell.centre());
          double reach = cell.degrees() + 2 * spacing;
          double narrowing = Math.cos(Math.toRadians(Math.min(90, Math.abs(latitude) + reach)));
          return cell.degrees() > edge
              && north.outside(latitude) < reach
              && east.outside(ellipsoid.longitude(cell.centre())) * narrowing < reach;
        }));
  }
}
