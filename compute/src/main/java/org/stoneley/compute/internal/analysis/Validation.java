package org.stoneley.compute.internal.analysis;

import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.stoneley.compute.internal.kernel.ActiveRegion;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.ElementKernel;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Gather;
import org.stoneley.compute.internal.kernel.GridKernel;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.compute.internal.kernel.Scatter;
import org.stoneley.compute.internal.kernel.Shape;
import org.stoneley.compute.internal.kernel.Spectral;

/** The rules of the kernel language. Checking them once lets kernels run with no bounds checks. */
public final class Validation {
  private record Channel(Field samples, int index) {}

  private final Collection<? extends Field> owned;
  private final Set<Field> grids = new HashSet<>();
  private final Set<Field> signals = new HashSet<>();
  private final Set<Field> samples = new HashSet<>();
  private final Set<Channel> channels = new HashSet<>();
  private int firstSignalStep = 0;
  private int signalSteps = Integer.MAX_VALUE;

  private Validation(Collection<? extends Field> owned) {
    this.owned = owned;
  }

  /** Refuses phases that break a rule, or that use a field other than the back end's own. */
  public static Validation of(List<List<Kernel>> phases, Collection<? extends Field> owned) {
    require(!phases.isEmpty(), "A program needs at least one phase");
    Validation validation = new Validation(owned);
    phases.forEach(validation::checkPhase);
    validation.checkRoles();
    return validation;
  }

  /** The same, for a program that may keep to a region. */
  public static Validation of(
      List<List<Kernel>> phases, Collection<? extends Field> owned, @Nullable ActiveRegion region) {
    Validation validation = of(phases, owned);
    if (region != null) {
      require(owned.contains(region.table()), "The region's table is of another back end");
      phases.forEach(phase -> phase.forEach(kernel -> checkWithin(kernel, region)));
    }
    return validation;
  }

  private static void checkWithin(Kernel kernel, ActiveRegion region) {
    require(
        !(kernel instanceof ElementKernel || kernel instanceof Spectral),
        "Elements and transforms cannot keep to a region");
    for (Access access : kernel instanceof Gather ? List.<Access>of() : Access.of(kernel)) {
      require(
          access.points().z0() >= 0 && access.points().z1() <= region.bands() * ActiveRegion.PLANES,
          "A kernel has planes that the region's table lacks");
    }
  }

  /** Refuses a run with steps that have no signals. */
  public void checkRun(int firstStep, int steps) {
    if (steps < 0
        || (steps > 0 && (firstStep < firstSignalStep || firstStep > signalSteps - steps))) {
      throw new IllegalArgumentException(
          "Cannot run %d steps from step %d: the program covers steps %d to %d"
              .formatted(steps, firstStep, firstSignalStep, signalSteps - 1));
    }
  }

  /** Refuses a copy to or from the host that leaves the field or overruns the array. */
  public static void checkCopy(Field field, Box part, float[] values) {
    checkCopy(field, part, values.length);
  }

  public static void checkCopy(Field field, Box part, long values) {
    if (part.points() > 0 && !field.shape().box().contains(part)) {
      throw new IllegalArgumentException(part + " is outside " + field.name());
    }
    if (values < part.points()) {
      throw new IllegalArgumentException(values + " values are too few for " + part);
    }
  }

  private void checkPhase(List<Kernel> phase) {
    channels.clear();
    for (Kernel kernel : phase) {
      switch (kernel) {
        case GridKernel grid -> checkGrid(grid);
        case ElementKernel elements -> {
          ElementRules.check(elements);
          Access.of(elements).forEach(access -> grids.add(access.field()));
        }
        case Spectral spectral -> {
          SpectralRules.check(spectral);
          Access.of(spectral).forEach(access -> grids.add(access.field()));
        }
        case Scatter scatter -> checkScatter(scatter);
        case Gather gather -> checkGather(gather);
      }
    }
  }

  private void checkGrid(GridKernel kernel) {
    String user = "Kernel " + kernel.name();
    require(
        kernel.leaves().stream().noneMatch(Expr.Slot.class::isInstance),
        user + " reads an element's slot");
    Set<Field> written = new HashSet<>();
    for (GridKernel.Assignment assignment : kernel.assignments()) {
      Field target = assignment.target();
      require(written.add(target), user + " assigns " + target.name() + " twice");
    }
    for (Access access : Access.of(kernel)) {
      Field field = access.field();
      grids.add(field);
      if (access.writes()) {
        checkWrite(user, field, kernel.box());
      } else {
        checkRead(user, field, access.region());
        require(
            access.isPointwise() || !written.contains(field),
            user + " writes " + field.name() + " and reads its neighbours");
      }
    }
  }

  private void checkScatter(Scatter scatter) {
    grids.add(scatter.target());
    signals.add(scatter.signals());
    Access.of(scatter).forEach(access -> checkWrite("A scatter", access.field(), access.points()));
    Box table = scatter.signals().shape().box();
    for (Scatter.Term term : scatter.terms()) {
      if (term.signal() < table.x0() || term.signal() >= table.x1()) {
        throw new IllegalArgumentException(
            scatter.signals().name() + " has no signal " + term.signal());
      }
    }
    if (!scatter.terms().isEmpty() && scatter.signals().shape().varies().contains(Axis.Y)) {
      firstSignalStep = Math.max(firstSignalStep, table.y0());
      signalSteps = Math.min(signalSteps, table.y1());
    }
  }

  private void checkGather(Gather gather) {
    grids.add(gather.source());
    samples.add(gather.samples());
    require(
        gather.source().shape().varies().contains(Axis.X),
        "A gather reads " + gather.source().name() + ", which does not vary along X");
    int rows = Math.max(1, gather.samples().shape().box().y1());
    for (Gather.Patch patch : gather.patches()) {
      int channel = patch.channel();
      require(patch.box().points() > 0, "A patch has no taps");
      checkRead("A gather", gather.source(), patch.box());
      checkWrite("A gather", gather.samples(), new Box(channel, channel + 1, 0, rows, 0, 1));
      require(
          channels.add(new Channel(gather.samples(), channel)),
          "A step sets channel " + channel + " of " + gather.samples().name() + " twice");
    }
  }

  private void checkRoles() {
    Set<Field> seen = new HashSet<>();
    for (Set<Field> role : List.of(grids, signals, samples)) {
      for (Field field : role) {
        require(owned.contains(field), field.name() + " belongs to another back end");
        require(seen.add(field), field.name() + " may hold only one of a grid, signals or samples");
      }
    }
    for (Field field : signals) {
      checkIsGrid(field);
      Box box = field.shape().box();
      require(box.z0() <= 0 && box.z1() > 0, field.name() + " has no signals at z = 0");
    }
  }

  private static void checkWrite(String user, Field field, Box region) {
    checkIsGrid(field);
    require(
        field.shape().varies().contains(Axis.X),
        user + " writes " + field.name() + ", which does not vary along X");
    if (!field.shape().box().contains(region)) {
      throw new IllegalArgumentException(user + " writes outside " + field.name() + ": " + region);
    }
  }

  private static void checkIsGrid(Field field) {
    require(!field.shape().perElement(), field.name() + " is for element kernels alone");
  }

  private static void checkRead(String user, Field field, Box region) {
    checkIsGrid(field);
    Shape shape = field.shape();
    Box readable = shape.box().grown(shape.halo());
    for (Axis axis : shape.varies()) {
      if (region.low(axis) < readable.low(axis) || region.high(axis) > readable.high(axis)) {
        throw new IllegalArgumentException(
            "%s reads beyond the halo of %s along %s: [%d, %d) is not within [%d, %d)"
                .formatted(
                    user,
                    field.name(),
                    axis,
                    region.low(axis),
                    region.high(axis),
                    readable.low(axis),
                    readable.high(axis)));
      }
    }
  }

  static void require(boolean rule, String message) {
    if (!rule) {
      throw new IllegalArgumentException(message);
    }
  }
}
