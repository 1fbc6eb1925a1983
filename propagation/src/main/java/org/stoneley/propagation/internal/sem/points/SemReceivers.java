package org.stoneley.propagation.internal.sem.points;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.ElementArray.Scratch;
import org.stoneley.compute.internal.kernel.ElementKernel;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Gather;
import org.stoneley.compute.internal.kernel.GridKernel;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.compute.internal.kernel.Phase;
import org.stoneley.compute.internal.kernel.Shape;
import org.stoneley.earth.internal.Anisotropy;
import org.stoneley.earth.internal.Material;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.internal.sem.mesh.ElementGeometry;
import org.stoneley.propagation.internal.sem.mesh.HexLocator;
import org.stoneley.propagation.internal.sem.mesh.Voigt;
import org.stoneley.propagation.internal.sem.part.SemRegion;
import org.stoneley.propagation.internal.sem.physics.Batch;
import org.stoneley.propagation.internal.sem.physics.SemDiscretization;
import org.stoneley.propagation.internal.signal.Series;

/**
 * Records the receivers of a spectral-element run: three raw channels for each, which are weighted
 * sums over its element's nodes.
 */
public final class SemReceivers {
  private final SemDiscretization discretization;

  private final List<Receiver> receivers;
  private final List<HexLocator.Spot> spots;

  public SemReceivers(List<Receiver> receivers, SemDiscretization discretization, Places places) {
    this.discretization = discretization;
    this.receivers = receivers;
    spots =
        receivers.stream().map(r -> places.of(r.position(), "The receiver " + r.name())).toList();
  }

  public int channels() {
    return 3 * receivers.size();
  }

  /**
   * The kernels that record in one medium, for the receivers in the elements that a rank owns. An
   * element kernel sums along k, and a gather sums what that leaves.
   */
  public List<Kernel> kernels(
      Field samples, boolean fluid, SemRegion region, IntPredicate owned, Backend backend) {
    int[] own =
        IntStream.range(0, spots.size())
            .filter(r -> isFluid(r) == fluid && owned.test(spots.get(r).element()))
            .toArray();
    if (own.length == 0) {
      return List.of();
    }
    int plane = discretization.basis().faceNodes();
    List<Integer> recorded = fluid ? discretization.basis().axes() : discretization.motion();
    int nodes = discretization.basis().nodes();
    int slots = Integer.highestOneBit(2 * plane - 1);
    Shape shape = Shape.points((long) slots * own.length);
    Batch batch =
        new Batch(
            "receivers",
            backend,
            own.length,
            m -> IntStream.range(m * slots, m * slots + plane).toArray());
    batch.fill(3 * nodes, m -> weights(own[m]));
    List<Field> motion = region.medium().motion();
    List<Scratch> values = motion.stream().map(_ -> new Scratch(nodes)).toList();
    List<Scratch> sums = Stream.generate(() -> new Scratch(plane)).limit(recorded.size()).toList();
    List<Field> readings =
        recorded.stream().map(c -> backend.allocate("reading " + c, shape)).toList();
    Phase phase = Phase.over(plane, 1, 1);
    GridKernel.Builder clear = GridKernel.over("clear readings", shape.box());
    List<Kernel> gathers = new ArrayList<>();
    float[] ones = new float[plane];
    Arrays.fill(ones, 1);
    for (int c = 0; c < recorded.size(); c++) {
      int axis = recorded.get(c);
      Expr sum = Expr.of(0);
      for (int first = 0; first < nodes; first += plane) {
        Expr weight = new Expr.Slot(batch.constants(3 * nodes), axis * nodes + first, 1, 0, 0);
        sum = sum.plus(weight.times(new Expr.Slot(values.get(fluid ? 0 : c), first, 1, 0, 0)));
      }
      phase = phase.set(sums.get(c), sum);
      clear.set(readings.get(c), Expr.of(0));
      List<Gather.Patch> patches = new ArrayList<>();
      for (int m = 0; m < own.length; m++) {
        Box at = shape.box().point((long) m * slots);
        patches.add(
            new Gather.Patch(
                3 * own[m] + axis, new Gather.Taps(at.x0(), ones), one(at.y0()), one(at.z0())));
      }
      gathers.add(new Gather(readings.get(c), samples, patches));
    }
    Kernel read =
        new ElementKernel(
            "receivers",
            batch.colours(),
            batch.links(motion, m -> region.points().of(spots.get(own[m]).element()), values),
            List.of(phase),
            batch.links(readings, sums));
    return Stream.concat(Stream.of(clear.build(), read), gathers.stream()).toList();
  }

  private float[] weights(int receiver) {
    HexLocator.Spot spot = spots.get(receiver);
    double[] values = ElementGeometry.values(discretization.basis(), spot.reference());
    double[][] weights = {values, values, values};
    if (isFluid(receiver) != (receivers.get(receiver).recording() == Receiver.Recording.PRESSURE)) {
      double[][] slopes = discretization.geometry(spot.element()).gradients(spot.reference());
      double[][] mix = isFluid(receiver) ? buoyancy(receiver) : meanStress(material(receiver));
      Arrays.setAll(
          weights,
          c ->
              SemSources.combine(
                  slopes, Arrays.stream(mix[c]).map(v -> v * discretization.length()).toArray()));
    }
    return Series.floats(Stream.of(weights).flatMapToDouble(Arrays::stream).toArray(), 1);
  }

  private double[][] buoyancy(int receiver) {
    double b =
        discretization.buoyancy(material(receiver)) / discretization.contact(material(receiver));
    return new double[][] {{b, 0, 0}, {0, b, 0}, {0, 0, b}};
  }

  /**
   * The mean stress of each component of the gradient, over the bulk modulus. In 2D it is the mean
   * within the plane, and that modulus is λ + μ.
   */
  private double[][] meanStress(Material material) {
    Anisotropy anisotropy = material.anisotropy();
    double[][] mix = {{1, 0, 0}, {0, 1, 0}, {0, 0, 1}};
    for (int n = 0; n < 9 && anisotropy != null; n++) {
      int j = Voigt.index(n / 3, n % 3);
      mix[n / 3][n % 3] =
          discretization.basis().varies(1)
              ? (anisotropy.c(0, j) + anisotropy.c(1, j) + anisotropy.c(2, j))
                  / (3 * anisotropy.bulkModulus())
              : (anisotropy.c(0, j) + anisotropy.c(2, j))
                  / (2 * (anisotropy.bulkModulus() + anisotropy.shearModulus() / 3));
    }
    return mix;
  }

  Receiver get(int receiver) {
    return receivers.get(receiver);
  }

  Material material(int receiver) {
    return discretization
        .mesh()
        .filling(spots.get(receiver).element())
        .at(receivers.get(receiver).position());
  }

  boolean isFluid(int receiver) {
    return discretization.mesh().filling(spots.get(receiver).element()).isFluid();
  }

  private static Gather.Taps one(int index) {
    return new Gather.Taps(index, new float[] {1});
  }
}
