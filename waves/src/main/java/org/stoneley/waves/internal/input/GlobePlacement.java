package org.stoneley.waves.internal.input;

import static org.stoneley.base.internal.Numbers.show;

import java.time.Instant;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.globe.Sphere;
import org.stoneley.earth.internal.planet.Planet;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.bulletin.StationFiles;

/**
 * Reads the positions of sources and receivers on a globe from a case file, by latitude, longitude
 * and depth.
 *
 * @param when the day for which to take the stations' sites, if the case has one
 */
record GlobePlacement(Planet planet, @Nullable Instant when) implements ReceiverPlacement {
  /** Reads {@code {latitude, longitude, depth}}. */
  Vec3 given(TomlTable table, String key) {
    if (table.has(key) && !table.isTable(key)) {
      throw table.error(
          key,
          "on a globe, give { latitude = ..., longitude = ..., depth = ... }, in degrees and metres.");
    }
    TomlTable at = table.table(key).allow("latitude", "longitude", "depth").byDefault("depth", 0);
    return checked(
        at.number("latitude"),
        at.number("longitude"),
        at.number("depth"),
        cause -> table.error(key, cause));
  }

  Vec3 checked(
      double latitude, double longitude, double depth, Function<String, BadInputException> error) {
    if (Math.abs(latitude) > 90 || Math.abs(longitude) > 360) {
      throw error.apply(
          "latitude %s, longitude %s is no place. Give degrees, with the latitude from -90 to 90."
              .formatted(show(latitude), show(longitude)));
    }
    if (depth < 0) {
      throw error.apply(
          "a depth of %s m is above the ground. Depth counts down from the surface: give 0 or more."
              .formatted(show(depth)));
    }
    if (depth >= planet.radius()) {
      throw error.apply(
          "a depth of %s m is not above the centre. Give less than %s m."
              .formatted(show(depth), show(planet.radius())));
    }
    return planet.position(latitude, longitude, depth);
  }

  /** A line follows the shorter arc of a great circle. */
  @Override
  public List<Vec3> positions(TomlTable table, String form, int limit) {
    table.refuse(List.of("grid"), "a globe takes a position, a line or a file.");
    if (form.equals("position")) {
      return List.of(given(table, form));
    }
    TomlTable line = table.table(form).allow("start", "end", "count");
    Vec3 start = given(line, "start");
    Vec3 end = given(line, "end");
    int gaps = line.integer("count", 2, limit) - 1;
    return IntStream.rangeClosed(0, gaps)
        .mapToObj(i ->
            Sphere.along(start, Sphere.heading(start, end), Sphere.angle(start, end) * i / gaps)
                .times(start.length() + (end.length() - start.length()) * i / gaps))
        .toList();
  }

  @Override
  public List<Station> stations(TomlTable table, int limit) {
    List<Station> stations = new ArrayList<>();
    // The only warning is about elevations, which a globe does not use.
    table
        .file("file", path -> StationFiles.read(path).all(when))
        .forEach((name, site) -> {
          Function<String, BadInputException> error =
              cause -> table.error("file", site.place() + ": " + cause);
          stations.add(
              new Station(
                  name,
                  checked(site.latitude(), site.longitude(), site.burial(), error),
                  Optional.empty(),
                  error));
        });
    if (stations.isEmpty()) {
      throw table.error(
          "file", "it lists no station. Add one, or download it at the level of stations.");
    }
    return stations;
  }

  /** Every depth on a globe counts from the surface already. */
  @Override
  public Vec3 belowSurface(Vec3 given) {
    return given;
  }

  @Override
  public Vec3 place(Vec3 given, Function<String, BadInputException> error) {
    return given;
  }

  @Override
  public Optional<Vec3> inFluid(Vec3 position) {
    return Optional.of(position).filter(this::isFluid);
  }

  @Override
  public boolean isFluid(Vec3 position) {
    return planet.at(position).isFluid();
  }

  @Override
  public boolean isOnFluidSurface(Vec3 position) {
    return planet.depth(position) == 0 && isFluid(position);
  }

  @Override
  public Object written(Vec3 position) {
    Map<String, Double> place = new LinkedHashMap<>();
    place.put("latitude", Math.rint(planet.latitude(position) * 1e10) / 1e10);
    place.put("longitude", Math.rint(planet.longitude(position) * 1e10) / 1e10);
    place.put("depth", planet.depth(position));
    return place;
  }
}
