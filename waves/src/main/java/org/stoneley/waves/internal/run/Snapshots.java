package org.stoneley.waves.internal.run;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;
import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.earth.internal.Material;
import org.stoneley.earth.internal.Relief;
import org.stoneley.earth.internal.Surface;
import org.stoneley.earth.internal.Vec3;
import org.stoneley.earth.internal.planet.Planet;
import org.stoneley.formats.BadInputException;
import org.stoneley.waves.internal.input.CaseFile;
import org.stoneley.waves.internal.input.SnapshotRequest;
import org.stoneley.waves.internal.input.SnapshotRequest.Cut;
import org.stoneley.waves.internal.method.Lattice;
import org.stoneley.waves.internal.method.Quantity;
import org.stoneley.waves.internal.method.Scheme;
import org.stoneley.waves.internal.method.Solver;
import org.stoneley.waves.internal.output.Section;
import org.stoneley.waves.internal.output.VolumeSeries;
import org.stoneley.waves.internal.problem.Domain;

/** Pictures of a run: sections of the model, and the wavefield at the steps nearest some times. */
final class Snapshots {
  /** A coarse grid holds a smooth wave, which a picture of its points alone would not show. */
  private static final int MIN_SLICE_GAPS = 400;

  private static final int MAX_SLICE_POINTS = 2048;
  private static final long MAX_VOLUME_POINTS = 500_000_000;

  private static final double SHOWN_DEPTH = 150e3;

  private final CaseFile file;
  private final Scheme scheme;
  private final SnapshotRequest request;
  private final Lattice volume;
  private final int[] steps;

  Snapshots(CaseFile file, Scheme scheme) {
    this.file = file;
    this.scheme = scheme;
    request =
        file.snapshots().orElse(new SnapshotRequest(List.of(), List.of(), List.of(), false, 1));
    volume = lattice(scheme.spacing() * request.coarsen(), Integer.MAX_VALUE, new Cut(-1, 0));
    steps =
        request.times().stream()
            .mapToLong(time -> Math.round((time - scheme.startTime()) / scheme.timeStep()))
            .mapToInt(step -> Math.clamp(step, 0, scheme.steps()))
            .distinct()
            .toArray();
  }

  long heapBytes() {
    return request.volume() ? Float.BYTES * volume.points() * request.quantities().size() : 0;
  }

  /** The size of the volumes that are still to come after a step. */
  long diskBytes(int after) {
    return heapBytes() * Arrays.stream(steps).filter(step -> step > after).count();
  }

  void requireWithinLimit() {
    if (request.volume() && volume.points() > MAX_VOLUME_POINTS) {
      throw new BadInputException(
          "%s, snapshots: a volume would have %s points, and the limit is %s. Raise coarsen, or set volume = false."
              .formatted(file.name(), volume.points(), MAX_VOLUME_POINTS));
    }
  }

  void requireOffered(Solver solver) {
    if (!solver.wavefield().containsAll(request.quantities())) {
      throw new BadInputException(
          "%s, snapshots.quantity: the solver for this model holds only %s. Ask for that."
              .formatted(
                  file.name(),
                  String.join(", ", solver.wavefield().stream().map(Quantity::key).toList())));
    }
  }

  /** Cuts through the first source: along x, and along y too unless the layers are flat. */
  void showModel(Solver solver, Observer observer) {
    if (file.problem().model() instanceof Planet planet) {
      showAnomalies(planet, observer);
      return;
    }
    Vec3 source = file.problem().start();
    boolean flat =
        file.problem().domain().topography() == null
            && file.problem().model() instanceof LayeredModel layered
            && layered.interfaces().stream().allMatch(Surface::isHorizontal);
    for (int axis : flat ? List.of(1) : List.of(1, 0)) {
      for (Quantity quantity : List.of(Quantity.VP, Quantity.VS, Quantity.DENSITY)) {
        String name = "model-" + quantity.key() + "-" + Section.AXES.get(axis);
        Section section = section(solver, name, quantity, new Cut(axis, source.get(axis)), 0, 0);
        if (!isZero(section.values())) {
          observer.model(section);
        }
      }
    }
  }

  /** Maps of a 3D globe in its upper mantle. A radial one would show nothing. */
  private void showAnomalies(Planet planet, Observer observer) {
    Lattice map = Lattice.ofGlobe(1, SHOWN_DEPTH);
    for (Quantity quantity :
        planet.isRadial() ? List.<Quantity>of() : List.of(Quantity.VP, Quantity.VS)) {
      float[] values = new float[(int) map.points()];
      for (int n = 0; n < values.length; n++) {
        Vec3 at = map.position(n);
        Material material = planet.at(planet.position(at.x(), at.y(), at.z()));
        values[n] = (float) quantity.of(material);
      }
      observer.model(
          new Section(
              "model-" + quantity.key() + "-z",
              quantity.key(),
              quantity.unit(),
              0,
              2,
              map,
              values,
              file.problem()));
    }
  }

  /** Sends slices to the observer, and writes volumes if there is a directory. */
  Chore chore(Solver solver, Observer observer, @Nullable Path directory) {
    return new Chore() {
      @Override
      public long nextAfter(int step) {
        int found = Arrays.binarySearch(steps, step);
        int next = found < 0 ? -found - 1 : found + 1;
        return next < steps.length ? steps[next] : Long.MAX_VALUE;
      }

      @Override
      public void perform(int step) {
        int index = Arrays.binarySearch(steps, step);
        showSlices(solver, observer, index);
        if (request.volume() && directory != null) {
          SequencedMap<String, float[]> arrays = new LinkedHashMap<>();
          request.quantities().forEach(q -> arrays.put(q.key(), solver.sample(q, volume, step)));
          double[] times =
              Arrays.stream(steps, 0, index + 1).mapToDouble(scheme::timeAfter).toArray();
          VolumeSeries.append(directory, file.problem().model(), times, volume, arrays);
        }
      }
    };
  }

  private void showSlices(Solver solver, Observer observer, int index) {
    List<Integer> axes = new ArrayList<>();
    for (Cut cut : request.slices()) {
      axes.add(cut.axis());
      long repeat = axes.stream().filter(axis -> axis == cut.axis()).count();
      String plane = Section.AXES.get(cut.axis()) + (repeat > 1 ? Long.toString(repeat) : "");
      for (Quantity quantity : request.quantities()) {
        String name =
            String.format(Locale.ROOT, "snapshots/%s-%s-%04d", quantity.key(), plane, index + 1);
        observer.snapshot(
            section(solver, name, quantity, cut, steps[index], scheme.timeAfter(steps[index])));
      }
    }
  }

  private Section section(
      Solver solver, String name, Quantity quantity, Cut cut, int step, double time) {
    Domain domain = file.problem().domain();
    double longest = Math.max(domain.size((cut.axis() + 1) % 3), domain.size((cut.axis() + 2) % 3));
    Lattice lattice =
        lattice(Math.min(scheme.spacing(), longest / MIN_SLICE_GAPS), MAX_SLICE_POINTS, cut);
    float[] values = solver.sample(quantity, lattice, step);
    Relief ground = domain.topography();
    for (int n = 0; ground != null && n < values.length; n++) {
      values[n] = ground.isBelow(lattice.position(n)) ? Float.NaN : values[n];
    }
    return new Section(
        name, quantity.key(), quantity.unit(), time, cut.axis(), lattice, values, file.problem());
  }

  /** Points from face to face of the domain, about {@code spacing} apart, or on the cut alone. */
  private Lattice lattice(double spacing, int limit, Cut cut) {
    if (file.problem().model() instanceof Planet planet) {
      return Lattice.ofGlobe(
          Math.toDegrees(scheme.spacing() / planet.radius())
              * (cut.axis() < 0 ? request.coarsen() : 1),
          cut.at());
    }
    Domain domain = file.problem().domain();
    double[] origin = new double[3];
    double[] gap = new double[3];
    int[] count = new int[3];
    for (int axis = 0; axis < 3; axis++) {
      int spanning = Math.clamp(Math.round(domain.size(axis) / spacing) + 1, 2, limit);
      gap[axis] = domain.size(axis) / (spanning - 1);
      origin[axis] = axis == cut.axis() ? cut.at() : domain.low().get(axis);
      count[axis] = axis == cut.axis() ? 1 : spanning;
    }
    return new Lattice(Vec3.of(origin), Vec3.of(gap), count[0], count[1], count[2]);
  }

  private static boolean isZero(float[] values) {
    for (float value : values) {
      if (Math.abs(value) > 0) {
        return false;
      }
    }
    return true;
  }
}
