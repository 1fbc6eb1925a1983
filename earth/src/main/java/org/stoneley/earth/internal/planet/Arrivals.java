package org.stoneley.earth.internal.planet;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.stoneley.earth.internal.radial.RadialModel.Knot;

/**
 * The times of the main body waves in a planet's radial model, for marking seismograms. Rays are
 * summed over thin layers in which the speed is a power of the radius (Bullen's law).
 */
public final class Arrivals {
  public static final List<String> PHASES = List.of("P", "PP", "PKP", "S", "SS", "ScS", "SKS");

  private static final int RAYS = 3000;
  private static final double THICKEST = 20;

  /** Neighbouring rays that land further apart, in degrees, have a shadow between them. */
  private static final double SHADOW = 6;

  /** Its angle in radians and its time, and whether the ray turns before it has gone through. */
  private record Leg(double angle, double time, boolean turns) {
    Leg plus(double times, Leg other) {
      return new Leg(angle + times * other.angle, time + times * other.time, turns);
    }
  }

  /** The radius over the speed at the top and the bottom, and the power that joins them. */
  private record Slab(double top, double bottom, double power) {}

  private static final Leg NONE = new Leg(Double.NaN, Double.NaN, true);
  private static final Leg EMPTY = new Leg(0, 0, false);

  private final Planet planet;
  private final Map<String, List<Leg>> rays = new HashMap<>();

  /** From a source at a depth in metres. One in the core has none of these phases. */
  public Arrivals(Planet planet, double depth) {
    this.planet = planet;
    double surface = planet.radius() / 1000;
    double source = surface - depth / 1000;
    double core =
        planet.shells().stream()
            .filter(Shell::isFluid)
            .mapToDouble(shell -> shell.top() / 1000)
            .max()
            .orElse(0);
    if (source > core) {
      List<Slab> inner = slabs(Knot::vp, 0, core);
      trace("P", slabs(Knot::vp, source, surface), slabs(Knot::vp, core, source), inner);
      trace("S", slabs(Knot::vs, source, surface), slabs(Knot::vs, core, source), inner);
    }
  }

  /** The seconds to a phase's first arrival at a distance in degrees, or NaN if there is none. */
  public double time(String phase, double distance) {
    List<Leg> curve = rays.getOrDefault(phase, List.of());
    double first = Double.NaN;
    for (int i = 1; i < curve.size(); i++) {
      double a = Math.toDegrees(curve.get(i - 1).angle);
      double b = Math.toDegrees(curve.get(i).angle);
      for (double way : new double[] {distance, 360 - distance}) {
        if (Math.abs(a - b) < SHADOW && a != b && (way - a) * (way - b) <= 0) {
          double time =
              curve.get(i - 1).time
                  + (way - a) / (b - a) * (curve.get(i).time - curve.get(i - 1).time);
          first = time >= first ? first : time;
        }
      }
    }
    return first;
  }

  private void trace(String wave, List<Slab> above, List<Slab> below, List<Slab> core) {
    double level = below.getFirst().top;
    for (int n = 0; n <= 2 * RAYS; n++) {
      // The take-off angle runs from straight up to straight down.
      double p = level * Math.max(1e-9, StrictMath.sin(Math.PI * n / (2 * RAYS)));
      Leg up = leg(above, p);
      Leg down = n < RAYS ? EMPTY : leg(below, p);
      Leg once = up.turns ? NONE : up.plus(2, down);
      boolean deep = n >= RAYS && !down.turns;
      add(wave, deep ? NONE : once);
      add(wave + wave, n >= RAYS && !deep ? once.plus(2, up).plus(2, down) : NONE);
      add(wave + "c" + wave, deep ? once : NONE);
      add(
          wave + "K" + wave,
          deep && !core.isEmpty() && p < core.getFirst().top ? once.plus(2, leg(core, p)) : NONE);
    }
  }

  private void add(String phase, Leg ray) {
    rays.computeIfAbsent(phase, _ -> new ArrayList<>()).add(ray);
  }

  private static Leg leg(List<Slab> slabs, double p) {
    double angle = 0;
    double time = 0;
    for (Slab slab : slabs) {
      if (p >= slab.top) {
        return new Leg(angle, time, true);
      }
      double end = Math.max(p, slab.bottom);
      double high = Math.sqrt(slab.top * slab.top - p * p);
      double low = Math.sqrt(end * end - p * p);
      angle += (Math.atan2(high, p) - Math.atan2(low, p)) / slab.power;
      time += (high - low) / slab.power;
      if (end == p) {
        return new Leg(angle, time, true);
      }
    }
    return new Leg(angle, time, false);
  }

  /** From the top down, between two radii in km. */
  private List<Slab> slabs(ToDoubleFunction<Knot> speed, double from, double to) {
    List<Slab> slabs = new ArrayList<>();
    for (Shell shell : planet.shells()) {
      double bottom = Math.max(from, shell.bottom() / 1000);
      double top = Math.min(to, shell.top() / 1000);
      int count = top - bottom > 1e-6 ? (int) Math.ceil((top - bottom) / THICKEST) : 0;
      for (int n = 0; n < count; n++) {
        double low = bottom + (top - bottom) * n / count;
        double high = bottom + (top - bottom) * (n + 1) / count;
        double upper = high / speed.applyAsDouble(shell.at(high));
        double lower = low / speed.applyAsDouble(shell.at(low));
        slabs.add(
            new Slab(upper, lower, low == 0 ? 1 : Math.log(upper / lower) / Math.log(high / low)));
      }
    }
    return slabs.reversed();
  }
}
