package org.stoneley.propagation.internal.sem.part;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.stoneley.base.Vec3;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.ElementKernel;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.compute.internal.kernel.Shape;
import org.stoneley.earth.internal.Material;
import org.stoneley.parallel.Communicator;
import org.stoneley.propagation.internal.method.Solver;
import org.stoneley.propagation.internal.problem.Maps;
import org.stoneley.propagation.internal.sem.mesh.ElementGeometry;
import org.stoneley.propagation.internal.sem.mesh.GllBasis;
import org.stoneley.propagation.internal.sem.mesh.HexMesh;
import org.stoneley.propagation.internal.sem.mesh.Quality;
import org.stoneley.propagation.internal.sem.mesh.SupergridLayer;
import org.stoneley.propagation.internal.sem.physics.Batch;
import org.stoneley.propagation.internal.sem.physics.ElementKind;
import org.stoneley.propagation.internal.sem.physics.SemDiscretization;
import org.stoneley.propagation.internal.sem.physics.SemMedium;
import org.stoneley.propagation.internal.sem.physics.Stiffness;

/**
 * One rank's share of the solid or of the fluid in a spectral-element mesh: its points, its
 * elements and their kernels.
 */
public final class SemRegion implements AutoCloseable {
  private final MeshPartition partition;
  private final boolean fluid;
  private final Communicator ranks;
  private final Points points;
  private final SemMedium medium;
  private final HaloAssembly assembly;
  private final List<Kernel> outer = new ArrayList<>();
  private final List<Kernel> inner = new ArrayList<>();
  private final Map<ElementKind, List<SemGlobalField.Piece>> pieces = new LinkedHashMap<>();
  private final List<Group> groups = new ArrayList<>();
  private SemDiscretization discretization;

  /**
   * What the elements add up at each point. The inner masses leave out the absorbing layers, and
   * only a fluid has losses.
   */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Sums(float[] masses, float[] innerMasses, float[] losses) {}

  /** Elements of one kind that one kernel works on, by their index in the batch. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Group(ElementKind kind, int[] elements, Batch batch) {}

  /** Builds it all, with the partition's own materials. Collective. */
  public SemRegion(
      MeshPartition partition, boolean fluid, boolean peaks, Backend backend, Communicator ranks) {
    this(partition, partition.discretization(), fluid, peaks, backend, ranks);
  }

  /** The same with other materials in the partition's elements. */
  public SemRegion(
      MeshPartition partition,
      SemDiscretization discretization,
      boolean fluid,
      boolean peaks,
      Backend backend,
      Communicator ranks) {
    this.partition = partition;
    this.fluid = fluid;
    this.ranks = ranks;
    this.discretization = discretization;
    points = new Points(partition, fluid, ranks.rank(), backend.interleaves());
    medium =
        new SemMedium(
            discretization,
            fluid,
            isLossy(discretization, fluid),
            peaks,
            points.count(),
            backend::allocate);
    assembly = new HaloAssembly(ranks, points, medium.force().size(), fluid ? 1 : 2);
    partition
        .kinds()
        .forEach((kind, elements) -> {
          if (kind.fluid() == fluid) {
            pieces.put(kind, new ArrayList<>());
            add(kind, elements, true, backend);
            add(kind, elements, false, backend);
          }
        });
    writeCoefficients();
    medium.own(points::owns, points.count());
  }

  /** Takes the materials of another model, unless it has them. Collective. */
  public void fill(SemDiscretization other) {
    if (!other.equals(discretization)) {
      discretization = other;
      writeCoefficients();
    }
  }

  private void writeCoefficients() {
    float[] masses = new float[points.count()];
    float[] innerMasses = new float[points.count()];
    float[] losses = new float[fluid ? points.count() : 0];
    Sums sums = new Sums(masses, innerMasses, losses);
    groups.forEach(group -> writeRows(group, sums));
    assembly.sum(masses);
    if (fluid) {
      assembly.sum(losses);
      for (int point = 0; point < masses.length; point++) {
        losses[point] = masses[point] > 0 ? losses[point] / masses[point] : 0;
      }
    }
    for (int point = 0; point < points.shared(); point++) {
      // The spare points that fill the last shared row.
      masses[point] = masses[point] > 0 ? masses[point] : Float.POSITIVE_INFINITY;
    }
    medium.weigh(masses, innerMasses, losses);
  }

  /** The memory that a rank's fields will take, with the numbers of its elements' points. */
  public static long bytes(
      MeshPartition partition, boolean fluid, Maps maps, Backend backend, int rank) {
    SemDiscretization discretization = partition.discretization();
    Shape shape = Shape.points(new Points(partition, fluid, rank, false).count());
    int mechanisms = isLossy(discretization, fluid) ? discretization.relaxation().mechanisms() : 0;
    long bytes =
        (SemMedium.fields(discretization, fluid, mechanisms, maps.has(Maps.Kind.PGV))
                + (fluid ? maps.ofPressure().size() : 0))
            * backend.bytes(shape);
    for (Map.Entry<ElementKind, int[]> entry : partition.kinds().entrySet()) {
      int own =
          (int) Arrays.stream(entry.getValue()).filter(e -> partition.owner(e) == rank).count();
      if (entry.getKey().fluid() == fluid && own > 0) {
        Stiffness stiffness = new Stiffness(discretization, entry.getKey());
        // Each of about eight colours ends in half a group of blanks.
        int rows = own + 4 * ElementKernel.GROUP;
        bytes += backend.bytes(Shape.perElement(stiffness.constants(), rows));
        bytes +=
            (1 + stiffness.memories())
                * backend.bytes(Shape.perElement(discretization.basis().nodes(), rows));
      }
    }
    return bytes;
  }

  public Points points() {
    return points;
  }

  public SemMedium medium() {
    return medium;
  }

  public HaloAssembly assembly() {
    return assembly;
  }

  /** The kernels of the elements that add to shared points. */
  public List<Kernel> outer() {
    return outer;
  }

  public List<Kernel> inner() {
    return inner;
  }

  /** This rank's share of the {@link Solver#energy}. */
  public double energy(Backend backend) {
    return medium.energy(backend);
  }

  /**
   * A view over all ranks of a field on these points, which every rank has alike at a shared one.
   */
  public Field global(Field field) {
    return SemGlobalField.of(field, points, false, ranks);
  }

  public List<Field> state() {
    List<Field> state = new ArrayList<>();
    medium.state().forEach(field -> state.add(global(field)));
    medium.summedState().forEach(field -> state.add(SemGlobalField.of(field, points, true, ranks)));
    pieces.forEach((kind, own) -> {
      int count = Objects.requireNonNull(partition.kinds().get(kind)).length;
      for (int m = 0; m < new Stiffness(discretization, kind).memories(); m++) {
        state.add(
            SemGlobalField.of(
                kind + " memory " + m, discretization.basis().nodes(), count, own, m, ranks));
      }
    });
    return state;
  }

  /** The largest magnitude of the motion here. Its place is sought only if it is alarming. */
  public Solver.Peak peak(Backend backend, double alarming) {
    Backend.Peak peak =
        medium.motion().stream()
            .map(backend::peak)
            .max(Comparator.comparingDouble(Backend.Peak::magnitude))
            .orElseThrow();
    Box box = medium.motion().getFirst().shape().box();
    int point = peak.x() + box.size(Axis.X) * (peak.y() + box.size(Axis.Y) * peak.z());
    HexMesh mesh = discretization.mesh();
    Vec3 place =
        IntStream.range(0, peak.magnitude() <= alarming ? 0 : mesh.elements())
            .filter(element -> Arrays.stream(points.of(element)).anyMatch(p -> p == point))
            .mapToObj(mesh::centre)
            .findFirst()
            .orElse(mesh.centre(0));
    return new Solver.Peak(peak.magnitude(), place);
  }

  @Override
  public void close() {
    assembly.close();
  }

  private static boolean isLossy(SemDiscretization discretization, boolean fluid) {
    HexMesh mesh = discretization.mesh();
    return fluid
        && IntStream.range(0, mesh.elements())
            .mapToObj(element -> mesh.filling(element).typical())
            .anyMatch(material -> material.isFluid() && material.hasQ());
  }

  private void add(ElementKind kind, int[] elements, boolean isOuter, Backend backend) {
    int[] members =
        IntStream.range(0, elements.length)
            .filter(m ->
                partition.owner(elements[m]) == ranks.rank()
                    && points.isOuter(elements[m]) == isOuter)
            .toArray();
    if (members.length == 0) {
      return;
    }
    int[] own = IntStream.of(members).map(m -> elements[m]).toArray();
    Batch batch = points.batch(kind.toString(), backend, own);
    groups.add(new Group(kind, own, batch));
    (isOuter ? outer : inner)
        .add(new Stiffness(discretization, kind).kernel(batch, medium.motion(), medium.force()));
    Objects.requireNonNull(pieces.get(kind)).add(new SemGlobalField.Piece(batch, members));
  }

  private void writeRows(Group group, Sums sums) {
    Stiffness stiffness = new Stiffness(discretization, group.kind);
    group.batch.fillInTwoStages(
        stiffness.constants(),
        m -> {
          int element = group.elements[m];
          ElementGeometry geometry = discretization.geometry(element);
          Material[] materials = discretization.materials(element);
          float[] row = stiffness.row(element, geometry, materials);
          // Sums must keep their order, or their bits would depend on the threads.
          return () -> {
            weigh(element, group.kind, group.batch.points(m), geometry, materials, sums);
            return row;
          };
        });
  }

  /** Adds an element's masses, and what is averaged by them. */
  private void weigh(
      int element,
      ElementKind kind,
      int[] own,
      ElementGeometry geometry,
      Material[] materials,
      Sums sums) {
    GllBasis basis = discretization.basis();
    float[] masses = sums.masses;
    for (int node = 0; node < own.length; node++) {
      double jacobian = geometry.frame(node).jacobian();
      if (!(jacobian > 0)) {
        throw Quality.refusal(discretization.mesh(), element, geometry.position(node), true);
      }
      Material m = materials[node];
      double mass =
          discretization.inertia(m) * jacobian * basis.volume(node) / discretization.volume();
      masses[own[node]] += (float) mass;
      if (fluid) {
        sums.losses[own[node]] += (float) (mass / m.qp());
      }
      sums.innerMasses[own[node]] += kind.stretched() == 0 ? (float) mass : 0;
    }
    // A fluid's free surface has no pressure, and the far end of an absorbing layer is held still.
    for (int face = 0; face < 6; face++) {
      SupergridLayer.Ring ring =
          kind.stretched() == 0 ? null : discretization.mesh().ring(element, face / 2);
      if ((fluid && basis.varies(face / 2) && partition.topology().neighbour(element, face) < 0)
          || (ring != null && ring.isHeld(face % 2 * basis.degree()))) {
        for (int node : basis.face(face)) {
          masses[own[node]] = Float.POSITIVE_INFINITY;
        }
      }
    }
  }
}
