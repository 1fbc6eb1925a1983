package org.stoneley.earth.internal.radial;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.stoneley.base.internal.Numbers;
import org.stoneley.earth.internal.radial.RadialModel.Boundary;
import org.stoneley.earth.internal.radial.RadialModel.Knot;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.io.TextLine;

/**
 * Reads the standard models, TauP's {@code .tvel} and {@code .nd} tables, Mineos cards and {@link
 * LayerLists}.
 */
public final class RadialFiles {
  /** The tables come with TauP. */
  private static final Map<String, String> STANDARD =
      Map.of("ak135", "ak135.tvel", "iasp91", "iasp91.tvel", "prem", "prem.nd");

  /** A table that ends this near 6371 km has the Earth's radius, rounded. */
  private static final double SAME_RADIUS = 0.1;

  private RadialFiles() {}

  public static boolean isStandard(String name) {
    return STANDARD.containsKey(name.toLowerCase(Locale.ROOT));
  }

  /** The model called ak135, iasp91 or prem. */
  public static RadialModel standard(String name) {
    String key = name.toLowerCase(Locale.ROOT);
    String table = Objects.requireNonNull(STANDARD.get(key), name);
    try (InputStream in =
        RadialFiles.class.getResourceAsStream("/edu/sc/seis/TauP/StdModels/" + table)) {
      String text = new String(Objects.requireNonNull(in, "TauP is absent").readAllBytes(), UTF_8);
      Path file = Path.of(table);
      return new RadialModel(
          key,
          completed(
              new TauPTable(text.lines().map(line -> new TextLine(file, 0, line)).toList()).knots));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /**
   * Reads any of those forms. One that reaches its own centre is a planet of that radius. Below one
   * that stops short lies ak135.
   */
  public static RadialModel read(Path file) {
    String name = String.valueOf(file.getFileName());
    List<TextLine> lines = TextLine.read(file);
    if (MineosCard.isIn(lines)) {
      List<Knot> knots = rows(file, MineosCard.knots(file, lines));
      return new RadialModel(name, completed(knots), MineosCard.radius(knots), Map.of());
    }
    if (LayerLists.isIn(lines)) {
      return new RadialModel(name, completed(LayerLists.knots(lines)));
    }
    TauPTable table = new TauPTable(lines);
    List<Knot> knots = rows(file, table.knots);
    Body body = BodyJudge.of(table);
    if (body == Body.UNKNOWN) {
      throw new BadInputException(
          ("%s ends at %s km, and its speeds do not show whether that is the centre of a planet or a depth in the Earth."
                  + " Add the comment '# stoneley: planet' or '# stoneley: earth' at the end of its last row.")
              .formatted(file, Numbers.show(table.depth(), 5)));
    }
    boolean other =
        body == Body.PLANET && Math.abs(table.depth() - RadialRowRules.SURFACE) > SAME_RADIUS;
    double radius = other ? table.depth() : RadialRowRules.SURFACE;
    double shift = other ? -knots.getFirst().radius() : 0;
    Map<Boundary, Double> named = new EnumMap<>(table.named);
    named.replaceAll((_, at) -> at + shift);
    return new RadialModel(
        name,
        completed(knots.stream().map(knot -> knot.towards(knot, knot.radius() + shift)).toList()),
        radius,
        named);
  }

  /** Reads any of the three forms, and refuses all but a whole Earth. */
  public static RadialModel readWhole(Path file) {
    List<TextLine> lines = TextLine.read(file);
    List<Knot> rows =
        rows(
            file,
            MineosCard.isIn(lines) ? MineosCard.knots(file, lines) : new TauPTable(lines).knots);
    RadialModel own = read(file);
    if (Math.abs(own.radius() - RadialRowRules.SURFACE) > RadialRowRules.NEAR_CENTRE) {
      requireEarth(file.toString(), own.radius());
    }
    requireCentre(file.toString(), rows.getFirst().radius());
    return new RadialModel(own.name(), completed(rows));
  }

  public static void requireEarth(String model, double radius) {
    if (radius != RadialRowRules.SURFACE) {
      throw new BadInputException(
          "%s is a planet with a radius of %s km, and waves are simulated only in the Earth. Give a model that ends at 6371 km."
              .formatted(model, Numbers.show(radius, 5)));
    }
  }

  public static void requireCentre(String model, double deepestRadius) {
    if (deepestRadius > RadialRowRules.NEAR_CENTRE) {
      throw new BadInputException(
          "%s stops at a depth of %s km, short of the centre. Waves cross the whole Earth: continue it to 6371 km."
              .formatted(model, Numbers.show(RadialRowRules.SURFACE - deepestRadius, 5)));
    }
  }

  /** The frequency in Hz at which a file's speeds hold: 1, unless a card names another period. */
  public static double frequency(Path file) {
    List<TextLine> lines = TextLine.read(file);
    return MineosCard.isIn(lines) ? MineosCard.frequency(lines) : 1;
  }

  /** PREM with its transverse isotropy (Dziewonski and Anderson 1981, table 1). */
  public static RadialModel anisotropicPrem() {
    List<Knot> knots = new ArrayList<>();
    for (Knot knot : standard("prem").knots()) {
      double x = knot.radius() / RadialRowRules.SURFACE;
      // The lid and the low-velocity zone are the only rock at these speeds.
      boolean inside = knot.vp() > 7.9 && knot.vp() < 8.2 && x > 0.9;
      double[] row = {
        1000 * knot.radius(),
        1000 * knot.density(),
        831.7 + 7218.0 * x,
        5858.2 - 1467.8 * x,
        57823,
        knot.qs()
      };
      knots.add(
          inside
              ? MineosCard.voigt(
                  row, 3590.8 + 4617.2 * x, -1083.9 + 5717.6 * x, 3.3687 - 2.4778 * x)
              : knot);
    }
    return new RadialModel("prem", knots);
  }

  /** A file's own rising knots, if they make a model. */
  private static List<Knot> rows(Path file, List<Knot> rising) {
    if (rising.isEmpty() || rising.getFirst().radius() == rising.getLast().radius()) {
      throw new BadInputException(
          file
              + " is not a model that Stoneley reads. Give GeoTess, NetCDF, a Mineos card, a model of NonLinLoc, hypoDD or VELEST, or rows"
              + " of depth, vp and vs, separated by spaces, for two depths or more.");
    }
    return rising;
  }

  private static List<Knot> completed(List<Knot> rising) {
    List<Knot> knots = new ArrayList<>();
    Knot deepest = rising.getFirst();
    if (deepest.radius() > RadialRowRules.NEAR_CENTRE) {
      RadialModel ak135 = standard("ak135");
      ak135.knots().stream().filter(knot -> knot.radius() < deepest.radius()).forEach(knots::add);
      knots.add(ak135.at(deepest.radius()));
    } else {
      knots.add(deepest.towards(deepest, 0));
    }
    rising.stream().filter(knot -> knot.radius() > 0).forEach(knots::add);
    return knots;
  }
}
