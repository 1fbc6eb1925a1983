package org.stoneley.propagation.internal.dg.solve;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.ToDoubleBiFunction;
import java.util.stream.IntStream;
import org.apache.commons.math3.linear.LUDecomposition;
import org.apache.commons.math3.linear.MatrixUtils;
import org.apache.commons.math3.linear.RealMatrix;
import org.apache.commons.math3.util.CombinatoricsUtils;

/**
 * Lagrange polynomials on a tetrahedron, in barycentric coordinates λ. Face f is λf = 0.
 *
 * <p>Their matrices come from Bernstein's polynomials, whose integrals have closed forms. So the
 * nodes, which follow the recursive rule of Isaac (2020), bear only on rounding.
 */
public final class TetBasis {
  public static final int HIGHEST_DEGREE = 8;

  private final int degree;

  /** By the corners that they involve: each face is then a few runs, and in one order. */
  private final List<int[]> powers = new ArrayList<>();

  private final double[][] nodes;
  private final double[] multinomials;
  private final RealMatrix toBernstein;
  private final RealMatrix inverseMass;

  public TetBasis(int degree) {
    this.degree = degree;
    for (int a = 0; a <= degree; a++) {
      for (int b = 0; a + b <= degree; b++) {
        for (int c = 0; a + b + c <= degree; c++) {
          powers.add(new int[] {a, b, c, degree - a - b - c});
        }
      }
    }
    powers.sort(Comparator.comparingInt(TetBasis::support));
    nodes = powers.stream().map(TetBasis::place).toArray(double[][]::new);
    multinomials = powers.stream().mapToDouble(a -> factorial(degree) / factorials(a)).toArray();
    toBernstein =
        inverse(matrix((node, b) -> multinomials[b] * monomial(powers.get(b), nodes[node])));
    inverseMass = inverse(nodal(matrix((a, b) -> meanProduct(a, b, 3))));
  }

  /** The number of nodes at a degree. */
  public static int size(int degree) {
    return (degree + 1) * (degree + 2) * (degree + 3) / 6;
  }

  public int degree() {
    return degree;
  }

  public int size() {
    return nodes.length;
  }

  int faceSize() {
    return (degree + 1) * (degree + 2) / 2;
  }

  public double[] node(int node) {
    return nodes[node].clone();
  }

  /** The nodes of a face. Two cells whose corners both rise in number list them alike. */
  int[] faceNodes(int face) {
    return IntStream.range(0, size()).filter(n -> powers.get(n)[face] == 0).toArray();
  }

  /** The derivative along the edge from corner 0 to another. */
  RealMatrix derivative(int corner) {
    return matrix((node, b) -> slope(b, corner, nodes[node]) - slope(b, 0, nodes[node]))
        .multiply(toBernstein);
  }

  /** Takes values on a face to the cell, for a face that lies at unit height from its corner. */
  RealMatrix lift(int face) {
    RealMatrix onFace =
        matrix((a, b) -> powers.get(a)[face] + powers.get(b)[face] > 0 ? 0 : meanProduct(a, b, 2));
    return inverseMass
        .multiply(nodal(onFace))
        .scalarMultiply(3)
        .getSubMatrix(IntStream.range(0, size()).toArray(), faceNodes(face));
  }

  /** Each polynomial's value at a point. */
  double[] at(double[] point) {
    return toBernstein.preMultiply(bernstein(point));
  }

  /** The projection of a unit impulse at a point, in a cell of unit volume. */
  double[] impulse(double[] point) {
    return inverseMass.operate(at(point));
  }

  /** The weights of {@link #bernstein} that give these values at the nodes. */
  double[] coefficients(double[] values) {
    return toBernstein.operate(values);
  }

  double[] bernstein(double[] point) {
    double[] values = multinomials.clone();
    for (int b = 0; b < values.length; b++) {
      values[b] *= monomial(powers.get(b), point);
    }
    return values;
  }

  private double slope(int b, int corner, double[] point) {
    int[] lower = powers.get(b).clone();
    return multinomials[b] * lower[corner]-- * monomial(lower, point);
  }

  private double meanProduct(int a, int b, int dimensions) {
    int[] sum = new int[4];
    Arrays.setAll(sum, i -> powers.get(a)[i] + powers.get(b)[i]);
    double mean = factorials(sum) * factorial(dimensions) / factorial(2 * degree + dimensions);
    return multinomials[a] * multinomials[b] * mean;
  }

  private RealMatrix nodal(RealMatrix form) {
    return toBernstein.transpose().multiply(form).multiply(toBernstein);
  }

  private RealMatrix matrix(ToDoubleBiFunction<Integer, Integer> entry) {
    double[][] rows = new double[size()][size()];
    for (int n = 0; n < rows.length; n++) {
      int row = n;
      Arrays.setAll(rows[n], column -> entry.applyAsDouble(row, column));
    }
    return MatrixUtils.createRealMatrix(rows);
  }

  private static RealMatrix inverse(RealMatrix matrix) {
    return new LUDecomposition(matrix, Double.MIN_NORMAL).getSolver().getInverse();
  }

  /** A weighted mean of the nodes that the faces would have, from Chebyshev's points up. */
  private static double[] place(int[] power) {
    int total = Arrays.stream(power).sum();
    double[] place = new double[power.length];
    if (power.length == 1 || total == 0) {
      Arrays.fill(place, 1.0 / power.length);
      return place;
    }
    for (int corner = 0; corner < power.length; corner++) {
      int left = corner;
      int[] others = IntStream.range(0, power.length).filter(i -> i != left).toArray();
      double[] onFace = place(Arrays.stream(others).map(i -> power[i]).toArray());
      double weight = 1 + StrictMath.cos(Math.PI * power[left] / total);
      for (int i = 0; i < others.length; i++) {
        place[others[i]] += weight * onFace[i];
      }
    }
    double sum = Arrays.stream(place).sum();
    return Arrays.stream(place).map(share -> share / sum).toArray();
  }

  private static int support(int[] power) {
    return IntStream.range(0, 4).map(i -> power[i] > 0 ? 1 << i : 0).sum();
  }

  private static double monomial(int[] power, double[] point) {
    double product = 1;
    for (int i = 0; i < 4; i++) {
      for (int n = 0; n < power[i]; n++) {
        product *= point[i];
      }
    }
    return product;
  }

  private static double factorials(int[] power) {
    return factorial(power[0]) * factorial(power[1]) * factorial(power[2]) * factorial(power[3]);
  }

  private static double factorial(int n) {
    return (double) CombinatoricsUtils.factorial(n);
  }
}
