package org.stoneley.compute.internal.adjoint;

import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.BiFunction;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.GridKernel;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.compute.internal.kernel.Shape;

/**
 * The linearised (Born) and the transposed (adjoint) time steps of a scheme, derived from its grid
 * kernels. They are ordinary kernels, so every back end runs them.
 *
 * <p>The scheme must be linear in its wavefield, which is all the fields that it writes. Each of
 * those gets a {@linkplain #dual dual}, which holds the scattered field in a Born run and the
 * adjoint field in a transposed one.
 *
 * <p>A step comes in two kinds. A plain one only propagates. A coupled one also takes the
 * coefficients' part, through the {@linkplain #frame frame}: the forward step fills it, and the
 * Born or adjoint step of the same number reads it. With every step coupled, the Born run is the
 * exact derivative. With any choice of coupled steps, the Born and adjoint runs are exact
 * transposes.
 */
public final class DerivedSteps {
  /** The kernels of one step, plain and coupled. */
  public record Step(List<Kernel> plain, List<Kernel> coupled) {
    private Step() {
      this(new ArrayList<>(), new ArrayList<>());
    }

    public List<Kernel> kernels(boolean isCoupled) {
      return isCoupled ? coupled : plain;
    }

    private void addToBoth(List<Kernel> kernels) {
      plain.addAll(kernels);
      coupled.addAll(kernels);
    }
  }

  private final BiFunction<String, Shape, Field> memory;
  private final DerivedFields fields;
  private final Set<Field> wavefield = new LinkedHashSet<>();
  private final Map<Field, Field> changes = new LinkedHashMap<>();
  private final Map<Field, Field> energies = new HashMap<>();
  private final List<Field> frame = new ArrayList<>();
  private final List<Step> forward = new ArrayList<>();
  private final List<Step> born = new ArrayList<>();
  private final List<Step> adjoint = new ArrayList<>();

  /**
   * @param phases the steps after which the scheme repeats. They may differ only in their fields
   * @param varied the coefficients to differentiate by. Each must be a factor by itself, and be
   *     stored at every point
   * @throws IllegalArgumentException if a kernel is not a grid kernel that is linear in the
   *     wavefield
   */
  public DerivedSteps(
      List<List<Kernel>> phases, Set<Field> varied, BiFunction<String, Shape, Field> memory) {
    this.memory = memory;
    fields = new DerivedFields(memory);
    List<List<GridKernel>> grids =
        phases.stream()
            .map(phase ->
                phase.stream()
                    .map(DerivedSteps::onGrid)
                    .filter(kernel -> kernel.box().points() > 0 && !kernel.assignments().isEmpty())
                    .toList())
            .toList();
    grids.stream()
        .flatMap(List::stream)
        .forEach(kernel -> kernel.assignments().forEach(set -> wavefield.add(set.target())));
    grids.forEach(phase -> derive(phase, varied));
  }

  private static GridKernel onGrid(Kernel kernel) {
    if (kernel instanceof GridKernel grid) {
      return grid;
    }
    throw new IllegalArgumentException("Only grid kernels are derived here");
  }

  private void derive(List<GridKernel> phase, Set<Field> varied) {
    forward.add(new Step());
    born.add(new Step());
    Step back = new Step();
    adjoint.add(back);
    int[] used = {0};
    for (GridKernel kernel : phase) {
      var form = new LinearForm(kernel, wavefield, varied);
      var sensitivity = new Sensitivity(form, () -> framePart(used[0]++, kernel));
      forward.getLast().plain.add(kernel);
      forward.getLast().coupled.add(sensitivity.keeping());
      born.getLast()
          .addToBoth(
              List.of(Substitution.renamed(kernel, f -> wavefield.contains(f) ? dual(f) : f)));
      born.getLast().coupled.addAll(sensitivity.scattering(this::dual, this::change));
      List<Kernel> transposed = GridTranspose.of(form, fields);
      back.plain.addAll(0, transposed);
      back.coupled.addAll(0, transposed);
      back.coupled.addAll(0, sensitivity.correlation(this::dual, this::change, this::energy));
    }
  }

  /** The phases share one frame. */
  private Field framePart(int number, GridKernel kernel) {
    Shape shape =
        new Shape(kernel.box(), 0, kernel.assignments().getFirst().target().shape().varies());
    if (number == frame.size()) {
      frame.add(memory.apply("frame" + number, shape));
    }
    if (!frame.get(number).shape().equals(shape)) {
      throw new IllegalArgumentException("The phases differ in their kernel " + kernel.name());
    }
    return frame.get(number);
  }

  public Step forward(int step) {
    return forward.get(step % forward.size());
  }

  /** The same step on the dual fields. If coupled, it adds what the {@link #change}s scatter. */
  public Step born(int step) {
    return born.get(step % born.size());
  }

  /**
   * The transpose of the forward step of this number. If coupled, it adds the gradient to each
   * {@link #change}, and adds to each {@link #energy}.
   */
  public Step adjoint(int step) {
    return adjoint.get(step % adjoint.size());
  }

  /** All the fields that the forward steps write, scratch included. */
  public List<Field> wavefield() {
    return List.copyOf(wavefield);
  }

  public Field dual(Field field) {
    return fields.dual(field);
  }

  /** The varied coefficients that some kernel reads. */
  public List<Field> coefficients() {
    return List.copyOf(changes.keySet());
  }

  /** A coefficient's change in a Born run, and its gradient in an adjoint one. */
  public Field change(Field coefficient) {
    return changes.computeIfAbsent(coefficient, _ -> like(coefficient, ".change"));
  }

  /** The sum of the squares of what a coefficient multiplies: its illumination. */
  public Field energy(Field coefficient) {
    return energies.computeIfAbsent(coefficient, _ -> like(coefficient, ".energy"));
  }

  private Field like(Field coefficient, String suffix) {
    Shape shape = coefficient.shape();
    return memory.apply(coefficient.name() + suffix, new Shape(shape.box(), 0, shape.varies()));
  }

  /** What the varied coefficients multiplied in the last coupled forward step. */
  public List<Field> frame() {
    return Collections.unmodifiableList(frame);
  }

  /** To be called before an adjoint run, whenever any coefficient has been written. */
  public void coefficientsChanged() {
    fields.refresh();
  }
}
