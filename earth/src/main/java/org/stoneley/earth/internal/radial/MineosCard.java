package org.stoneley.earth.internal.radial;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.stoneley.base.internal.Inputs;
import org.stoneley.earth.internal.radial.RadialModel.Knot;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.io.TextLine;

/** The card in which Mineos takes a radial model. */
public final class MineosCard {
  private static final int COLUMNS = 9;

  private MineosCard() {}

  /** Whether a file starts as a Mineos card does: a title, two short lines, and rows of nine. */
  public static boolean starts(Path file) {
    return Inputs.head(file)
        .matches("(?s)[^\\n]*\\n(( *[-+.\\d]++){3} *\\r?\\n){2}( *[-+.\\d]++){9}\\s.*");
  }

  static boolean isIn(List<TextLine> lines) {
    return lines.stream().anyMatch(line -> isRow(line) && line.words().size() == COLUMNS);
  }

  /** In Hz, from the reference period. */
  static double frequency(List<TextLine> lines) {
    double period =
        lines.stream()
            .filter(line -> isRow(line) && line.words().size() == 3)
            .mapToDouble(line -> line.values()[1])
            .findFirst()
            .orElse(0);
    return period > 0 ? 1 / period : 1;
  }

  /** Rows of r, density, vpv, vsv, Qκ, Qμ, vph, vsh and η in SI units, from the centre out. */
  static List<Knot> knots(Path file, List<TextLine> lines) {
    List<Knot> knots = new ArrayList<>();
    boolean anisotropic = true;
    double announced = 0;
    for (TextLine line : lines) {
      boolean row = isRow(line) && line.words().size() == COLUMNS;
      if (knots.isEmpty() && !row) {
        // The first of the two lines of three numbers starts with the switch for anisotropy.
        anisotropic &= !(isRow(line) && line.words().size() == 3 && line.values()[0] == 0);
        // The second starts with the number of rows.
        announced = isRow(line) && line.words().size() == 3 ? line.values()[0] : announced;
      } else if (!line.words().isEmpty()) {
        double[] v = line.values();
        if (v.length != COLUMNS) {
          throw line.error("a row of a Mineos card needs nine numbers.");
        }
        Knot knot =
            RadialRowRules.checked(
                line, anisotropic ? voigt(v, v[6], v[7], v[8]) : voigt(v, v[2], v[3], 1));
        if (knot.radius() < (knots.isEmpty() ? 0 : knots.getLast().radius())) {
          throw line.error("the radius is less than the one before. Start at the centre.");
        }
        knots.add(knot);
      }
    }
    if (radius(knots) != RadialRowRules.SURFACE
        && !(knots.size() == announced && knots.getFirst().radius() == 0)) {
      throw new BadInputException(
          file
              + ": the card does not end at a radius of 6371000 m, nor has it all the rows of another planet. Complete it.");
    }
    return knots;
  }

  /** The planet's radius. A card of the Earth may end at the sea floor. */
  static double radius(List<Knot> knots) {
    double top = knots.getLast().radius();
    return Math.abs(top - RadialRowRules.SURFACE) > RadialRowRules.NEAR_CENTRE
        ? top
        : RadialRowRules.SURFACE;
  }

  /** The isotropic Voigt average of a transversely isotropic row. */
  static Knot voigt(double[] row, double vph, double vsh, double eta) {
    double a = vph * vph;
    double c = row[2] * row[2];
    double l = row[3] * row[3];
    double n = vsh * vsh;
    double f = eta * (a - 2 * l);
    double shear = l == 0 ? 0 : (a + c - 2 * f + 5 * n + 6 * l) / 15;
    double modulus = (4 * a + c + 4 * f - 4 * n) / 9 + 4 * shear / 3;
    double part = 4 * shear / (3 * modulus);
    double loss = (row[4] > 0 ? (1 - part) / row[4] : 0) + (row[5] > 0 ? part / row[5] : 0);
    return new Knot(
        row[0] / 1000,
        Math.sqrt(modulus) / 1000,
        Math.sqrt(shear) / 1000,
        row[1] / 1000,
        loss > 0 ? 1 / loss : 0,
        row[5],
        l == 0 || (a == c && l == n && eta == 1)
            ? RadialModel.RadialAnisotropy.NONE
            : new RadialModel.RadialAnisotropy(
                Math.sqrt(a / modulus),
                Math.sqrt(c / modulus),
                Math.sqrt(n / shear),
                Math.sqrt(l / shear),
                eta));
  }

  private static boolean isRow(TextLine line) {
    return line.words().stream().allMatch(TextLine::isNumber);
  }
}
