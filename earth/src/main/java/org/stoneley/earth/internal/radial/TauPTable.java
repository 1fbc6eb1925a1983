package org.stoneley.earth.internal.radial;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.stoneley.earth.internal.radial.RadialModel.Boundary;
import org.stoneley.earth.internal.radial.RadialModel.Knot;
import org.stoneley.formats.internal.io.TextLine;

/**
 * A {@code .tvel} or {@code .nd} table: rows of depth, vp, vs and then density, Qp and Qs if known,
 * among titles and the names of boundaries. Its radii are those it would have in the Earth.
 */
final class TauPTable {
  private static final Map<String, Boundary> NAMES =
      Map.of(
          "mantle", Boundary.MOHO,
          "moho", Boundary.MOHO,
          "outer-core", Boundary.CMB,
          "cmb", Boundary.CMB,
          "inner-core", Boundary.ICB,
          "iocb", Boundary.ICB,
          "icocb", Boundary.ICB);

  /** A comment that says what the table is. */
  private static final Pattern STATEMENT = Pattern.compile("(?i)#[#\\h]*stoneley\\h*:\\h*(\\w*)");

  /** A fluid that is thinner than this, in km, is a sill or a lake. */
  private static final double THINNEST_CORE = 50;

  /** A greater depth than this is in metres: Jupiter's radius is 70,000 km. */
  private static final double LARGEST_PLANET = 80_000;

  /** Rising. */
  final List<Knot> knots;

  /** The radii of the boundaries that it names. */
  final Map<Boundary, Double> named = new EnumMap<>(Boundary.class);

  /** What it says that it is. */
  final Body stated;

  TauPTable(List<TextLine> lines) {
    List<Knot> falling = new ArrayList<>();
    List<TextLine> pastCentre = new ArrayList<>();
    for (TextLine line : lines) {
      List<String> words = line.words();
      // Names of boundaries are one word, and titles come before the numbers.
      boolean numbers = !words.isEmpty() && words.getFirst().matches("[-+.]?\\d.*");
      if (falling.isEmpty()
          ? numbers && words.size() > 2 && words.get(1).matches("[-+.]?\\d.*")
          : numbers || words.size() > 1) {
        falling.add(row(line, falling));
        if (falling.getLast().radius() < -RadialRowRules.NEAR_CENTRE) {
          pastCentre.add(line);
        }
      } else if (!falling.isEmpty() && !words.isEmpty()) {
        Boundary boundary = NAMES.get(words.getFirst().toLowerCase(Locale.ROOT));
        if (boundary != null) {
          named.put(boundary, falling.getLast().radius());
        }
      }
    }
    knots = falling.reversed();
    stated = statement(lines);
    boolean planet = stated == Body.PLANET || (stated == Body.UNKNOWN && hasCore());
    if (!pastCentre.isEmpty() && !(planet && depth() < LARGEST_PLANET)) {
      throw pastCentre
          .getFirst()
          .error(
              "the row lies past the Earth's centre. Give depths in km, and for a larger planet add the comment '# stoneley: planet' at the end of the last row.");
    }
  }

  private static Body statement(List<TextLine> lines) {
    Body stated = Body.UNKNOWN;
    for (TextLine line : lines) {
      Matcher comment = STATEMENT.matcher(line.text());
      if (comment.find()) {
        Body body =
            switch (comment.group(1).toLowerCase(Locale.ROOT)) {
              case "earth" -> Body.EARTH;
              case "planet" -> Body.PLANET;
              default -> throw line.error("write '# stoneley: earth' or '# stoneley: planet'.");
            };
        if (stated != Body.UNKNOWN && stated != body) {
          throw line.error("an earlier '# stoneley:' says the opposite. Keep one.");
        }
        stated = body;
      }
    }
    return stated;
  }

  private static Knot row(TextLine line, List<Knot> above) {
    List<String> words = line.words();
    if (words.size() < 3 || words.size() > 6) {
      throw line.error("a row needs depth, vp and vs, and may add density, Qp and Qs.");
    }
    double[] v = new double[6];
    for (int i = 0; i < words.size(); i++) {
      v[i] =
          i > 2 && words.get(i).equalsIgnoreCase("nan") ? 0 : line.value(words.get(i), "a value");
    }
    if (above.isEmpty() && (v[0] > 0 || v[0] < -20)) {
      throw line.error("the first depth is " + words.getFirst() + " km. Start at the surface.");
    }
    Knot knot =
        RadialRowRules.checked(
            line, new Knot(RadialRowRules.SURFACE - v[0], v[1], v[2], v[3], v[4], v[5]));
    if (!above.isEmpty() && knot.radius() > above.getLast().radius()) {
      throw line.error("the depth is less than the one before. List the rows from the top down.");
    }
    return knot;
  }

  /** The last row's depth. */
  double depth() {
    return RadialRowRules.SURFACE - knots.getFirst().radius();
  }

  /** Whether it names a core, or has a thick fluid under rock. */
  boolean hasCore() {
    double fluid = 0;
    double below = 0;
    for (int i = 1; i < knots.size(); i++) {
      if (knots.get(i).vs() > 0) {
        below = fluid;
      } else if (knots.get(i - 1).vs() == 0) {
        fluid += knots.get(i).radius() - knots.get(i - 1).radius();
      }
    }
    return below >= THINNEST_CORE
        || named.containsKey(Boundary.CMB)
        || named.containsKey(Boundary.ICB);
  }
}
