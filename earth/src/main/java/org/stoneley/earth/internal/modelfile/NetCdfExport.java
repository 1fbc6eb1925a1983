package org.stoneley.earth.internal.modelfile;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.globe.ReferenceEllipsoid;
import org.stoneley.earth.internal.globe.Weights;
import org.stoneley.earth.internal.model.Layer;
import org.stoneley.earth.internal.model.Probe;
import org.stoneley.earth.internal.model.Profile;
import org.stoneley.earth.internal.model.TessellatedModel;
import org.stoneley.earth.internal.model.Wave;
import org.stoneley.earth.internal.model.Zones;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.geotess.GeoTessModel;
import org.stoneley.formats.internal.netcdf.NetCdf;
import org.stoneley.formats.internal.netcdf.NetCdf.Variable;

/** Samples a model on a grid of depth, latitude and longitude, in the form that EMC uses. */
public final class NetCdfExport {
  private static final double MOST_POINTS = 2e8;

  /** Each discontinuity is sampled this far above and below, in km. */
  private static final double BESIDE = 0.05;

  /** Bounds and spacing in degrees. */
  public record Region(double south, double north, double west, double east, double step) {
    public Region {
      if (!(south >= -90
          && south < north
          && north <= 90
          && west < east
          && east - west <= 360
          && step > 0)) {
        throw new BadInputException(
            "A region needs south < north within ±90, west < east within 360 degrees, and a step above 0.");
      }
    }
  }

  private NetCdfExport() {}

  /** Depths that follow the profiles of the crust and the mantle. They are mean depths. */
  public static double[] depths(TessellatedModel model) {
    Zones zones = Zones.of(model);
    DoubleStream.Builder depths = DoubleStream.builder();
    for (Layer layer : model.layers().subList(zones.mantle(), zones.layers())) {
      double top =
          model.ellipsoid().radius()
              - layer.profiles().stream().mapToDouble(Profile::top).average().orElseThrow();
      double bottom =
          model.ellipsoid().radius()
              - layer.profiles().stream().mapToDouble(Profile::bottom).average().orElseThrow();
      for (double depth = top + BESIDE;
          depth < bottom - 2 * BESIDE;
          depth += Math.clamp(depth / 8, 5, 50)) {
        depths.add(depth);
      }
      depths.add(bottom - BESIDE);
    }
    return depths.build().map(depth -> Math.rint(100 * depth) / 100).sorted().distinct().toArray();
  }

  public static void write(TessellatedModel model, Region region, double[] depths, Path file) {
    List<Variable> variables = axes(region, depths.length);
    Variable depth =
        axis(
            "depth",
            Map.of("units", "km", "positive", "down", "long_name", "depth below sea level"),
            depths);
    float[] latitudes = variables.get(0).values();
    float[] longitudes = variables.get(1).values();
    int columns = latitudes.length * longitudes.length;
    Probe probe = new Probe(model);
    for (Wave wave : Wave.values()) {
      float[] speeds = new float[columns * depths.length];
      for (int column = 0; column < columns; column++) {
        Vec3 u =
            model
                .ellipsoid()
                .direction(
                    latitudes[column / longitudes.length], longitudes[column % longitudes.length]);
        for (int k = 0; k < depths.length; k++) {
          probe.at(
              u.times(model.ellipsoid().radius(model.ellipsoid().radius() - depths[k], u.z())));
          speeds[k * columns + column] = (float) (1 / probe.slowness(probe.layer(), wave));
        }
      }
      variables.add(
          new Variable(
              "v" + wave.name().toLowerCase(Locale.ROOT),
              List.of("depth", "latitude", "longitude"),
              Map.of("units", "km/s", "long_name", wave + "-wave velocity"),
              speeds));
    }
    variables.addFirst(depth);
    write(model.description(), variables, file);
  }

  /** Writes every attribute of a GeoTess model that is a map. */
  public static void writeMap(GeoTessModel map, Region region, Path file) {
    int[] corners = map.grid().tessellations().get(map.layers().getFirst().tessellation());
    int[] used = Arrays.stream(corners).sorted().distinct().toArray();
    Weights weights = new Weights(GeoTessModels.tessellation(map.grid(), corners, used));
    ReferenceEllipsoid ellipsoid =
        map.shape().equals("SPHERE") ? ReferenceEllipsoid.SPHERE : ReferenceEllipsoid.WGS84;
    List<Variable> variables = axes(region, 1);
    float[] latitudes = variables.get(0).values();
    float[] longitudes = variables.get(1).values();
    for (int k = 0; k < map.attributes().size(); k++) {
      float[] values = new float[latitudes.length * longitudes.length];
      for (int i = 0; i < values.length; i++) {
        weights.at(
            ellipsoid.direction(
                latitudes[i / longitudes.length], longitudes[i % longitudes.length]));
        double sum = 0;
        for (int corner = 0; corner < 3; corner++) {
          float[] stored = map.profiles()[used[weights.vertex(corner)]][0].values();
          sum += weights.weight(corner) * (stored.length == 0 ? Double.NaN : stored[k]);
        }
        values[i] = (float) sum;
      }
      String name = map.attributes().get(k);
      variables.add(
          new Variable(
              name.replaceAll("\\W", "_"),
              List.of("latitude", "longitude"),
              Map.of("units", map.units().get(k), "long_name", name),
              values));
    }
    write(map.description(), variables, file);
  }

  private static void write(String title, List<Variable> variables, Path file) {
    new NetCdf(Map.of("title", title, "Conventions", "CF-1.0", "source", "Stoneley"), variables)
        .write(file);
  }

  private static List<Variable> axes(Region region, int depths) {
    double rows = Math.floor((region.north() - region.south()) / region.step() + 1e-6) + 1;
    double columns = Math.floor((region.east() - region.west()) / region.step() + 1e-6) + 1;
    if (rows * columns * depths > MOST_POINTS) {
      throw new BadInputException(
          "The grid is over the limit of 200 million points. Give a smaller region or a larger step.");
    }
    return new ArrayList<>(
        List.of(
            axis(
                "latitude",
                Map.of("units", "degrees_north"),
                IntStream.range(0, (int) rows)
                    .mapToDouble(i -> region.south() + i * region.step())
                    .toArray()),
            axis(
                "longitude",
                Map.of("units", "degrees_east"),
                IntStream.range(0, (int) columns)
                    .mapToDouble(i -> region.west() + i * region.step())
                    .toArray())));
  }

  private static Variable axis(String name, Map<String, String> attributes, double[] coordinates) {
    float[] values = new float[coordinates.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = (float) coordinates[i];
    }
    return new Variable(name, List.of(name), attributes, values);
  }
}
