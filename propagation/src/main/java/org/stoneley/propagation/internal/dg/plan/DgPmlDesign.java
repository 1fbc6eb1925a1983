package org.stoneley.propagation.internal.dg.plan;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.stoneley.base.Bounds;
import org.stoneley.base.Vec3;
import org.stoneley.propagation.internal.dg.mesh.Slabs;
import org.stoneley.propagation.internal.dg.solve.DgPml;

/**
 * Sizes the PML of a dg mesh. It gives each side as few slabs of cells as keep the reflections
 * small, which is often none.
 *
 * <p>A reflection comes from an image of the source. The condition {@code p = Z n·v} returns {@code
 * (1 - cos θ) / (1 + cos θ)} of it, and a layer {@code exp(-2 cos θ ∫σ/c)} of that. Reflections
 * that come after the last sample do not count.
 */
final class DgPmlDesign {
  private static final int MOST_SLABS = 64;

  /**
   * A slab's thickness over the cells' size, which keeps its cells' steps as long as the others'.
   */
  private static final double THICKNESS = 0.7;

  /**
   * The nepers for each node across it that the first slab can take from the slowest wave, while it
   * reflects no more than {@link #AT_REFLECTION}. `validation/constants dg` measures it.
   */
  static final double FIRST_SLAB = 0.4;

  static final double AT_REFLECTION = 0.01;

  /** The PML's frequency shift over the band's lower edge. Lower frequencies pass it undamped. */
  private static final double SHIFT = 0.5;

  /** A direct wave that its ghost cancels counts as no weaker than this. */
  private static final double FAINTEST = 0.05;

  /** A layered model may turn a wave towards grazing by its ratio of speeds, up to this. */
  private static final double MOST_TURN = 3;

  /** The slabs grow stronger outwards up to this many times the first. */
  private static final int STEEPEST = 3;

  /** A further slab must remove this share of the allowed reflected energy. */
  private static final double LEAST_GAIN = 0.01;

  /** The share of the allowed reflected energy that slabs are added to reach. */
  private static final double AIM = 0.9;

  /** An image's loudness beside the direct wave, with the sides that made it and their cosines. */
  private record ImageArrival(double loudness, Map<Integer, Double> cosines) {}

  /** An absorbing face that can take no layer. */
  record Facet(Vec3 centre, Vec3 normal) {}

  private final DgRegion region;
  private final Set<Integer> sides;
  private final List<Integer> reached;
  private final double wavenumber;
  private final List<List<ImageArrival>> reflections;

  /** {@code sides} are those of the box that absorb. */
  DgPmlDesign(DgRegion region, Set<Integer> sides, List<Facet> facets) {
    this.region = region;
    this.sides = sides;
    reached =
        IntStream.range(0, Bounds.SIDES)
            .filter(side -> region.heard.test(region.box.side(side)))
            .boxed()
            .toList();
    wavenumber = region.scales.band().rms(w -> w) / region.scales.fastest();
    reflections = region.paths.stream().map(path -> reflections(path, facets)).toList();
  }

  /** A layer, and the error that is left with it. */
  record Choice(DgPml pml, double error) {}

  /**
   * @param size that of the slowest cells
   * @param slabs how many the user wants on each side
   */
  Choice choose(int degree, double size, double allowed, OptionalInt slabs) {
    double thickness = THICKNESS * size;
    // What the first slab can take from the slowest wave, and still resolve its decay.
    double first =
        FIRST_SLAB * (degree + 1) * StrictMath.pow(allowed / AT_REFLECTION, 0.5 / (degree + 1));
    List<Double> rates = new ArrayList<>();
    double[] losses = new double[Math.max(MOST_SLABS, slabs.orElse(0)) + 1];
    for (int n = 1; n < losses.length; n++) {
      rates.add(first * Math.min(n, STEEPEST) * region.scales.slowest() / thickness);
      losses[n] = losses[n - 1] + rates.getLast() * thickness / region.scales.fastest();
    }
    int[] counts = new int[Bounds.SIDES];
    sides.forEach(side -> counts[side] = slabs.orElse(0));
    while (slabs.isEmpty()
        && error(counts, losses) > allowed
        && thicken(counts, losses, allowed)) {}
    double shift = SHIFT * region.scales.band().lowerEdge(allowed);
    var cells = new Slabs(region.meshed(size), Arrays.stream(counts).boxed().toList(), thickness);
    return new Choice(new DgPml(cells, rates, shift), error(counts, losses));
  }

  /** The error that is left with a layer that was chosen for other paths. */
  double error(DgPml pml) {
    double[] losses = new double[pml.rates().size() + 1];
    for (int n = 1; n < losses.length; n++) {
      losses[n] =
          losses[n - 1]
              + pml.rates().get(n - 1) * pml.slabs().thickness() / region.scales.fastest();
    }
    return error(pml.slabs().counts().stream().mapToInt(count -> count).toArray(), losses);
  }

  /** The loudest reflection from a face that can take no layer. */
  double ofBareFaces() {
    return reflections.stream()
        .flatMap(List::stream)
        .filter(reflection -> reflection.cosines.isEmpty())
        .mapToDouble(ImageArrival::loudness)
        .max()
        .orElse(0);
  }

  /** Adds the slab that does most for its area, if one does any good. */
  private boolean thicken(int[] counts, double[] losses, double allowed) {
    double before = excess(counts, losses, allowed);
    int best = -1;
    double most = 0;
    for (int side : sides) {
      if (counts[side] < MOST_SLABS) {
        counts[side]++;
        double gain = before - excess(counts, losses, allowed);
        counts[side]--;
        if (gain > LEAST_GAIN * allowed * allowed && gain * region.box.size(side / 2) > most) {
          most = gain * region.box.size(side / 2);
          best = side;
        }
      }
    }
    if (best >= 0) {
      counts[best]++;
    }
    return best >= 0;
  }

  private double error(int[] counts, double[] losses) {
    return Math.sqrt(energies(counts, losses).max().orElse(0));
  }

  private double excess(int[] counts, double[] losses, double allowed) {
    return energies(counts, losses)
        .map(energy -> Math.max(0, energy - AIM * allowed * allowed))
        .sum();
  }

  /** Reflections from opposite sides may come together, which at worst doubles their energy. */
  private DoubleStream energies(int[] counts, double[] losses) {
    return reflections.stream()
        .mapToDouble(heard -> {
          double energy = 0;
          for (ImageArrival reflection : heard) {
            double loss = 0;
            for (Map.Entry<Integer, Double> bounce : reflection.cosines.entrySet()) {
              loss += 2 * bounce.getValue() * losses[counts[bounce.getKey()]];
            }
            energy += 2 * reflection.loudness * reflection.loudness * StrictMath.exp(-2 * loss);
          }
          return energy;
        });
  }

  private List<ImageArrival> reflections(DgRegion.Path path, List<Facet> facets) {
    List<ImageArrival> heard = new ArrayList<>();
    double direct = Math.max(path.length(), 1 / wavenumber) / Math.max(FAINTEST, besideGhost(path));
    // Along each axis an image is the source itself, or its mirror in one of two sides.
    for (int image = 1; image < 27; image++) {
      double[] way = new double[3];
      List<Integer> mirrors = new ArrayList<>();
      for (int axis = 0, digits = image; axis < 3; axis++, digits /= 3) {
        way[axis] = path.to().get(axis) - path.from().get(axis);
        if (digits % 3 > 0) {
          int side = 2 * axis + digits % 3 - 1;
          mirrors.add(side);
          way[axis] = region.box.beyond(side, path.from()) + region.box.beyond(side, path.to());
        }
      }
      double length = Vec3.of(way).length();
      Map<Integer, Double> cosines = new TreeMap<>();
      double loudness = direct / length;
      for (int side : mirrors) {
        if (sides.contains(side)) {
          double cosine = turned(Math.abs(way[side / 2]) / length);
          cosines.put(side, cosine);
          loudness *= returned(cosine, length);
        }
      }
      if (!cosines.isEmpty()
          && reached.containsAll(mirrors)
          && length > 0
          && isInTime(path, length)) {
        heard.add(new ImageArrival(loudness, cosines));
      }
    }
    ToDoubleFunction<Facet> detour =
        facet -> facet.centre.minus(path.from()).length() + facet.centre.minus(path.to()).length();
    facets.stream()
        .min(Comparator.comparingDouble(detour))
        .filter(facet -> isInTime(path, detour.applyAsDouble(facet)))
        .ifPresent(facet -> {
          double cosine = Math.abs(facet.centre.minus(path.from()).unit().dot(facet.normal));
          double length = detour.applyAsDouble(facet);
          heard.add(new ImageArrival(direct / length * returned(cosine, length), Map.of()));
        });
    return heard;
  }

  /** What is left of the direct wave where its ghost from a free top nearly cancels it. */
  private double besideGhost(DgRegion.Path path) {
    double depths =
        region.box.beyond(Bounds.TOP, path.from()) * region.box.beyond(Bounds.TOP, path.to());
    // The reflections have ghosts too, so only the square root counts.
    return region.problem.domain().freeTop() && path.length() > 0
        ? Math.min(1, Math.sqrt(2 * wavenumber * Math.abs(depths) / path.length()))
        : 1;
  }

  private boolean isInTime(DgRegion.Path path, double length) {
    return path.onset() + length / region.scales.fastest() < region.problem.sampling().end();
  }

  private double turned(double cosine) {
    double ratio = Math.min(MOST_TURN, region.scales.fastest() / region.scales.slowest());
    return Math.max(
        cosine / ratio, Math.sqrt(Math.max(0, 1 - ratio * ratio * (1 - cosine * cosine))));
  }

  /** A curved front returns a little even at normal incidence. */
  private double returned(double cosine, double length) {
    return Math.min(1, StrictMath.hypot((1 - cosine) / (1 + cosine), 0.5 / (wavenumber * length)));
  }
}
