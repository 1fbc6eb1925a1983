package org.stoneley.compute.internal.analysis;

import static org.stoneley.compute.internal.analysis.Validation.require;

import java.util.BitSet;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.stoneley.compute.internal.kernel.ElementArray;
import org.stoneley.compute.internal.kernel.ElementKernel;
import org.stoneley.compute.internal.kernel.ElementKernel.Link;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Numbering;
import org.stoneley.compute.internal.kernel.Phase;
import org.stoneley.compute.internal.kernel.Shape;

/** The rules that leave an element kernel free of races, stray accesses and unset values. */
final class ElementRules {
  private final ElementKernel kernel;
  private final String user;

  /** How many of the first slots of each scratch array have been set. */
  private final Map<ElementArray, Integer> filled = new HashMap<>();

  private ElementRules(ElementKernel kernel) {
    this.kernel = kernel;
    user = "Kernel " + kernel.name();
  }

  static void check(ElementKernel kernel) {
    new ElementRules(kernel).check();
  }

  private void check() {
    List<Integer> colours = kernel.colours();
    require(
        !colours.isEmpty()
            && colours.equals(colours.stream().distinct().sorted().toList())
            && colours.stream().allMatch(bound -> bound >= 0 && bound % ElementKernel.GROUP == 0),
        user + " needs rising colour bounds that are multiples of " + ElementKernel.GROUP);
    for (Link gather : kernel.gathers()) {
      checkLink(gather);
      require(
          filled.put(gather.scratch(), gather.scratch().size()) == null,
          user + " gathers twice into one array");
    }
    kernel.phases().forEach(this::checkPhase);
    Set<Field> linked = new HashSet<>(kernel.gathers().stream().map(Link::field).toList());
    for (Link scatter : kernel.scatters()) {
      checkLink(scatter);
      checkSet(scatter.scratch(), scatter.scratch().size());
      require(
          linked.add(scatter.field()),
          user + " adds to " + scatter.field().name() + " and has another link to it");
    }
    kernel.scatters().stream().map(Link::numbering).distinct().forEach(this::checkColours);
  }

  private void checkLink(Link link) {
    Numbering numbering = link.numbering();
    Shape shape = link.field().shape();
    String name = link.field().name();
    require(shape.equals(Shape.points(shape.box().points())), name + " is not a field of points");
    require(
        numbering.nodes() == link.scratch().size()
            && numbering.elements() >= kernel.colours().getLast(),
        user + " has a numbering of " + name + " that does not fit its elements");
    long points = shape.box().points();
    for (int point : numbering.points()) {
      if (point < Numbering.NONE || point >= points) {
        throw new IllegalArgumentException(name + " has no point " + point);
      }
    }
  }

  private void checkColours(Numbering numbering) {
    for (int c = 1; c < kernel.colours().size(); c++) {
      BitSet taken = new BitSet();
      int end = kernel.colours().get(c) * numbering.nodes();
      for (int n = kernel.colours().get(c - 1) * numbering.nodes(); n < end; n++) {
        int point = numbering.points()[n];
        if (point != Numbering.NONE) {
          if (taken.get(point)) {
            throw new IllegalArgumentException(
                user + " adds twice to point " + point + " in one colour");
          }
          taken.set(point);
        }
      }
    }
  }

  private void checkPhase(Phase phase) {
    require(
        phase.ni() > 0 && phase.nj() > 0 && phase.nk() > 0, user + " has a phase with no nodes");
    Set<ElementArray> targets = new HashSet<>();
    for (Phase.Assignment assignment : phase.assignments()) {
      ElementArray target = assignment.target();
      require(!(target instanceof ElementArray.Table), user + " sets a table");
      require(targets.add(target), user + " sets an array twice in one phase");
      checkExtent(target, phase.nodes());
      // A barrier between phases orders only scratch, but one thread keeps a slot throughout.
      require(
          target instanceof ElementArray.Scratch
              || kernel.phases().stream().allMatch(other -> readsOwnSlots(other, target)),
          user + " sets a field in one phase and reads its other nodes");
    }
    for (Expr leaf : Slots.leaves(phase)) {
      if (leaf instanceof Expr.Slot slot) {
        checkRead(phase, slot, targets);
      } else {
        require(leaf instanceof Expr.Constant, user + " reads a field as if it were a grid");
      }
    }
    targets.forEach(target -> filled.merge(target, phase.nodes(), Math::max));
  }

  private static boolean readsOwnSlots(Phase phase, ElementArray array) {
    return Slots.leaves(phase).stream()
        .filter(leaf -> leaf instanceof Expr.Slot slot && slot.array().equals(array))
        .allMatch(phase.at(array)::equals);
  }

  private void checkRead(Phase phase, Expr.Slot slot, Set<ElementArray> targets) {
    require(
        slot.first() >= 0 && slot.di() >= 0 && slot.di() <= 1 && slot.dj() >= 0 && slot.dk() >= 0,
        user + " needs slots that rise, and by 0 or 1 along i");
    require(
        !targets.contains(slot.array()) || slot.equals(phase.at(slot.array())),
        user + " sets an array and reads its other nodes in one phase");
    int end = slot.index(phase.ni() - 1, phase.nj() - 1, phase.nk() - 1) + 1;
    checkExtent(slot.array(), end);
    checkSet(slot.array(), end);
  }

  private void checkExtent(ElementArray array, int end) {
    require(end <= array.size(), user + " goes past the " + array.size() + " slots of an array");
    if (array instanceof ElementArray.Stored(Field field)) {
      require(
          field.shape().perElement() && field.shape().box().y1() >= kernel.colours().getLast(),
          field.name() + " does not have a row for each element");
    }
  }

  private void checkSet(ElementArray array, int end) {
    require(
        !(array instanceof ElementArray.Scratch) || end <= filled.getOrDefault(array, 0),
        user + " reads scratch that it has not set");
  }
}
