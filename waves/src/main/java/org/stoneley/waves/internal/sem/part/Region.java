package org.stoneley.waves.internal.sem.part;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.IntStream;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.ElementKernel;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.compute.internal.kernel.Shape;
import org.stoneley.earth.internal.Material;
import org.stoneley.earth.internal.Vec3;
import org.stoneley.parallel.Communicator;
import org.stoneley.waves.internal.method.Solver;
import org.stoneley.waves.internal.sem.mesh.Geometry;
import org.stoneley.waves.internal.sem.mesh.HexMesh;
import org.stoneley.waves.internal.sem.mesh.Lobatto;
import org.stoneley.waves.internal.sem.mesh.Quality;
import org.stoneley.waves.internal.sem.mesh.Supergrid;
import org.stoneley.waves.internal.sem.physics.Batch;
import org.stoneley.waves.internal.sem.physics.Kind;
import org.stoneley.waves.internal.sem.physics.Medium;
import org.stoneley.waves.internal.sem.physics.Setting;
import org.stoneley.waves.internal.sem.physics.Stiffness;

/** One rank's share of the solid or of the fluid: its points, its elements and their kernels. */
public final class Region implements AutoCloseable {
  private final Cut cut;
  private final Setting setting;
  private final boolean fluid;
  private final Communicator ranks;
  private final Points points;
  private final Medium medium;
  private final Seam seam;
  private final List<Kernel> outer = new ArrayList<>();
  private final List<Kernel> inner = new ArrayList<>();
  private final Map<Kind, List<Whole.Piece>> pieces = new LinkedHashMap<>();

  /** The mass that this rank's elements give each point, leaving out the absorbing layers. */
  private final float[] innerMasses;

  /** What the elements add up at each point. Only a fluid has losses. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  private record Sums(float[] masses, float[] losses) {}

  /** Builds it all. Collective. */
  public Region(Cut cut, boolean fluid, boolean peaks, Backend backend, Communicator ranks) {
    this.cut = cut;
    this.fluid = fluid;
    this.ranks = ranks;
    setting = cut.setting();
    points = new Points(cut, fluid, ranks.rank(), backend.interleaves());
    medium =
        new Medium(
            setting, fluid, isLossy(setting, fluid), peaks, points.count(), backend::allocate);
    seam = new Seam(ranks, points, medium.force().size(), fluid ? 1 : 2);
    float[] masses = new float[points.count()];
    innerMasses = new float[points.count()];
    float[] losses = new float[fluid ? points.count() : 0];
    Sums sums = new Sums(masses, losses);
    cut.kinds()
        .forEach((kind, elements) -> {
          if (kind.fluid() == fluid) {
            pieces.put(kind, new ArrayList<>());
            add(kind, elements, true, sums, backend);
            add(kind, elements, false, sums, backend);
          }
        });
    seam.sum(masses);
    if (fluid) {
      seam.sum(losses);
      for (int point = 0; point < masses.length; point++) {
        losses[point] = masses[point] > 0 ? losses[point] / masses[point] : 0;
      }
    }
    for (int point = 0; point < points.shared(); point++) {
      // The spare points that fill the last shared row.
      masses[point] = masses[point] > 0 ? masses[point] : Float.POSITIVE_INFINITY;
    }
    medium.weigh(masses, losses);
    medium.own(points::owns, points.count());
  }

  /** The memory that a rank's fields will take, with the numbers of its elements' points. */
  public static long bytes(Cut cut, boolean fluid, boolean peaks, Backend backend, int rank) {
    Setting setting = cut.setting();
    Shape shape = Shape.points(new Points(cut, fluid, rank, false).count());
    int mechanisms = isLossy(setting, fluid) ? setting.relaxation().mechanisms() : 0;
    long bytes = Medium.fields(fluid, mechanisms, peaks) * backend.bytes(shape);
    for (Map.Entry<Kind, int[]> entry : cut.kinds().entrySet()) {
      int own = (int) Arrays.stream(entry.getValue()).filter(e -> cut.owner(e) == rank).count();
      if (entry.getKey().fluid() == fluid && own > 0) {
        Stiffness stiffness = new Stiffness(setting, entry.getKey());
        // Each of about eight colours ends in half a group of blanks.
        int rows = own + 4 * ElementKernel.GROUP;
        bytes += backend.bytes(Shape.perElement(stiffness.constants(), rows));
        bytes +=
            (1 + stiffness.memories())
                * backend.bytes(Shape.perElement(setting.basis().nodes(), rows));
      }
    }
    return bytes;
  }

  public Points points() {
    return points;
  }

  public Medium medium() {
    return medium;
  }

  public Seam seam() {
    return seam;
  }

  /** The kernels of the elements that add to shared points. */
  public List<Kernel> outer() {
    return outer;
  }

  public List<Kernel> inner() {
    return inner;
  }

  /** This rank's share of the {@link Solver#energy}. */
  public double energy() {
    return medium.energy(innerMasses);
  }

  public List<Field> state() {
    List<Field> state = new ArrayList<>();
    medium.state().forEach(field -> state.add(Whole.of(field, points, false, ranks)));
    medium.summedState().forEach(field -> state.add(Whole.of(field, points, true, ranks)));
    pieces.forEach((kind, own) -> {
      int count = Objects.requireNonNull(cut.kinds().get(kind)).length;
      for (int m = 0; m < new Stiffness(setting, kind).memories(); m++) {
        state.add(Whole.of(kind + " memory " + m, setting.basis().nodes(), count, own, m, ranks));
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
    HexMesh mesh = setting.mesh();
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
    seam.close();
  }

  private static boolean isLossy(Setting setting, boolean fluid) {
    HexMesh mesh = setting.mesh();
    return fluid
        && IntStream.range(0, mesh.elements())
            .mapToObj(element -> mesh.filling(element).typical())
            .anyMatch(material -> material.isFluid() && material.hasQ());
  }

  private void add(Kind kind, int[] elements, boolean isOuter, Sums sums, Backend backend) {
    int[] members =
        IntStream.range(0, elements.length)
            .filter(m ->
                cut.owner(elements[m]) == ranks.rank() && points.isOuter(elements[m]) == isOuter)
            .toArray();
    if (members.length == 0) {
      return;
    }
    Stiffness stiffness = new Stiffness(setting, kind);
    Batch batch =
        points.batch(
            kind.toString(), backend, IntStream.of(members).map(m -> elements[m]).toArray());
    batch.fillInTwoStages(
        stiffness.constants(),
        m -> {
          int element = elements[members[m]];
          Geometry geometry = setting.geometry(element);
          Material[] materials = setting.materials(element);
          float[] row = stiffness.row(element, geometry, materials);
          // Sums must keep their order, or their bits would depend on the threads.
          return () -> {
            weigh(element, kind, batch.points(m), geometry, materials, sums);
            return row;
          };
        });
    (isOuter ? outer : inner).add(stiffness.kernel(batch, medium.motion(), medium.force()));
    Objects.requireNonNull(pieces.get(kind)).add(new Whole.Piece(batch, members));
  }

  /** Adds an element's masses, and what is averaged by them. */
  private void weigh(
      int element, Kind kind, int[] own, Geometry geometry, Material[] materials, Sums sums) {
    Lobatto basis = setting.basis();
    float[] masses = sums.masses;
    for (int node = 0; node < own.length; node++) {
      double jacobian = geometry.frame(node).jacobian();
      if (!(jacobian > 0)) {
        throw Quality.refusal(setting.mesh(), element, geometry.position(node), true);
      }
      Material m = materials[node];
      double mass = setting.inertia(m) * jacobian * basis.volume(node) / setting.volume();
      masses[own[node]] += (float) mass;
      if (fluid) {
        sums.losses[own[node]] += (float) (mass / m.qp());
      }
      innerMasses[own[node]] += kind.stretched() == 0 ? (float) mass : 0;
    }
    // A fluid's free surface has no pressure, and the far end of an absorbing layer is held still.
    for (int face = 0; face < 6; face++) {
      Supergrid.Ring ring = kind.stretched() == 0 ? null : setting.mesh().ring(element, face / 2);
      if ((fluid && cut.topology().neighbour(element, face) < 0)
          || (ring != null && ring.isHeld(face % 2 * basis.degree()))) {
        for (int node : basis.face(face)) {
          masses[own[node]] = Float.POSITIVE_INFINITY;
        }
      }
    }
  }
}
