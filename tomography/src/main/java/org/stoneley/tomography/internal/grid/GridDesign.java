package org.stoneley.tomography.internal.grid;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Vec3;
import org.stoneley.base.internal.Numbers;
import org.stoneley.earth.internal.globe.CellRefinement;
import org.stoneley.earth.internal.globe.ReferenceEllipsoid;
import org.stoneley.earth.internal.globe.Tessellation;
import org.stoneley.earth.internal.model.Wave;
import org.stoneley.earth.internal.model.Zones;
import org.stoneley.formats.BadInputException;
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

  private static final int RADIAL_SAMPLE = 100;

  /** Sheets lie apart by this part of their depth, up to a limit in km. */
  private static final double GROWTH = 0.22;

  private static final double WIDEST_GAP = 200;

  /** Every sheet has cells of at most so many degrees. */
  private static final double COARSEST = 32;

  /** The sheets of a radial model lie as for a grid of so many km. */
  private static final double RADIAL_GAP = 2.5;

  /** A depth this many km from a boundary is on it. */
  private static final double ON_BOUNDARY = 1e-3;

  /** A region's even grid may have so many nodes. */
  private static final int MOST_IN_REGION = 400_000;

  /** The points of a ray, each with the sheet that is nearest, and all the sheets that it feels. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Track(double[] xyz, int[] sheets, BitSet felt) implements Serializable {}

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
      GridRequest request,
      Tracing tracing) {
    List<Pick> sample = new ArrayList<>(picks);
    Collections.shuffle(sample, new Random(1));
    sample =
        request.radial()
            ? fewOfEachPhase(sample)
            : sample.subList(0, Math.min(SAMPLE, sample.size()));
    double finestKm =
        request.radial() ? RADIAL_GAP : Math.toRadians(medium.ellipsoid().radius()) * finest;
    InversionGrid bare = bare(medium, finestKm, request);
    List<Track> tracks =
        tracing
            .all("surveying rays", medium, events, sample, m -> ray -> track(ray, bare, m, finest))
            .stream()
            .map(traced ->
                Objects.requireNonNullElse(
                    traced.extract(), new Track(new double[0], new int[0], new BitSet())))
            .toList();
    Set<Wave> waves =
        tracks.stream()
            .flatMapToInt(track -> Arrays.stream(track.sheets()))
            .distinct()
            .mapToObj(i -> bare.sheets().get(i).wave())
            .collect(Collectors.toSet());
    if (waves.isEmpty()) {
      return null;
    }
    if (request.paired() && waves.size() < Wave.values().length) {
      throw new BadInputException(
          "`vp_vs` needs both P and S picks, and these have only " + waves.iterator().next() + ".");
    }
    List<GridSheet> sheets =
        bare.sheets().stream().filter(sheet -> waves.contains(sheet.wave())).toList();
    if (request.radial()) {
      return built(sheets, _ -> _ -> null, request);
    }
    if (!request.region().isEmpty()) {
      if (tracks.stream()
          .noneMatch(track -> request.nears(track.xyz(), finest, medium.ellipsoid()))) {
        throw new BadInputException(
            "No ray crosses the `region`. Give its south, north, west and east: west of Greenwich is negative.");
      }
      Set<GridSheet> reached =
          tracks.stream()
              .flatMapToInt(track -> track.felt().stream())
              .distinct()
              .mapToObj(bare.sheets()::get)
              .collect(Collectors.toSet());
      return inRegion(sheets, reached, finest, request, medium.ellipsoid());
    }
    Map<GridSheet, HitCount> counts = new LinkedHashMap<>();
    for (int i = 0; i < bare.sheets().size(); i++) {
      GridSheet sheet = bare.sheets().get(i);
      if (waves.contains(sheet.wave())) {
        counts.put(
            sheet,
            HitCount.of(
                points(tracks, i),
                sample,
                finestAt(sheet.depth(), finest, request, medium.ellipsoid())));
      }
    }
    for (double threshold =
            Math.max(4, (double) HitCount.FEWEST_RAYS * sample.size() / picks.size());
        ;
        threshold *= 1.3) {
      double least = threshold;
      InversionGrid grid =
          built(
              sheets,
              sheet -> Objects.requireNonNull(counts.get(sheet)).refinement(least),
              request);
      if (grid.nodes() <= mostNodes || threshold > sample.size()) {
        return grid;
      }
    }
  }

  /** A radial grid needs to know only which waves have rays. */
  private static List<Pick> fewOfEachPhase(List<Pick> picks) {
    return picks.stream()
        .collect(Collectors.groupingBy(Pick::phaseName, TreeMap::new, Collectors.toList()))
        .values()
        .stream()
        .flatMap(own -> own.stream().limit(RADIAL_SAMPLE))
        .toList();
  }

  /** The user's own depths all get the user's spacing. */
  private static double finestAt(
      double depth, double finest, GridRequest request, ReferenceEllipsoid ellipsoid) {
    return request.depths().isEmpty() ? finestAt(depth, finest, ellipsoid) : finest;
  }

  /** Cells are never much narrower than the gap between sheets. */
  private static double finestAt(double depth, double finest, ReferenceEllipsoid ellipsoid) {
    return Math.max(
        finest, 0.7 * Math.min(GROWTH * depth, WIDEST_GAP) / Math.toRadians(ellipsoid.radius()));
  }

  /** A grid that is even within a region, on every sheet that rays reach, and coarse outside it. */
  private static InversionGrid inRegion(
      List<GridSheet> sheets,
      Set<GridSheet> reached,
      double finest,
      GridRequest request,
      ReferenceEllipsoid ellipsoid) {
    ToDoubleFunction<GridSheet> edge = sheet -> finestAt(sheet.depth(), finest, request, ellipsoid);
    double nodes =
        reached.stream()
            .mapToDouble(sheet -> request.area() / Math.pow(edge.applyAsDouble(sheet), 2))
            .sum();
    if (nodes > MOST_IN_REGION) {
      throw new BadInputException(
          "The grid would have about %s nodes, and may have %s. Give a smaller `region`, a wider spacing or fewer `depths`."
              .formatted(Numbers.count(Math.round(nodes)), Numbers.count(MOST_IN_REGION)));
    }
    return built(
        sheets,
        sheet ->
            reached.contains(sheet)
                ? request.refinement(edge.applyAsDouble(sheet), ellipsoid)
                : _ -> null,
        request);
  }

  /** Numbers the nodes of some bare sheets, each refined by its rule. */
  private static InversionGrid built(
      List<GridSheet> bare, Function<GridSheet, CellRefinement> rules, GridRequest request) {
    List<GridSheet> sheets = new ArrayList<>();
    for (GridSheet sheet : bare) {
      CellRefinement rule = rules.apply(sheet);
      if (request.paired()) {
        rule = rule.or(rules.apply(bare.get((sheets.size() + bare.size() / 2) % bare.size())));
      }
      sheets.add(
          new GridSheet(
              sheet.wave(),
              sheet.crust(),
              sheet.depth(),
              Tessellation.of(request.radial() ? rule : rule.or(CellRefinement.uniform(COARSEST))),
              sheets.isEmpty() ? 0 : sheets.getLast().end(),
              request.radial()));
    }
    return new InversionGrid(sheets);
  }

  /** The sheets of both waves, not yet refined. */
  private static InversionGrid bare(RayMedium medium, double finestKm, GridRequest request) {
    Reference reference = medium.reference();
    Zones zones = reference.zones();
    double moho = medium.ellipsoid().radius() - reference.boundary(zones.crust());
    double core = medium.ellipsoid().radius() - reference.boundary(zones.mantle());
    double gap = Math.clamp(0.8 * finestKm, 1, 100);
    List<Double> given = request.depths();
    List<Double> crust =
        zones.crust() == zones.layers()
            ? List.of()
            : given.isEmpty()
                ? crustDepths(moho, gap)
                : orElse(given.stream().filter(z -> z < moho), moho / 2);
    List<Double> mantle =
        given.isEmpty()
            ? mantleDepths(moho, core, gap)
            : orElse(given.stream().filter(z -> (z >= moho || crust.isEmpty()) && z <= core), moho);
    boolean byLayer = request.radial() && given.isEmpty();
    Tessellation icosahedron = Tessellation.of(_ -> null);
    List<GridSheet> sheets = new ArrayList<>();
    for (Wave wave : Wave.values()) {
      (byLayer ? layered(medium, crust, zones.crust(), zones.layers()) : crust)
          .forEach(depth -> sheets.add(new GridSheet(wave, true, depth, icosahedron, 0, false)));
      (byLayer ? layered(medium, mantle, zones.mantle(), zones.crust()) : mantle)
          .forEach(depth -> sheets.add(new GridSheet(wave, false, depth, icosahedron, 0, false)));
    }
    return new InversionGrid(sheets);
  }

  /** Each uniform layer of a range gets its middle, in place of the depths that fall in it. */
  private static List<Double> layered(RayMedium medium, List<Double> depths, int from, int to) {
    SortedSet<Double> all = new TreeSet<>(depths);
    for (int layer = from; layer < to; layer++) {
      float[] slowness = medium.model().layers().get(layer).profiles().getFirst().p();
      if (IntStream.range(0, slowness.length).allMatch(i -> slowness[i] == slowness[0])) {
        double middle = medium.middleDepth(layer);
        double reach = medium.depth(layer) - middle + ON_BOUNDARY;
        all.removeIf(z -> depths.contains(z) && Math.abs(z - middle) < reach);
        all.add(middle);
      }
    }
    return List.copyOf(all);
  }

  /** The crust and the mantle each need a sheet, whatever depths were given. */
  private static List<Double> orElse(Stream<Double> depths, double otherwise) {
    List<Double> own = depths.toList();
    return own.isEmpty() ? List.of(otherwise) : own;
  }

  private static List<Double> crustDepths(double moho, double gap) {
    List<Double> depths = new ArrayList<>();
    double step = 0;
    for (double depth = gap > moho ? moho / 2 : 0; depth < moho + step / 2; depth += step) {
      step = Math.max(gap, GROWTH * depth);
      depths.add(Math.min(depth, moho));
      if (depth >= moho || gap > moho) {
        break;
      }
    }
    return depths;
  }

  private static List<Double> mantleDepths(double moho, double core, double gap) {
    List<Double> depths = new ArrayList<>();
    for (double depth = moho;
        depth < core - WIDEST_GAP / 2;
        depth += Math.clamp(GROWTH * depth, gap, WIDEST_GAP)) {
      depths.add(depth);
    }
    depths.add(core);
    return depths;
  }

  private static Track track(TracedRay ray, InversionGrid bare, RayMedium medium, double finest) {
    NodeBasis basis = new NodeBasis(bare, medium);
    List<Vec3> points = new ArrayList<>();
    IntStream.Builder sheets = IntStream.builder();
    BitSet felt = new BitSet();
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
          felt.set((int) Math.floor(place), (int) Math.ceil(place) + 1);
        }
      }
      before[0] = point;
    });
    return new Track(Tessellation.pack(points), sheets.build().toArray(), felt);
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
