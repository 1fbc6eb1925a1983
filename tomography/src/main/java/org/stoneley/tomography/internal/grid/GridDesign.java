package org.stoneley.tomography.internal.grid;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.globe.CellRefinement;
import org.stoneley.earth.internal.globe.ReferenceEllipsoid;
import org.stoneley.earth.internal.globe.Tessellation;
import org.stoneley.earth.internal.model.Wave;
import org.stoneley.earth.internal.model.Zones;
import org.stoneley.tomography.internal.picks.Event;
import org.stoneley.tomography.internal.picks.Pick;
import org.stoneley.tomography.internal.predict.Tracing;
import org.stoneley.tomography.internal.ray.RayMedium;
import org.stoneley.tomography.internal.ray.Reference;
import org.stoneley.tomography.internal.ray.TracedRay;

/**
 * Lays out the {@link InversionGrid} of a tomography, within a budget of nodes. It is fine where
 * rays are dense and varied.
 */
public final class GridDesign {
  /** The density of rays is judged from this many. */
  private static final int SAMPLE = 30_000;

  /** Sheets lie apart by this part of their depth, up to a limit in km. */
  private static final double GROWTH = 0.22;

  private static final double WIDEST_GAP = 200;

  /** Every sheet has cells of at most so many degrees. */
  private static final double COARSEST = 32;

  /** The points of a ray, each with the sheet that is nearest. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Track(double[] xyz, int[] sheets) implements Serializable {}

  private GridDesign() {}

  /** The stations' typical distance from their nearest neighbours, in degrees. */
  public static double stationSpacing(List<Pick> picks) {
    List<Vec3> sites =
        picks.stream()
            .map(Pick::site)
            .distinct()
            .map(site -> ReferenceEllipsoid.SPHERE.direction(site.latitude(), site.longitude()))
            .toList();
    double[] nearest =
        IntStream.iterate(0, i -> i < sites.size(), i -> i + Math.ceilDiv(sites.size(), 1000))
            .mapToDouble(i ->
                sites.stream()
                    .mapToDouble(other -> other.minus(sites.get(i)).length())
                    .filter(d -> d > 1e-5)
                    .min()
                    .orElse(1))
            .sorted()
            .toArray();
    return Math.clamp(Math.toDegrees(nearest[nearest.length / 2]), 0.01, 2);
  }

  /**
   * Traces a sample of the picks, and refines each sheet where they pass.
   *
   * @param finest the shortest edges wanted, in degrees
   * @return null if no ray crosses the crust or the mantle
   */
  public static @Nullable InversionGrid of(
      RayMedium medium,
      List<Event> events,
      List<Pick> picks,
      double finest,
      int mostNodes,
      Tracing tracing) {
    List<Pick> sample = new ArrayList<>(picks);
    Collections.shuffle(sample, new Random(1));
    sample = sample.subList(0, Math.min(SAMPLE, sample.size()));
    InversionGrid bare = bare(medium, Math.toRadians(medium.ellipsoid().radius()) * finest);
    List<Track> tracks =
        tracing
            .all("surveying rays", medium, events, sample, m -> ray -> track(ray, bare, m, finest))
            .stream()
            .map(traced ->
                Objects.requireNonNullElse(traced.extract(), new Track(new double[0], new int[0])))
            .toList();
    Set<Wave> waves =
        tracks.stream()
            .flatMapToInt(track -> Arrays.stream(track.sheets()))
            .distinct()
            .mapToObj(i -> bare.sheets().get(i).wave())
            .collect(Collectors.toSet());
    Map<GridSheet, HitCount> counts = new LinkedHashMap<>();
    for (int i = 0; i < bare.sheets().size(); i++) {
      GridSheet sheet = bare.sheets().get(i);
      if (waves.contains(sheet.wave())) {
        counts.put(
            sheet,
            HitCount.of(
                points(tracks, i), sample, finestAt(sheet.depth(), finest, medium.ellipsoid())));
      }
    }
    if (counts.isEmpty()) {
      return null;
    }
    for (double threshold =
            Math.max(4, (double) HitCount.FEWEST_RAYS * sample.size() / picks.size());
        ;
        threshold *= 1.3) {
      InversionGrid grid = refined(counts, threshold);
      if (grid.nodes() <= mostNodes || threshold > sample.size()) {
        return grid;
      }
    }
  }

  /** Cells are never much narrower than the gap between sheets. */
  private static double finestAt(double depth, double finest, ReferenceEllipsoid ellipsoid) {
    return Math.max(
        finest, 0.7 * Math.min(GROWTH * depth, WIDEST_GAP) / Math.toRadians(ellipsoid.radius()));
  }

  private static InversionGrid refined(Map<GridSheet, HitCount> counts, double threshold) {
    List<GridSheet> sheets = new ArrayList<>();
    counts.forEach((sheet, hitCount) ->
        sheets.add(
            new GridSheet(
                sheet.wave(),
                sheet.crust(),
                sheet.depth(),
                Tessellation.of(
                    hitCount.refinement(threshold).or(CellRefinement.uniform(COARSEST))),
                sheets.isEmpty() ? 0 : new InversionGrid(sheets).nodes())));
    return new InversionGrid(sheets);
  }

  /** The sheets of both waves, not yet refined. */
  private static InversionGrid bare(RayMedium medium, double finestKm) {
    Reference reference = medium.reference();
    Zones zones = reference.zones();
    double moho = medium.ellipsoid().radius() - reference.boundary(zones.crust());
    double core = medium.ellipsoid().radius() - reference.boundary(zones.mantle());
    double gap = Math.clamp(0.8 * finestKm, 1, 100);
    Tessellation icosahedron = Tessellation.of(_ -> null);
    List<GridSheet> sheets = new ArrayList<>();
    for (Wave wave : Wave.values()) {
      if (zones.crust() < zones.layers()) {
        double step = 0;
        for (double depth = gap > moho ? moho / 2 : 0; depth < moho + step / 2; depth += step) {
          step = Math.max(gap, GROWTH * depth);
          sheets.add(new GridSheet(wave, true, Math.min(depth, moho), icosahedron, 0));
          if (depth >= moho || gap > moho) {
            break;
          }
        }
      }
      for (double depth = moho;
          depth < core - WIDEST_GAP / 2;
          depth += Math.clamp(GROWTH * depth, gap, WIDEST_GAP)) {
        sheets.add(new GridSheet(wave, false, depth, icosahedron, 0));
      }
      sheets.add(new GridSheet(wave, false, core, icosahedron, 0));
    }
    return new InversionGrid(sheets);
  }

  private static Track track(TracedRay ray, InversionGrid bare, RayMedium medium, double finest) {
    NodeBasis basis = new NodeBasis(bare, medium.reference().zones());
    List<Vec3> points = new ArrayList<>();
    IntStream.Builder sheets = IntStream.builder();
    Vec3[] before = {ray.point(0)};
    ray.sample((point, layer, wave, _) -> {
      // Points must be closer than the finest cell, or cells would be missed.
      double cell =
          Math.toRadians(
              finestAt(medium.ellipsoid().radius() - point.length(), finest, medium.ellipsoid()));
      int steps = 1 + (int) (before[0].unit().minus(point.unit()).length() / cell);
      for (int step = 0; step < steps; step++) {
        Vec3 between = point.plus(before[0].minus(point).times((double) step / steps));
        double place =
            basis.place(
                medium.ellipsoid().radius() - medium.ellipsoid().meanRadius(between), layer, wave);
        if (!Double.isNaN(place)) {
          points.add(between);
          sheets.add((int) Math.round(place));
        }
      }
      before[0] = point;
    });
    return new Track(Tessellation.pack(points), sheets.build().toArray());
  }

  private static HitCount.Points points(List<Track> tracks, int sheet) {
    DoubleStream.Builder xyz = DoubleStream.builder();
    IntStream.Builder rays = IntStream.builder();
    for (int ray = 0; ray < tracks.size(); ray++) {
      Track track = tracks.get(ray);
      for (int k = 0; k < track.sheets().length; k++) {
        if (track.sheets()[k] == sheet) {
          xyz.add(track.xyz()[3 * k]).add(track.xyz()[3 * k + 1]).add(track.xyz()[3 * k + 2]);
          rays.add(ray);
        }
      }
    }
    return new HitCount.Points(xyz.build().toArray(), rays.build().toArray());
  }
}
