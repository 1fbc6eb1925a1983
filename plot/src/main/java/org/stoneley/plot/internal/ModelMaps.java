package org.stoneley.plot.internal;

import java.awt.Rectangle;
import java.awt.geom.Point2D;
import java.awt.image.BufferedImage;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.DoubleBinaryOperator;
import java.util.function.Function;
import java.util.function.ToDoubleFunction;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stoneley.base.Vec3;
import org.stoneley.base.internal.Numbers;
import org.stoneley.earth.internal.globe.ReferenceEllipsoid;
import org.stoneley.earth.internal.model.Probe;
import org.stoneley.earth.internal.model.Wave;
import org.stoneley.plot.internal.Panels.Colours;
import org.stoneley.tomography.internal.grid.GridSheet;
import org.stoneley.tomography.internal.grid.NodeBasis;
import org.stoneley.tomography.internal.invert.Checkerboard;
import org.stoneley.tomography.internal.invert.Result;
import org.stoneley.tomography.internal.picks.Event;
import org.stoneley.tomography.internal.picks.Pick;
import org.stoneley.tomography.internal.picks.Position;

/** Maps and sections of what an inversion holds at one wave's nodes. Grey has too few rays. */
final class ModelMaps {
  private static final int MAPS = 6;
  private static final int WIDTH = 420;
  private static final int SAMPLES = 24;

  /** A node with fewer rays holds little but what its neighbours give it. */
  static final int FEWEST_RAYS = 5;

  /** A section shows the stations and events within this part of the window to either side. */
  private static final double SWATH = 0.1;

  private final Result result;
  private final Wave wave;
  private final ReferenceEllipsoid ellipsoid;
  private final NetworkMarks marks;
  private final MapWindow window;

  /** 1 at each node that rays resolve, and 0 at the others. */
  private final double[] resolved;

  /** The sheets that rays reach under the window, from the top down. */
  private final List<GridSheet> reached;

  ModelMaps(Result result, Wave wave) {
    this.result = result;
    this.wave = wave;
    ellipsoid = result.medium.ellipsoid();
    resolved = DoubleStream.of(result.hits).map(rays -> rays < FEWEST_RAYS ? 0 : 1).toArray();
    marks =
        new NetworkMarks(
            result.table.picks().stream().map(Pick::site).distinct().toList(),
            result.events.stream().map(Event::position).filter(Objects::nonNull).toList());
    List<Double> region = result.request().region();
    window =
        region.isEmpty()
            ? MapWindow.around(marks.stations(), marks.events())
            : new MapWindow(
                region.get(0),
                region.get(1),
                region.get(2),
                region.get(2) + result.request().width());
    // Below a depth of about its width, an array's rays have left the ground under it.
    double deepest = Math.max(10, 1.2 * Math.toRadians(window.size()) * ellipsoid.radius());
    List<GridSheet> own =
        result.grid.sheets().stream().filter(sheet -> sheet.wave() == wave).toList();
    List<GridSheet> crossed =
        own.stream()
            .filter(sheet ->
                sheet.depth() < deepest && samples(sheet, result.hits).average().orElse(0) > 8)
            .toList();
    reached = crossed.isEmpty() ? own.subList(0, 1) : crossed;
  }

  /** At each depth, the speed and its change. */
  BufferedImage slices() {
    List<GridSheet> sheets = chosen(MAPS);
    Panels panels = panels(2 * sheets.size(), sheets.size() > 3 && !window.isGlobe() ? 4 : 2);
    Probe probe = new Probe(result.medium.model());
    for (GridSheet sheet : sheets) {
      DoubleBinaryOperator speeds =
          masked(sheet, u -> Result.speed(probe, u, result.depthOf(sheet), wave));
      map(panels, "", sheet, speeds, Colours.spanning(speedName() + " (km/s)", samples(speeds)));
      map(
          panels,
          "",
          sheet,
          masked(sheet, result.change),
          Colours.signed(speedLabel(), limit(samples(sheet, result.change))));
    }
    return keyed(panels);
  }

  /** Vp/Vs, where this wave has rays. */
  BufferedImage ratios() {
    List<GridSheet> sheets = chosen(MAPS);
    Panels panels = panels(sheets.size(), 2);
    Probe probe = new Probe(result.medium.model());
    for (GridSheet sheet : sheets) {
      double depth = result.depthOf(sheet);
      DoubleBinaryOperator ratios =
          masked(
              sheet,
              u -> Result.speed(probe, u, depth, Wave.P) / Result.speed(probe, u, depth, Wave.S));
      map(panels, "", sheet, ratios, Colours.spanning("Vp/Vs", samples(ratios)));
    }
    return keyed(panels);
  }

  BufferedImage coverage() {
    double[] logs = Arrays.stream(result.hits).map(hits -> Math.log10(Math.max(hits, 1))).toArray();
    return maps(
        MAPS,
        logs,
        _ ->
            new Colours(
                "log10 of rays at a node",
                Palette.RISING,
                0,
                Math.max(1, Arrays.stream(logs).max().orElse(1))));
  }

  /** Values that are never negative. */
  BufferedImage magnitudes(String label, double[] values) {
    return maps(
        MAPS,
        values,
        sheet -> new Colours(label, Palette.RISING, 0, limit(samples(sheet, values))));
  }

  BufferedImage checkerboard(Checkerboard test) {
    List<GridSheet> sheets = chosen(MAPS / 2);
    Panels panels = panels(2 * sheets.size(), 2);
    Colours colours = Colours.signed("change (%)", Checkerboard.AMPLITUDE);
    for (GridSheet sheet : sheets) {
      map(panels, "Given, ", sheet, masked(sheet, test.input()), colours);
      map(panels, "Recovered, ", sheet, masked(sheet, test.recovered()), colours);
    }
    return keyed(panels);
  }

  /** From west to east and from south to north, through the middle of the events in the window. */
  BufferedImage sections() {
    List<Position> events = marks.only(window::contains).events();
    boolean centred = events.isEmpty() || window.isGlobe();
    double latitude =
        centred
            ? (window.south() + window.north()) / 2
            : median(events.stream().mapToDouble(Position::latitude));
    double longitude =
        centred
            ? (window.west() + window.east()) / 2
            : median(events.stream().mapToDouble(event -> window.unwrap(event.longitude())));
    double bottom =
        Math.max(
            Math.max(reached.getLast().depth(), 5),
            1.1 * events.stream().mapToDouble(Position::depth).max().orElse(0));
    double top =
        Math.min(
            0,
            Stream.concat(marks.stations().stream(), events.stream())
                .mapToDouble(Position::depth)
                .min()
                .orElse(0));
    Colours colours =
        Colours.signed(
            speedLabel(),
            limit(reached.stream().flatMapToDouble(sheet -> samples(sheet, result.change))));
    Panels panels = new Panels(2, 1, 2 * WIDTH, 320, unresolved());
    PlotAxis down = PlotAxis.plain("depth (km)", top, bottom);
    double width = window.east() - window.west();
    double height = window.north() - window.south();
    PlotAxis east = PlotAxis.plain("longitude", window.west(), window.east());
    Rectangle first =
        panels.add(
            "Along latitude " + Numbers.show(Math.rint(100 * latitude) / 100),
            east,
            down,
            section(along -> ellipsoid.direction(latitude, window.west() + along * width), down),
            colours);
    marks
        .only(at -> Math.abs(at.latitude() - latitude) < SWATH * height)
        .draw(
            panels.sheet,
            first,
            at ->
                new Point2D.Double(
                    east.x(first, window.unwrap(at.longitude())), down.y(first, at.depth())));
    PlotAxis north = PlotAxis.plain("latitude", window.south(), window.north());
    Rectangle second =
        panels.add(
            "Along longitude " + Numbers.show(Math.rint(100 * longitude) / 100),
            north,
            down,
            section(along -> ellipsoid.direction(window.south() + along * height, longitude), down),
            colours);
    marks
        .only(at -> Math.abs(window.unwrap(at.longitude()) - longitude) < SWATH * width)
        .draw(
            panels.sheet,
            second,
            at -> new Point2D.Double(north.x(second, at.latitude()), down.y(second, at.depth())));
    return keyed(panels);
  }

  /** One of the values, so that a section between two clusters passes through either. */
  private static double median(DoubleStream values) {
    double[] sorted = values.sorted().toArray();
    return sorted[sorted.length / 2];
  }

  private BufferedImage keyed(Panels panels) {
    return marks.keyed(
        panels.sheet.image(), window, "grey: under %s %s rays".formatted(FEWEST_RAYS, wave));
  }

  private String unresolved() {
    return "No node here has %s %s rays, so nothing is shown".formatted(FEWEST_RAYS, wave);
  }

  private DoubleBinaryOperator section(Function<Double, Vec3> line, PlotAxis depths) {
    Probe probe = new Probe(result.medium.model());
    NodeBasis basis = new NodeBasis(result.grid, result.medium);
    return (along, down) -> {
      Vec3 u = line.apply(along);
      double depth = depths.from() + down * (depths.to() - depths.from());
      int layer = probe.at(u.times(ellipsoid.radius(ellipsoid.radius() - depth, u.z()))).layer();
      return basis.value(resolved, u, depth, layer, wave) < 0.5
          ? Double.NaN
          : basis.value(result.change, u, depth, layer, wave);
    };
  }

  private BufferedImage maps(int most, double[] values, Function<GridSheet, Colours> colours) {
    List<GridSheet> sheets = chosen(most);
    Panels panels = panels(sheets.size(), 2);
    sheets.forEach(sheet -> map(panels, "", sheet, masked(sheet, values), colours.apply(sheet)));
    return keyed(panels);
  }

  private Panels panels(int count, int columns) {
    return new Panels(
        count,
        columns,
        window.isGlobe() ? 600 : WIDTH,
        window.isGlobe() ? 300 : (int) Math.clamp(WIDTH / window.aspect(), 200, 520),
        unresolved());
  }

  private void map(
      Panels panels,
      String caption,
      GridSheet sheet,
      DoubleBinaryOperator values,
      Colours colours) {
    PlotAxis across = PlotAxis.plain("longitude", window.west(), window.east());
    PlotAxis down = PlotAxis.plain("latitude", window.north(), window.south());
    String title =
        "%s%s at %s km"
            .formatted(
                caption,
                sheet.crust() ? "crust" : "mantle",
                Numbers.show(Math.rint(10 * sheet.depth()) / 10));
    Rectangle area = panels.add(title, across, down, values, colours);
    marks.draw(
        panels.sheet,
        area,
        at ->
            new Point2D.Double(
                across.x(area, window.unwrap(at.longitude())), down.y(area, at.latitude())));
  }

  private DoubleBinaryOperator masked(GridSheet sheet, double[] values) {
    return masked(sheet, sheet.field(values));
  }

  private DoubleBinaryOperator masked(GridSheet sheet, ToDoubleFunction<Vec3> field) {
    ToDoubleFunction<Vec3> hits = sheet.field(resolved);
    return (right, down) -> {
      Vec3 u = window.direction(ellipsoid, right, down);
      return hits.applyAsDouble(u) < 0.5 ? Double.NaN : field.applyAsDouble(u);
    };
  }

  private DoubleStream samples(GridSheet sheet, double[] values) {
    return samples(masked(sheet, values));
  }

  private static DoubleStream samples(DoubleBinaryOperator masked) {
    return IntStream.range(0, SAMPLES * SAMPLES)
        .mapToDouble(i ->
            masked.applyAsDouble(
                (i % SAMPLES + 0.5) / SAMPLES, (Math.floorDiv(i, SAMPLES) + 0.5) / SAMPLES))
        .filter(Double::isFinite);
  }

  /** Sheets spread over those that rays reach, closer together near the top. */
  private List<GridSheet> chosen(int most) {
    int spare = reached.size() - most;
    return spare <= 0
        ? reached
        : IntStream.range(0, most)
            .mapToObj(i -> reached.get(i + (int) (spare * Math.pow(i / (most - 0.5), 1.5))))
            .toList();
  }

  private String speedLabel() {
    return "change in " + speedName() + " (%)";
  }

  private String speedName() {
    return "v" + wave.name().toLowerCase(Locale.ROOT);
  }

  /** A size that all but a hundredth of the values stay under. */
  private static double limit(DoubleStream values) {
    double[] sizes = values.map(Math::abs).sorted().toArray();
    return sizes.length == 0 ? 1 : Math.max(sizes[(int) (0.99 * sizes.length)], 1e-3);
  }
}
