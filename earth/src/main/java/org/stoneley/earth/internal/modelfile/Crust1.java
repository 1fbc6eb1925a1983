package org.stoneley.earth.internal.modelfile;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.globe.CellRefinement;
import org.stoneley.earth.internal.globe.ReferenceEllipsoid;
import org.stoneley.earth.internal.globe.Tessellation;
import org.stoneley.earth.internal.model.Layer;
import org.stoneley.earth.internal.model.Profile;
import org.stoneley.earth.internal.model.TessellatedModel;
import org.stoneley.earth.internal.model.Zones;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.io.TextLine;

/** CRUST1.0 (Laske, Masters, Ma and Pasyanos 2013), which replaces a model's crust and Moho. */
public final class Crust1 {
  private static final int ROWS = 180;
  private static final int COLUMNS = 360;
  private static final List<String> NAMES =
      List.of(
          "WATER",
          "ICE",
          "SEDIMENTARY_LAYER_1",
          "SEDIMENTARY_LAYER_2",
          "SEDIMENTARY_LAYER_3",
          "UPPER_CRUST",
          "MIDDLE_CRUST",
          "LOWER_CRUST",
          "MANTLE");
  private static final int MANTLE = NAMES.size() - 1;

  private final ReferenceEllipsoid ellipsoid;
  private final NetCdfAxis north =
      new NetCdfAxis(IntStream.range(0, ROWS).mapToDouble(i -> 89.5 - i).toArray(), COLUMNS, false);
  private final NetCdfAxis east =
      new NetCdfAxis(IntStream.range(0, COLUMNS).mapToDouble(i -> i - 179.5).toArray(), 1, true);
  private final double[][] tops;
  private final double[][] vp;
  private final double[][] vs;

  private Crust1(Path folder, ReferenceEllipsoid ellipsoid) {
    this.ellipsoid = ellipsoid;
    tops = table(folder.resolve("crust1.bnds"));
    vp = table(folder.resolve("crust1.vp"));
    vs = table(folder.resolve("crust1.vs"));
  }

  /** The model under the crust in a folder. It keeps its mantle, which is cut or continued up. */
  public static TessellatedModel over(TessellatedModel model, Path folder) {
    if (!model.ellipsoid().isEarth()) {
      throw new BadInputException(
          "%s is a planet with a radius of %d km, and CRUST1.0 is the Earth's crust. Leave it out."
              .formatted(model.description(), Math.round(model.ellipsoid().radius())));
    }
    Crust1 crust = new Crust1(folder, model.ellipsoid());
    List<Layer> layers = new ArrayList<>(model.layers().subList(0, Zones.of(model).crust()));
    double deepestMoho =
        model.ellipsoid().radius()
            + Arrays.stream(crust.tops).mapToDouble(cell -> cell[MANTLE]).min().orElseThrow();
    // A thin lid has no room under the thickest crust.
    while (layers.size() > 1
        && layers.getLast().profiles().stream().anyMatch(p -> p.bottom() > deepestMoho)) {
      layers.removeLast();
    }
    Layer lid = layers.removeLast();
    Tessellation tessellation =
        Tessellation.of(lid.tessellation().refinement().or(CellRefinement.uniform(1)));
    Function<Vec3, Profile> columns = lid.columns();
    layers.add(
        Layer.of(
            lid.name(),
            tessellation,
            u -> {
              Profile mantle = columns.apply(u);
              return Profile.sample(
                  mantle.bottom(), crust.top(u, MANTLE), mantle.nodes(), mantle::at);
            }));
    for (int layer = MANTLE - 1; layer > 0; layer--) {
      int index = layer;
      layers.add(Layer.of(NAMES.get(layer), tessellation, u -> crust.profile(u, index)));
    }
    return new TessellatedModel(model.description() + " under CRUST1.0", model.ellipsoid(), layers);
  }

  private double top(Vec3 direction, int layer) {
    return ellipsoid.radius() + mean(direction, cell -> tops[cell][layer]);
  }

  /** Slowness is weighted by thickness, so that vertical times are interpolated. */
  private Profile profile(Vec3 direction, int layer) {
    IntToDoubleFunction thickness =
        cell -> Math.max(tops[cell][layer] - tops[cell][layer + 1], 0) + 1e-6;
    double total = mean(direction, thickness);
    float p =
        (float)
            (mean(direction, cell -> thickness.applyAsDouble(cell) / speed(vp[cell], layer))
                / total);
    float s =
        (float)
            (mean(direction, cell -> thickness.applyAsDouble(cell) / speed(vs[cell], layer))
                / total);
    float bottom = (float) top(direction, layer + 1);
    return new Profile(
        new float[] {bottom, Math.max(bottom, (float) top(direction, layer))},
        new float[] {p, p},
        new float[] {s, s});
  }

  /** An absent layer has the speed 0, and takes that of the next below. */
  private static double speed(double[] speeds, int layer) {
    return speeds[layer] > 0 || layer == MANTLE ? speeds[layer] : speed(speeds, layer + 1);
  }

  private double mean(Vec3 direction, IntToDoubleFunction ofCell) {
    NetCdfAxis.Pair row =
        north.at(Math.clamp(ellipsoid.latitude(direction), north.first(), north.last()));
    NetCdfAxis.Pair column = east.at(ellipsoid.longitude(direction));
    double sum = 0;
    for (int i = 0; i < 4; i++) {
      sum +=
          row.weight(i & 1)
              * column.weight(i >> 1)
              * ofCell.applyAsDouble(row.offset(i & 1) + column.offset(i >> 1));
    }
    return sum;
  }

  /** One of the three files: nine values for each cell of a degree. */
  public static double[][] table(Path file) {
    double least = file.toString().endsWith(".bnds") ? -100 : 0;
    List<double[]> cells = new ArrayList<>();
    for (TextLine line : TextLine.read(file)) {
      double[] values = line.values();
      if (values.length == 0) {
        continue;
      }
      if (values.length != NAMES.size()
          || values[MANTLE] == 0
          || Arrays.stream(values).anyMatch(v -> v < least || v > 10)) {
        throw line.error("CRUST1.0 has nine numbers a line, in km or km/s. Copy the file again.");
      }
      cells.add(values);
    }
    if (cells.size() != ROWS * COLUMNS) {
      throw new BadInputException(
          "%s has %s rows, and CRUST1.0 has 64800. Copy it again.".formatted(file, cells.size()));
    }
    return cells.toArray(double[][]::new);
  }
}
