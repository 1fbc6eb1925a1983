package org.stoneley.waves.internal.sem;

import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.compute.internal.Backend;
import org.stoneley.earth.internal.planet.Planet;
import org.stoneley.parallel.Communicator;
import org.stoneley.waves.internal.method.Fields;
import org.stoneley.waves.internal.method.Outline;
import org.stoneley.waves.internal.method.Quantity;
import org.stoneley.waves.internal.method.Solver;
import org.stoneley.waves.internal.method.Work;
import org.stoneley.waves.internal.problem.Maps;
import org.stoneley.waves.internal.problem.Problem;
import org.stoneley.waves.internal.ranks.Collective;
import org.stoneley.waves.internal.sem.mesh.Topology;
import org.stoneley.waves.internal.sem.part.Cut;
import org.stoneley.waves.internal.sem.part.Region;
import org.stoneley.waves.internal.sem.physics.Setting;
import org.stoneley.waves.internal.sem.plan.SemPlan;
import org.stoneley.waves.internal.sem.points.Chart;
import org.stoneley.waves.internal.sem.points.Places;
import org.stoneley.waves.internal.sem.points.Receivers;
import org.stoneley.waves.internal.sem.points.Sources;
import org.stoneley.waves.internal.sem.points.Traces;

/** A design, as the time loop sees it. */
final class SemScheme implements Collective {
  private final SemPlan design;
  private final Setting setting;
  private final Topology topology;
  private final Places places;
  private final Sources sources;
  private final Receivers receivers;
  private final Outline outline;
  private final Map<Integer, Cut> cuts = new ConcurrentHashMap<>();
  private Sources.@Nullable Signals signals;

  SemScheme(SemPlan design) {
    this.design = design;
    setting = design.setting();
    topology = new Topology(setting.mesh());
    places = new Places(setting.mesh().unbent(), problem().model());
    sources = new Sources(problem().sources(), setting, places, design.time(), design.steps());
    receivers = new Receivers(problem().receivers(), setting, places);
    int degree = setting.basis().degree();
    outline =
        new Outline(
            setting.mesh().elements(),
            2 * setting.length() / degree,
            degree,
            design.time().start(),
            setting.step(),
            design.steps(),
            receivers.channels(),
            design.errors(),
            design.warnings());
  }

  Problem problem() {
    return design.problem();
  }

  Places places() {
    return places;
  }

  Sources sources() {
    return sources;
  }

  Receivers receivers() {
    return receivers;
  }

  boolean tracksPeaks() {
    return problem().maps().has(Maps.Kind.PGV);
  }

  /** The first step that starts at or after a time, which may be infinite. */
  double stepAt(double time) {
    return Math.ceil((time - startTime()) / timeStep());
  }

  synchronized Sources.Signals signals() {
    if (signals == null) {
      signals = sources.signals();
    }
    return signals;
  }

  private Cut cut(int ranks) {
    return cuts.computeIfAbsent(ranks, _ -> new Cut(setting, topology, ranks));
  }

  @Override
  public Outline outline() {
    return outline;
  }

  @Override
  public List<Quantity> wavefield() {
    return !(problem().model() instanceof Planet) && cut(1).has(true)
        ? Quantity.WAVEFIELD
        : Quantity.VELOCITIES;
  }

  @Override
  public long bytes(Backend backend, int rank, int ranks) {
    Cut cut = cut(ranks);
    return backend.bytes(sources.tableShape())
        + backend.bytes(Fields.samplesShape(channels()))
        + Stream.of(true, false)
            .filter(cut::has)
            .mapToLong(fluid -> Region.bytes(cut, fluid, tracksPeaks(), backend, rank))
            .sum();
  }

  @Override
  public Work work() {
    int mechanisms = setting.relaxation().mechanisms();
    double step =
        cut(1).kinds().entrySet().stream()
            .mapToDouble(
                entry -> entry.getKey().cost(setting.basis(), mechanisms) * entry.getValue().length)
            .sum();
    return new Work(1e-9 * step * steps(), points() * setting.basis().nodes(), true);
  }

  @Override
  public SequencedMap<String, Object> choices() {
    return design.choices();
  }

  @Override
  public float[][] seismograms(float[][] raw) {
    return new Traces(receivers, setting, Chart.of(problem().model()))
        .seismograms(raw, signals().unit(), design.time(), problem().sampling());
  }

  @Override
  public Solver start(Backend backend, Communicator ranks) {
    return new SemSolver(this, cut(ranks.size()), backend, ranks);
  }
}
