package org.stoneley.tomography.internal.ray;

import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.globe.Sphere;
import org.stoneley.earth.internal.model.Probe;
import org.stoneley.earth.internal.model.Wave;

/** Traces the earliest ray of a phase between two points. It serves one thread. */
public final class Tracer {
  /** More than bending saves on a ray that starts well, in seconds. */
  private static final double BENDING_GAIN = 1.5;

  /** Within this distance the local crust may make a poor start of the reference's ray. */
  private static final double LOCAL = Math.toRadians(6);

  /** So many starting rays are all bent. More go through a {@link BranchScreen}. */
  private static final int FEW = 4;

  /** The part of its time by which a branch may gain more from bending than the others did. */
  private static final double UNSEEN_GAIN = 0.003;

  /** A boundary belongs to the layer below, and this much above it is rounding. */
  private static final double ON_BOUNDARY = 1e-3;

  /** A point this many km above a model's sea floor is on an island or a seamount, not on mud. */
  private static final double ISLAND = 0.5;

  /** The least P speed of the rock that they are made of, in km/s. */
  private static final double HARD_ROCK = 4.5;

  /** The ray, if the status is OK. */
  public record Outcome(RayStatus status, @Nullable TracedRay ray) {}

  private final Reference reference;
  private final Probe probe;
  private final ChainMesher mesher;

  public Tracer(RayMedium medium) {
    reference = medium.reference();
    probe = new Probe(reference.strata.model());
    mesher = new ChainMesher(probe, reference);
  }

  public Outcome trace(SeismicPhase phase, Vec3 source, Vec3 receiver) {
    probe.forget();
    double distance = Sphere.angle(source, receiver);
    Routes routes = new Routes(reference, phase, end(source), end(receiver));
    List<StartingRay> starts = Starts.of(routes, distance);
    if (starts.size() > FEW
        && distance < LOCAL
        && routes.mayCreep()
        && reference.isLevel()
        && !reference.isRadial()) {
      return screened(phase, starts, source, receiver);
    }
    RayStatus failure = RayStatus.NO_SUCH_RAY;
    TracedRay best = null;
    double latest = Double.POSITIVE_INFINITY;
    for (StartingRay start : starts) {
      if (start.time() > latest) {
        break;
      }
      Bender bender = new Bender(mesher.lay(start, source, receiver), probe);
      if (best != null && distance > LOCAL && bender.time() > best.time() + BENDING_GAIN) {
        continue;
      }
      Outcome bent = bend(bender, phase, start.saddle());
      if (bent.ray() != null) {
        latest = Math.min(latest, start.time() + reference.margin(start.time()));
        best = best == null || bent.ray().time() < best.time() ? bent.ray() : best;
      } else if (bent.status() == RayStatus.RAY_FAILED) {
        failure = bent.status();
      }
    }
    return new Outcome(best == null ? failure : RayStatus.OK, best);
  }

  /** Bends only the branches that might be first, by the most that bending has gained on any. */
  private Outcome screened(
      SeismicPhase phase, List<StartingRay> starts, Vec3 source, Vec3 receiver) {
    RayStatus failure = RayStatus.NO_SUCH_RAY;
    TracedRay best = null;
    double gain = 0;
    for (BranchScreen.Branch branch : new BranchScreen(probe, source, receiver).ordered(starts)) {
      if (best != null && branch.time() - gain > (1 + UNSEEN_GAIN) * best.time()) {
        break;
      }
      Outcome bent =
          bend(new Bender(mesher.lay(branch.start(), source, receiver), probe), phase, false);
      if (bent.ray() != null) {
        gain = Math.max(gain, branch.time() - bent.ray().time());
        best = best == null || bent.ray().time() < best.time() ? bent.ray() : best;
      } else if (bent.status() == RayStatus.RAY_FAILED) {
        failure = bent.status();
      }
    }
    return new Outcome(best == null ? failure : RayStatus.OK, best);
  }

  private Outcome bend(Bender start, SeismicPhase phase, boolean saddle) {
    Bender bender = start;
    for (int meshes = 1; ; meshes++) {
      Chain chain = bender.chain;
      double[] lengths =
          IntStream.range(0, chain.legs.size()).mapToDouble(bender::length).toArray();
      RayStatus status =
          phase.twice()
              ? bender.minimax(bounce(chain), bender.time() / 10)
              : saddle ? bender.minimax(bottom(chain), 20) : bender.minimise(0);
      if (status != RayStatus.OK) {
        return new Outcome(status, null);
      }
      if (meshes == 3 || !hasOutgrown(bender, lengths)) {
        return new Outcome(status, new TracedRay(chain, bender.measured, probe, reference.strata));
      }
      bender = new Bender(mesher.remesh(chain), probe);
    }
  }

  private static boolean hasOutgrown(Bender bender, double[] lengths) {
    return IntStream.range(0, lengths.length)
        .anyMatch(leg -> bender.length(leg) > 1.3 * lengths[leg] + 3);
  }

  /** The node at which the ray turns down again after its first arch. */
  private static int bounce(Chain chain) {
    int leg = turning(chain) + 1;
    while (chain.legs.get(leg).course() == Leg.Course.UP) {
      leg++;
    }
    return chain.first[leg];
  }

  private static int bottom(Chain chain) {
    int leg = turning(chain);
    return (chain.first[leg] + chain.first[leg + 1]) / 2;
  }

  private static int turning(Chain chain) {
    return chain.legs.stream().map(Leg::course).toList().indexOf(Leg.Course.TURN);
  }

  /** The highest layer of hard rock under the probe, from one layer down. */
  private int basement(int top) {
    for (int layer = top; layer >= reference.strataZones().crust(); layer--) {
      if (probe.boundary(layer + 1) - probe.boundary(layer) > ON_BOUNDARY
          && probe.slowness(layer, Wave.P) < 1 / HARD_ROCK) {
        return layer;
      }
    }
    return top;
  }

  /** Where a point lies in the reference: at the same part of its layer's thickness. */
  private Route.End end(Vec3 point) {
    int layer = probe.at(point).layer();
    int last = reference.strataZones().layers() - 1;
    double above = probe.meanRadius() - probe.boundary(last + 1);
    if (reference.isRadial() || (reference.isLevel() && above > ON_BOUNDARY)) {
      Route.End end = reference.end(probe.meanRadius() - ON_BOUNDARY);
      return new Route.End(
          end.layer(),
          end.layer() < last
              ? Math.min(probe.meanRadius(), reference.floor(end.layer() + 1))
              : probe.meanRadius());
    }
    if (above > ISLAND && probe.boundary(last + 1) < probe.ellipsoid().radius()) {
      layer = basement(layer);
    }
    double floor = probe.boundary(layer);
    double height =
        Math.clamp((probe.meanRadius() - floor) / (probe.boundary(layer + 1) - floor), 0, 1);
    return new Route.End(
        layer, (1 - height) * reference.floor(layer) + height * reference.floor(layer + 1));
  }
}
