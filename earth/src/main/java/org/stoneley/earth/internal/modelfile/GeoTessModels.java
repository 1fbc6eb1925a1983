package org.stoneley.earth.internal.modelfile;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.DoubleUnaryOperator;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.globe.ReferenceEllipsoid;
import org.stoneley.earth.internal.globe.Tessellation;
import org.stoneley.earth.internal.model.Layer;
import org.stoneley.earth.internal.model.Profile;
import org.stoneley.earth.internal.model.TessellatedModel;
import org.stoneley.earth.internal.model.Wave;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.geotess.GeoTessGrid;
import org.stoneley.formats.internal.geotess.GeoTessModel;
import org.stoneley.formats.internal.geotess.GeoTessReader;

/** Turns GeoTess's true radii and attributes into mean radii and slownesses. */
final class GeoTessModels {
  private static final Pattern SPEED = Pattern.compile("(?i)v_?([ps])|([ps])_?(?:velocity|speed)");
  private static final Pattern SLOWNESS = Pattern.compile("(?i)([ps])_?slowness");

  /** GeoTess has no field for another planet's radius, so it ends the description. */
  private static final Pattern RADIUS =
      Pattern.compile("\\s*Radius of the planet: ([1-9]\\d{0,5}\\.\\d+) km$");

  /** Which attribute holds a wave, or -1, and what turns it into km/s or s/km. */
  private record Column(int index, boolean slowness, double scale) {
    double speed(GeoTessModel.Profile profile, int node) {
      int attributes = profile.values().length / profile.radii().length;
      double value =
          index < 0 || attributes == 0 ? 0 : scale * profile.values()[node * attributes + index];
      return value > 0 && Double.isFinite(value) ? (slowness ? 1 / value : value) : 0;
    }
  }

  private GeoTessModels() {}

  /** The description to store, from which {@link #read} takes the planet's radius. */
  static String description(TessellatedModel model) {
    double radius = model.ellipsoid().radius();
    return model.description()
        + (radius == ReferenceEllipsoid.RADIUS ? "" : "\nRadius of the planet: " + radius + " km");
  }

  static TessellatedModel read(Path file) {
    GeoTessModel stored = GeoTessReader.readModel(file);
    Column p = column(stored, Wave.P);
    Column s = column(stored, Wave.S);
    if (stored.isSurface() || (p.index() < 0 && s.index() < 0)) {
      throw new BadInputException(
          "%s holds %s%s. Rays need radial profiles of PSLOWNESS, SSLOWNESS, Vp or Vs."
              .formatted(
                  file,
                  String.join(", ", stored.attributes()),
                  stored.isSurface() ? " on a surface" : ""));
    }
    Matcher radius = RADIUS.matcher(stored.description());
    ReferenceEllipsoid ellipsoid =
        (stored.shape().equals("SPHERE") || stored.shape().endsWith("_RCONST")
                ? ReferenceEllipsoid.SPHERE
                : ReferenceEllipsoid.WGS84)
            .withRadius(
                radius.find() ? Double.parseDouble(radius.group(1)) : ReferenceEllipsoid.RADIUS);
    Map<Integer, Tessellation> tessellations = new HashMap<>();
    List<Layer> layers = new ArrayList<>();
    try {
      for (GeoTessModel.Layer layer : stored.layers()) {
        int[] corners = stored.grid().tessellations().get(layer.tessellation());
        int[] used = Arrays.stream(corners).sorted().distinct().toArray();
        Tessellation tessellation =
            tessellations.computeIfAbsent(
                layer.tessellation(), _ -> tessellation(stored.grid(), corners, used));
        List<Profile> profiles = new ArrayList<>();
        for (int vertex = 0; vertex < used.length; vertex++) {
          double sine = tessellation.vertex(vertex).z();
          profiles.add(
              profile(
                  stored.profiles()[used[vertex]][layers.size()],
                  p,
                  s,
                  r -> ellipsoid.meanRadius(r, sine),
                  ellipsoid.radius()));
        }
        layers.add(new Layer(layer.name(), tessellation, profiles));
      }
      return new TessellatedModel(radius.replaceFirst(""), ellipsoid, filled(layers));
    } catch (IllegalArgumentException e) {
      throw new BadInputException(
          "%s: %s. Export the model again.".formatted(file, e.getMessage()), e);
    }
  }

  /** The triangles of one tessellation, on only the vertices that it uses. */
  static Tessellation tessellation(GeoTessGrid grid, int[] corners, int[] used) {
    double[] vertices = new double[3 * used.length];
    Arrays.setAll(vertices, i -> grid.vertices()[3 * used[i / 3] + i % 3]);
    return new Tessellation(
        vertices, Arrays.stream(corners).map(v -> Arrays.binarySearch(used, v)).toArray());
  }

  private static Column column(GeoTessModel model, Wave wave) {
    for (int i = 0; i < model.attributes().size(); i++) {
      String unit = model.units().get(i).toLowerCase(Locale.ROOT);
      Matcher speed = SPEED.matcher(model.attributes().get(i));
      Matcher slowness = SLOWNESS.matcher(model.attributes().get(i));
      if (slowness.matches() && slowness.group(1).equalsIgnoreCase(wave.name())) {
        return new Column(i, true, unit.matches(".*/m(eters?|etres?)?") ? 1000 : 1);
      }
      if (speed.matches()
          && wave.name().equalsIgnoreCase(speed.group(speed.start(1) < 0 ? 2 : 1))) {
        return new Column(i, false, unit.matches("m(eters?|etres?)?/.*") ? 1e-3 : 1);
      }
    }
    return new Column(-1, true, 1);
  }

  private static Profile profile(
      GeoTessModel.Profile stored, Column p, Column s, DoubleUnaryOperator mean, double surface) {
    int last = stored.radii().length - 1;
    if (last < 0) {
      throw new IllegalArgumentException("it mixes surfaces with profiles");
    }
    int[] nodes = IntStream.rangeClosed(0, Math.max(last, 1)).map(i -> Math.min(i, last)).toArray();
    double[] radii =
        Arrays.stream(nodes)
            .mapToDouble(i -> stored.radii()[i])
            .map(radius -> radius < 0 ? radius : mean.applyAsDouble(radius))
            .toArray();
    double[] vp = Arrays.stream(nodes).mapToDouble(i -> p.speed(stored, i)).toArray();
    double[] vs = Arrays.stream(nodes).mapToDouble(i -> s.speed(stored, i)).toArray();
    for (int i = 0; i < radii.length; i++) {
      if (!(radii[i] >= (i == 0 ? 0 : radii[i - 1]) && radii[i] < 1.1 * surface)) {
        throw new IllegalArgumentException(
            "the radii of a profile do not rise from 0 to about " + Math.round(surface) + " km");
      }
      if (vp[i] > 100 || vs[i] > 100) {
        throw new IllegalArgumentException("a speed is over 100 km/s, so its unit is wrong");
      }
    }
    if (!(p.slowness() && s.slowness())) {
      return Profile.ofSpeeds(radii, vp, vs);
    }
    Profile profile =
        new Profile(new float[radii.length], new float[radii.length], new float[radii.length]);
    for (int i = 0; i < radii.length; i++) {
      profile.radii()[i] = (float) radii[i];
      profile.p()[i] = vp[i] > 0 ? (float) (1 / vp[i]) : Float.NaN;
      profile.s()[i] = vs[i] > 0 ? (float) (1 / vs[i]) : Float.NaN;
    }
    return profile;
  }

  /** Where a layer has pinched out and holds no values, it takes those of the layer below. */
  private static List<Layer> filled(List<Layer> layers) {
    List<Layer> filled = new ArrayList<>(layers.subList(0, 1));
    for (Layer layer : layers.subList(1, layers.size())) {
      Function<Vec3, Profile> below = filled.getLast().columns();
      List<Profile> profiles = new ArrayList<>(layer.profiles());
      for (int vertex = 0; vertex < profiles.size(); vertex++) {
        Profile own = profiles.get(vertex);
        if (own.top() - own.bottom() < 0.01 && Float.isNaN(own.p()[0]) && Float.isNaN(own.s()[0])) {
          Profile under = below.apply(layer.tessellation().vertex(vertex));
          profiles.set(
              vertex, Profile.sample(own.bottom(), own.top(), DoubleStream.empty(), under::at));
        }
      }
      filled.add(new Layer(layer.name(), layer.tessellation(), profiles));
    }
    // Rays start at the sea floor.
    if (filled.size() > 1 && filled.getLast().name().matches("(?i).*(water|ocean).*")) {
      filled.removeLast();
    }
    return filled;
  }
}
