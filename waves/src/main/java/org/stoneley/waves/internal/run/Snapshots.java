package org.stoneley.waves.internal.run;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SequencedMap;
import org.jspecify.annotations.Nullable;
import org.stoneley.propagation.internal.method.Lattice;
import org.stoneley.propagation.internal.method.Quantity;
import org.stoneley.propagation.internal.method.Scheme;
import org.stoneley.propagation.internal.method.Solver;
import org.stoneley.propagation.internal.problem.Maps;
import org.stoneley.propagation.internal.run.StepCallback;
import org.stoneley.waves.internal.input.CaseFile;
import org.stoneley.waves.internal.input.SnapshotRequest;
import org.stoneley.waves.internal.input.SnapshotRequest.Cut;
import org.stoneley.waves.internal.output.Section;
import org.stoneley.waves.internal.output.VolumeSeries;

/**
 * Takes the snapshots of the wavefield that a case asks for, as slices and volumes, at the steps
 * nearest their times.
 */
final class Snapshots {

  private static final long MAX_VOLUME_POINTS = 500_000_000;

  private final CaseFile file;
  private final Scheme scheme;
  private final SnapshotRequest request;
  private final SectionSampler sections;
  private final Lattice volume;
  private final int[] steps;

  Snapshots(CaseFile file, Scheme scheme) {
    this.file = file;
    this.scheme = scheme;
    request =
        file.snapshots().orElse(new SnapshotRequest(List.of(), List.of(), List.of(), false, 1));
    sections = new SectionSampler(file.problem(), scheme.spacing());
    volume = sections.volume(request.coarsen());
    steps = request.times().stream().mapToInt(scheme::stepNearest).distinct().toArray();
  }

  long heapBytes() {
    return request.volume() ? Float.BYTES * volume.points() * request.quantities().size() : 0;
  }

  /** The size of the volumes that are still to come after a step. */
  long diskBytes(int after) {
    return heapBytes() * Arrays.stream(steps).filter(step -> step > after).count();
  }

  /** The values in all the slices of the run. */
  long sliceValues() {
    long frame = request.slices().stream().mapToLong(cut -> sections.plane(cut).points()).sum();
    return frame * request.quantities().size() * steps.length;
  }

  long volumeValues() {
    return diskBytes(-1) / Float.BYTES;
  }

  /** About how many values the case's maps hold. */
  long mapValues() {
    Lattice whole = sections.volume(1);
    return file.problem().maps().quantities().stream()
        .mapToLong(kind -> whole.points() / (kind == Maps.Kind.PGV ? whole.nz() : 1))
        .sum();
  }

  /** Why the scheme cannot give these snapshots, with the cure. */
  Optional<String> obstacle() {
    if (request.volume() && volume.points() > MAX_VOLUME_POINTS) {
      return Optional.of(
          "snapshots: a volume would have %s points, and the limit is %s. Raise coarsen, or set volume = false."
              .formatted(volume.points(), MAX_VOLUME_POINTS));
    }
    if (!scheme.wavefield().containsAll(request.quantities())) {
      return Optional.of(
          "snapshots.quantity: the solver for this model holds only %s. Ask for that."
              .formatted(
                  String.join(", ", scheme.wavefield().stream().map(Quantity::key).toList())));
    }
    return Optional.empty();
  }

  /** Sends slices to the observer, and writes volumes if there is a directory. */
  StepCallback chore(Solver solver, RunObserver observer, @Nullable Path directory) {
    return StepCallback.at(
        steps,
        step -> {
          int index = Arrays.binarySearch(steps, step);
          showSlices(solver, observer, index);
          if (request.volume() && directory != null) {
            SequencedMap<String, float[]> arrays = new LinkedHashMap<>();
            request.quantities().forEach(q -> arrays.put(q.key(), solver.sample(q, volume, step)));
            double[] times =
                Arrays.stream(steps, 0, index + 1).mapToDouble(scheme::timeAfter).toArray();
            VolumeSeries.append(directory, file.problem().model(), times, volume, arrays);
          }
        });
  }

  private void showSlices(Solver solver, RunObserver observer, int index) {
    List<Integer> axes = new ArrayList<>();
    for (Cut cut : request.slices()) {
      axes.add(cut.axis());
      long repeat = axes.stream().filter(axis -> axis == cut.axis()).count();
      String plane = Section.AXES.get(cut.axis()) + (repeat > 1 ? Long.toString(repeat) : "");
      for (Quantity quantity : request.quantities()) {
        String name =
            String.format(Locale.ROOT, "snapshots/%s-%s-%04d", quantity.key(), plane, index + 1);
        observer.snapshot(
            sections
                .section(solver, name, quantity, cut, steps[index], scheme.timeAfter(steps[index]))
                .asFrame(index + 1, steps.length));
      }
    }
  }
}
