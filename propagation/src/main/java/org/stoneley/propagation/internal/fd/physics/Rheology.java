package org.stoneley.propagation.internal.fd.physics;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.function.DoubleUnaryOperator;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.propagation.internal.fd.grid.Stagger;
import org.stoneley.propagation.internal.fd.medium.Averager.Symmetry;
import org.stoneley.propagation.internal.fd.medium.BackusCell;
import org.stoneley.propagation.internal.signal.Relaxation;

/**
 * How stress answers a step's strain e, with attenuation by memory variables s.
 *
 * <p>The trapezoid rule, with s scaled to save work, gives {@code σ += C e - Σ s} and {@code s =
 * decay s + Δ e}. C is the instant stiffness and Δ a mechanism's defect.
 */
final class Rheology {
  /** A stiffness as fields. Equal constants share one. A fluid has one constant and no shear. */
  record Moduli(List<List<Field>> normal, List<Field> shear) {
    Field normal(int i, int j) {
      return normal.get(i).get(j);
    }
  }

  private final FdCoefficients coefficients;
  private final Relaxation relaxation;
  private final FdUnits units;
  private final boolean elastic;
  private final Moduli instant;
  private final List<Moduli> defects = new ArrayList<>();

  Rheology(FdCoefficients coefficients, Relaxation relaxation, FdUnits units, boolean elastic) {
    this.coefficients = coefficients;
    this.relaxation = relaxation;
    this.units = units;
    this.elastic = elastic;
    instant = moduli("c", coefficients.symmetry(), 1, this::instantExcess);
    for (int l = 0; l < relaxation.mechanisms(); l++) {
      int mechanism = l;
      DoubleUnaryOperator defect =
          loss -> storedDefect(mechanism) * relaxation.defect(mechanism, loss);
      defects.add(moduli("defect" + l + ".", Symmetry.ISOTROPIC, 0, defect));
    }
  }

  Moduli instant() {
    return instant;
  }

  List<Moduli> defects() {
    return defects;
  }

  double decay(int mechanism) {
    double angle = relaxation.rate(mechanism) * units.step();
    return (2 - angle) / (2 + angle);
  }

  /** What a stored defect adds to the instant stiffness to give that at the reference frequency. */
  double towardsReference(int mechanism) {
    return ((1 - decay(mechanism)) / 2 - relaxation.relaxedAtReference(mechanism))
        / storedDefect(mechanism);
  }

  private double storedDefect(int mechanism) {
    return (1 - decay(mechanism) * decay(mechanism)) / 2;
  }

  private double instantExcess(double loss) {
    double excess = relaxation.stiffening(loss);
    for (int l = 0; l < relaxation.mechanisms(); l++) {
      excess -= (1 - decay(l)) / 2 * relaxation.defect(l, loss);
    }
    return excess;
  }

  /** {@code share} times the cell's stiffness, plus an isotropic part that depends on 1/Q. */
  private Moduli moduli(String name, Symmetry symmetry, double share, DoubleUnaryOperator lossy) {
    boolean lossless = relaxation.mechanisms() == 0;
    ToDoubleFunction<BackusCell> p =
        cell -> lossless ? 0 : cell.lossyPModulus() * lossy.applyAsDouble(cell.pLoss());
    ToDoubleFunction<BackusCell> s =
        cell -> lossless ? 0 : cell.lossySModulus() * lossy.applyAsDouble(cell.sLoss());
    double scale = units.perModulus();
    boolean tilted = share > 0 && symmetry == Symmetry.TILTED;
    Field[][] normal = new Field[3][3];
    for (int row = 2; row >= 0; row--) {
      for (int column = 2; column >= row; column--) {
        int i = row;
        int j = column;
        Field field = twin(normal, symmetry, i, j);
        if (field == null) {
          ToDoubleFunction<BackusCell> value =
              cell ->
                  share * cell.stiffness(i, j)
                      + p.applyAsDouble(cell)
                      - (i == j ? 0 : 2 * s.applyAsDouble(cell));
          field =
              coefficients.modulus(
                  name + (i + 1) + (j + 1),
                  Stagger.NORMAL,
                  cell -> scale * value.applyAsDouble(cell));
        }
        normal[i][j] = field;
        normal[j][i] = field;
      }
    }
    List<Field> shear = new ArrayList<>();
    for (int a = 0; elastic && a < 3; a++) {
      int axis = a;
      shear.add(
          coefficients.modulus(
              name + Stagger.shear(axis).name().toLowerCase(Locale.ROOT),
              Stagger.shear(axis),
              cell -> scale * (share * cell.rigidity(axis, tilted) + s.applyAsDouble(cell))));
    }
    return new Moduli(List.of(List.of(normal[0]), List.of(normal[1]), List.of(normal[2])), shear);
  }

  /** The field made earlier that a constant equals. They are made from c33 up. */
  private @Nullable Field twin(Field[][] made, Symmetry symmetry, int i, int j) {
    if (!elastic) {
      return made[2][2];
    }
    return switch (symmetry) {
      case ISOTROPIC -> i == j ? made[2][2] : made[1][2];
      case LEVEL_LAYERS -> i == 0 && j != 1 ? made[1][j == 0 ? 1 : 2] : null;
      case ORTHORHOMBIC, TILTED -> null;
    };
  }
}
