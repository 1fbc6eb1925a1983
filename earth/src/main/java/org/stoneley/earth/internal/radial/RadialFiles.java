package org.stoneley.earth.internal.radial;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;
import org.stoneley.earth.internal.Numbers;
import org.stoneley.earth.internal.radial.RadialModel.Knot;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.io.TextLine;

/** Reads the standard models, TauP's {@code .tvel} and {@code .nd} tables, and Mineos cards. */
public final class RadialFiles {
  /** The tables come with TauP. */
  private static final Map<String, String> STANDARD =
      Map.of("ak135", "ak135.tvel", "iasp91", "iasp91.tvel", "prem", "prem.nd");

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
          key, completed(table(text.lines().map(line -> new TextLine(file, 0, line)).toList())));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Reads any of the three forms. Below a table that stops short of the centre lies ak135. */
  public static RadialModel read(Path file) {
    return new RadialModel(String.valueOf(file.getFileName()), completed(rows(file)));
  }

  /** Reads any of the three forms, and refuses a table that stops short of the centre. */
  public static RadialModel readWhole(Path file) {
    List<Knot> rows = rows(file);
    requireCentre(file.toString(), rows.getFirst().radius());
    return new RadialModel(String.valueOf(file.getFileName()), completed(rows));
  }

  public static void requireCentre(String model, double deepestRadius) {
    if (deepestRadius > Rows.NEAR_CENTRE) {
      throw new BadInputException(
          "%s stops at a depth of %s km, short of the centre. Waves cross the whole Earth: continue it to 6371 km."
              .formatted(model, Numbers.show(Rows.SURFACE - deepestRadius, 5)));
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
      double x = knot.radius() / Rows.SURFACE;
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

  /** The file's own knots, rising. */
  private static List<Knot> rows(Path file) {
    List<TextLine> lines = TextLine.read(file);
    List<Knot> rising = MineosCard.isIn(lines) ? MineosCard.knots(file, lines) : table(lines);
    if (rising.isEmpty() || rising.getFirst().radius() == rising.getLast().radius()) {
      throw new BadInputException(
          file
              + " is not a model that Stoneley reads. Give GeoTess, NetCDF, a Mineos card, or rows"
              + " of depth, vp and vs, separated by spaces, for two depths or more.");
    }
    return rising;
  }

  /** Rows of depth, vp, vs and then density, Qp and Qs if known, among titles and names. */
  private static List<Knot> table(List<TextLine> lines) {
    List<Knot> knots = new ArrayList<>();
    for (TextLine line : lines) {
      List<String> words = line.words();
      // Names of boundaries are one word, and titles come before the numbers.
      boolean numbers = !words.isEmpty() && words.getFirst().matches("[-+.]?\\d.*");
      if (knots.isEmpty()
          ? !(numbers && words.size() > 2 && words.get(1).matches("[-+.]?\\d.*"))
          : !numbers && words.size() < 2) {
        continue;
      }
      if (words.size() < 3 || words.size() > 6) {
        throw line.error("a row needs depth, vp and vs, and may add density, Qp and Qs.");
      }
      double[] v = Arrays.copyOf(line.values(), 6);
      if (knots.isEmpty() && (v[0] > 0 || v[0] < -20)) {
        throw line.error("the first depth is " + words.getFirst() + " km. Start at the surface.");
      }
      Knot knot = Rows.checked(line, new Knot(Rows.SURFACE - v[0], v[1], v[2], v[3], v[4], v[5]));
      if (!knots.isEmpty() && knot.radius() > knots.getLast().radius()) {
        throw line.error("the depth is less than the one before. List the rows from the top down.");
      }
      knots.add(knot);
    }
    return knots.reversed();
  }

  private static List<Knot> completed(List<Knot> rising) {
    List<Knot> knots = new ArrayList<>();
    Knot deepest = rising.getFirst();
    if (deepest.radius() > Rows.NEAR_CENTRE) {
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
