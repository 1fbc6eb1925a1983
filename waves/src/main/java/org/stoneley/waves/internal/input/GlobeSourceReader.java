package org.stoneley.waves.internal.input;

import static org.stoneley.base.internal.Numbers.show;

import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.globe.Sphere;
import org.stoneley.earth.internal.planet.Planet;
import org.stoneley.formats.internal.bulletin.Centroid;
import org.stoneley.formats.internal.bulletin.Times;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.Wavelet;

/** Reads a globe's {@code [[sources]]}, and turns them from local axes to the planet's. */
final class GlobeSourceReader {
  private final GlobePlacement sites;
  private @Nullable Instant origin;

  /** Takes the instant of time 0, if the case gives it. */
  GlobeSourceReader(Planet planet, @Nullable Instant origin) {
    sites = new GlobePlacement(planet, null);
    this.origin = origin;
  }

  /** The instant of time 0: the case's own, or else that of the first centroid read. */
  Optional<Instant> origin() {
    return Optional.ofNullable(origin);
  }

  SourceGroup shot(TomlTable table) {
    if (table.has("file")) {
      table
          .allow("type", "file", "event", "position", "wavelet")
          .byDefault("type", "moment")
          .choice("type", "moment");
      List<Centroid> events = chosen(table);
      return SourceGroup.of(
          events.stream().map(event -> event(table, event, events.size() == 1)).toList());
    }
    String type = table.choice("type", "moment", "force");
    table.allow("type", "position", "wavelet", type);
    Vec3 at = sites.given(table, "position");
    Wavelet wavelet = WaveletReader.read(table.table("wavelet"));
    if (type.equals("moment")) {
      double depth = sites.planet().depth(at);
      if (depth >= 5 && depth <= 700) {
        table.warn(
            "position",
            "the depth is %s metres. If that is in km, multiply it by 1000."
                .formatted(show(depth)));
      }
      return SourceGroup.of(List.of(moment(table, at, wavelet, MomentTensor.read(table))));
    }
    Vec3 force = table.vector("force");
    SourceReader.requireStrength(table, "force", force.length());
    return SourceGroup.of(List.of(new Source.Force(at, wavelet, turned(at, force))));
  }

  private static List<Centroid> chosen(TomlTable table) {
    List<Centroid> events = table.file("file", Centroid::read);
    String wanted = table.has("event") ? table.text("event").strip() : "";
    List<Centroid> named =
        events.stream()
            .filter(event -> wanted.isEmpty() || event.name().equalsIgnoreCase(wanted))
            .toList();
    if (wanted.equalsIgnoreCase("all") || named.size() == 1) {
      return named.size() == 1 ? named : events;
    }
    throw table.error(
        "event",
        "the file has %s events: %s%s. Name one, or give \"all\" for the points of one rupture."
            .formatted(
                events.size(),
                String.join(", ", events.stream().limit(5).map(Centroid::name).toList()),
                events.size() > 5 ? ", ..." : ""));
  }

  private Source event(TomlTable table, Centroid event, boolean alone) {
    if (!alone) {
      table.refuse(
          List.of("position"), "each of several events has its own position. Remove this key.");
    }
    Vec3 at =
        table.has("position")
            ? sites.given(table, "position")
            : sites.checked(
                event.latitude(),
                event.longitude(),
                event.depth(),
                cause -> table.error("file", "for the event " + event.name() + ", " + cause));
    if (alone) {
      table.set("position", sites.written(at));
    }
    Instant zero = origin().orElse(event.time());
    origin = zero;
    double delay = Times.seconds(zero, event.time());
    if (delay < -3600) {
      throw table.error(
          "file",
          "the event is at %s, over an hour before time 0, which is %s. Correct or remove origin under [time]."
              .formatted(event.time(), zero));
    }
    if (!table.has("wavelet") && !(event.halfDuration() > 0)) {
      throw table.error(
          "wavelet",
          "missing, and the event has no duration. Give one, such as { type = \"step\", sigma = 20 }.");
    }
    // This Gaussian has the variance of the catalogue's triangle.
    Wavelet wavelet =
        table.has("wavelet")
            ? WaveletReader.read(table.table("wavelet").byDefault("delay", 0))
            : new Wavelet.Step(event.halfDuration() / Math.sqrt(6), 0);
    return moment(
        table,
        at,
        // Several events are the points of one rupture.
        alone ? new Wavelet.Delayed(wavelet, delay) : new Wavelet.OfSurface(wavelet, delay),
        MomentTensor.ofSpherical(part -> event.tensor().get(Centroid.PARTS.indexOf(part))));
  }

  private Source moment(TomlTable table, Vec3 at, Wavelet wavelet, MomentTensor m) {
    if (sites.isFluid(at)) {
      throw table.error(
          "position",
          "a moment source needs a solid, and a depth of %s m is in a fluid. Move it."
              .formatted(show(sites.planet().depth(at))));
    }
    SourceReader.requireStrength(table, "moment", m.scalarMoment());
    Vec3 north = turned(at, new Vec3(m.xx(), m.xy(), m.xz()));
    Vec3 east = turned(at, new Vec3(m.xy(), m.yy(), m.yz()));
    Vec3 down = turned(at, new Vec3(m.xz(), m.yz(), m.zz()));
    IntFunction<Vec3> row =
        axis -> turned(at, new Vec3(north.get(axis), east.get(axis), down.get(axis)));
    Vec3 x = row.apply(0);
    Vec3 y = row.apply(1);
    return new Source.Moment(at, wavelet, x.x(), y.y(), row.apply(2).z(), x.y(), x.z(), y.z());
  }

  /** From north, east and down at a place. */
  private static Vec3 turned(Vec3 at, Vec3 local) {
    return Sphere.north(at)
        .times(local.x())
        .plus(Sphere.east(at).times(local.y()))
        .minus(at.unit().times(local.z()));
  }
}
