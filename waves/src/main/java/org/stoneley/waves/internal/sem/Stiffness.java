package org.stoneley.waves.internal.sem;

import java.util.ArrayList;
import java.util.List;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Colouring;
import org.stoneley.compute.internal.kernel.ElementArray.Scratch;
import org.stoneley.compute.internal.kernel.ElementArray.Stored;
import org.stoneley.compute.internal.kernel.ElementArray.Table;
import org.stoneley.compute.internal.kernel.ElementKernel;
import org.stoneley.compute.internal.kernel.ElementKernel.Link;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Numbering;
import org.stoneley.compute.internal.kernel.Phase;
import org.stoneley.compute.internal.kernel.Shape;
import org.stoneley.earth.internal.Material;
import org.stoneley.earth.internal.Vec3;

/**
 * The elastic forces of an isotropic solid, {@code -K u}, in the weak form on curved hexahedra. The
 * stress at each node is taken to the reference cube, and the transposed derivatives spread it. A
 * node costs 18 (degree + 1) + 70 multiply-adds or so, and keeps 11 values.
 */
public final class Stiffness {
  private static final List<Axis> AXES = List.of(Axis.values());
  private static final int LAMBDA = 9;
  private static final int MU = 10;

  /** The elements that cross to the back end at once. */
  private static final int CHUNK = 1024;

  private final HexMesh mesh;
  private final Colouring colouring;
  private final Numbering numbering;

  /** ∂ξa/∂xd at 3 a + d, and then the Lamé constants times the node's volume. */
  private final List<Stored> stored = new ArrayList<>();

  public Stiffness(HexMesh mesh, Function<Vec3, Material> material, Backend backend) {
    this.mesh = mesh;
    colouring = new Colouring(mesh.numbering());
    numbering = colouring.reordered(mesh.numbering());
    Shape shape = Shape.perElement(numbering.nodes(), numbering.elements());
    for (int n = 0; n <= MU; n++) {
      stored.add(
          new Stored(backend.allocate(n < LAMBDA ? "metric" + n : "lame" + (n - LAMBDA), shape)));
    }
    for (int first = 0; first < numbering.elements(); first += CHUNK) {
      fill(
          shape.box().with(Axis.Y, first, Math.min(first + CHUNK, numbering.elements())), material);
    }
  }

  /** Adds the forces to three fields of points, given three of displacement. */
  public ElementKernel kernel(List<Field> displacement, List<Field> force) {
    int n = mesh.basis().size();
    Phase nodes = Phase.over(n, n, n);
    List<Scratch> u = three(_ -> new Scratch(nodes.nodes()));
    List<List<Scratch>> flux = three(_ -> three(_ -> new Scratch(nodes.nodes())));
    Table derivative = table(false);
    Table spread = table(true);

    List<List<Expr>> reference =
        three(c -> three(a -> nodes.contract(derivative, u.get(c), AXES.get(a))));
    List<List<Expr>> gradient =
        three(c ->
            three(d -> sum(a -> reference.get(c).get(a).times(nodes.at(stored.get(3 * a + d))))));
    Expr squeeze = nodes.at(stored.get(LAMBDA)).times(sum(c -> gradient.get(c).get(c)));
    Expr mu = nodes.at(stored.get(MU));
    Phase stresses = nodes;
    Phase forces = nodes;
    for (int row = 0; row < 3; row++) {
      int c = row;
      List<Expr> stress =
          three(d -> {
            // One order of terms, so that each shear stress is computed once.
            int low = Math.min(c, d);
            int high = Math.max(c, d);
            Expr shear = mu.times(gradient.get(low).get(high).plus(gradient.get(high).get(low)));
            return c == d ? shear.plus(squeeze) : shear;
          });
      for (int a = 0; a < 3; a++) {
        int first = 3 * a;
        stresses =
            stresses.set(
                flux.get(c).get(a), sum(d -> stress.get(d).times(nodes.at(stored.get(first + d)))));
      }
      // The displacement is no longer needed, so its scratch takes the result.
      forces =
          forces.set(u.get(c), sum(a -> nodes.contract(spread, flux.get(c).get(a), AXES.get(a))));
    }
    return new ElementKernel(
        "stiffness",
        colouring.bounds(),
        three(c -> new Link(displacement.get(c), numbering, u.get(c))),
        List.of(stresses, forces),
        three(c -> new Link(force.get(c), numbering, u.get(c))));
  }

  private void fill(Box rows, Function<Vec3, Material> material) {
    int nodes = numbering.nodes();
    float[][] values = new float[stored.size()][(int) rows.points()];
    for (int place = rows.y0(); place < rows.y1(); place++) {
      if (colouring.original(place) == Numbering.NONE) {
        continue;
      }
      HexMesh.Metric[] metrics = mesh.metrics(colouring.original(place));
      for (int node = 0; node < nodes; node++) {
        int at = (place - rows.y0()) * nodes + node;
        for (int n = 0; n < LAMBDA; n++) {
          values[n][at] = (float) metrics[node].gradients()[n / 3].get(n % 3);
        }
        Material rock = material.apply(mesh.positions().apply(numbering.point(place, node)));
        double mass = rock.density() * metrics[node].volume();
        values[LAMBDA][at] = (float) (mass * (rock.vp() * rock.vp() - 2 * rock.vs() * rock.vs()));
        values[MU][at] = (float) (mass * rock.vs() * rock.vs());
      }
    }
    for (int n = 0; n < values.length; n++) {
      stored.get(n).field().write(rows, values[n]);
    }
  }

  /** The derivative matrix, or minus its transpose. */
  private Table table(boolean adjoint) {
    Lobatto basis = mesh.basis();
    int n = basis.size();
    float[] values = new float[n * n];
    for (int at = 0; at < values.length; at++) {
      values[at] =
          (float) (adjoint ? -basis.derivative(at / n, at % n) : basis.derivative(at % n, at / n));
    }
    return new Table(values);
  }

  private static Expr sum(IntFunction<Expr> term) {
    return Expr.sum(term.apply(0), term.apply(1), term.apply(2));
  }

  private static <T> List<T> three(IntFunction<T> item) {
    return IntStream.range(0, 3).mapToObj(item).toList();
  }
}
