package org.stoneley.compute.internal.cpu;

import java.util.ArrayList;
import java.util.Collections;
import java.util.IdentityHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import org.stoneley.compute.internal.analysis.Access;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.ElementKernel;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.GridKernel;

/**
 * Compiles the kernels of one program into launches for the CPU, and caches them. In a scope, a
 * kernel that touches only fields which outlast the scope is lowered once, and its launch serves
 * the programs of later scopes too.
 *
 * @param pages the memory that is freed with the program
 * @param lasting the back end's own memory
 * @param lastingFields the fields whose kernels are kept: none outside a scope
 * @param kept the launches and tiles so far
 */
record Lowering(Pages pages, Pages lasting, Set<Field> lastingFields, Map<Object, Object> kept) {
  /** Compares by identity, since a kernel's equality would walk all its expressions. */
  private record Same(Object value) {
    @Override
    @SuppressWarnings("ReferenceEquality")
    public boolean equals(@Nullable Object other) {
      return other instanceof Same same && same.value == value;
    }

    @Override
    public int hashCode() {
      return System.identityHashCode(value);
    }
  }

  /** Kernels that are cut to other boxes keep their lists of assignments. */
  private record Rows(List<Same> assignments, List<Box> boxes, boolean large) {
    static Rows of(List<GridKernel> kernels, boolean large) {
      return new Rows(
          kernels.stream().map(kernel -> new Same(kernel.assignments())).toList(),
          kernels.stream().map(GridKernel::box).toList(),
          large);
    }
  }

  /** Grid kernels with no other kind between them. */
  private record Sequence(Rows kernels) {}

  private record Fused(List<Stage> stages) {}

  /** A program's lasting stages, with the kinds of the others. */
  private record Sweep(List<Object> stages, Box box, int longestRun) {}

  /** The tile changes no result, so one serves all programs that differ only in their points. */
  Tile tile(List<List<Stage>> phases, Box box, int threads, int longestRun) {
    List<Stage> all = phases.stream().flatMap(List::stream).toList();
    Set<Object> shared = Collections.newSetFromMap(new IdentityHashMap<>());
    shared.addAll(kept.values());
    List<Object> stages =
        all.stream()
            .map(stage -> shared.contains(stage) ? new Same(stage) : stage.launch().getClass())
            .map(Object.class::cast)
            .toList();
    Supplier<Tile> fitting = () -> Tile.fitting(phases, box, threads, longestRun);
    return stages.contains(GridLaunch.class) || all.stream().noneMatch(shared::contains)
        ? fitting.get()
        : (Tile) kept.computeIfAbsent(new Sweep(stages, box, longestRun), _ -> fitting.get());
  }

  /** The stages of grid kernels that follow each other, fused where that repays. */
  List<Stage> stages(List<GridKernel> kernels, Tuning tuning) {
    Sequence key = new Sequence(Rows.of(kernels, false));
    if (kept.get(key) instanceof Fused(List<Stage> stages)) {
      return stages;
    }
    List<Stage> stages = new ArrayList<>();
    for (int n = 0; n < kernels.size(); ) {
      GridKernel first = kernels.get(n++);
      boolean large = first.box().points() >= tuning.fusedPoints();
      Fusion fusion = Fusion.of(first, large ? kernels.subList(n, kernels.size()) : List.of());
      n += fusion.kernels().size() - 1;
      for (Fusion slab : fusion.cut(Axis.Z)) {
        slab.cut(Axis.Y).forEach(rows -> stages.add(stage(rows, large, tuning)));
      }
    }
    List<Access> accesses = stages.stream().flatMap(stage -> stage.accesses().stream()).toList();
    return lower(key, accesses, _ -> new Fused(stages)).stages;
  }

  private Stage stage(Fusion rows, boolean large, Tuning tuning) {
    Rows key = Rows.of(rows.kernels(), large);
    if (kept.get(key) instanceof Stage stage) {
      return stage;
    }
    List<Access> accesses =
        rows.kernels().stream().flatMap(kernel -> Access.of(kernel).stream()).toList();
    return lower(
        key,
        accesses,
        into -> new Stage(new GridLaunch(rows, large, tuning, into), rows.box(), accesses));
  }

  ElementLaunch launch(ElementKernel kernel, Tuning tuning, Workers workers) {
    Same key = new Same(kernel);
    return kept.get(key) instanceof ElementLaunch launch
        ? launch
        : lower(key, Access.of(kernel), into -> new ElementLaunch(kernel, tuning, into, workers));
  }

  private <T> T lower(Object key, List<Access> accesses, Function<Pages, T> maker) {
    boolean lasts =
        !accesses.isEmpty()
            && accesses.stream().map(Access::field).allMatch(lastingFields::contains);
    T launch = maker.apply(lasts ? lasting : pages);
    if (lasts) {
      kept.put(key, launch);
    }
    return launch;
  }
}
