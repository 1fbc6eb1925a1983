package org.stoneley.waves.internal.kwave;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.DoubleUnaryOperator;
import java.util.function.IntConsumer;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.formats.internal.hdf5.Hdf5Output.Entry;
import org.stoneley.formats.internal.kwave.KwaveWriter;
import org.stoneley.formats.internal.kwave.NotFiniteException;
import org.stoneley.propagation.internal.kspace.basis.FourierBasis;
import org.stoneley.propagation.internal.kspace.basis.StepSchedule;
import org.stoneley.propagation.internal.kspace.physics.KSpaceWavefield;
import org.stoneley.propagation.internal.kspace.physics.RunningStatistic;
import org.stoneley.propagation.internal.method.ArrayField;
import org.stoneley.propagation.internal.method.Statistic;

/**
 * Records the wavefield of {@code stoneley kwave} into the output file's datasets that the flags
 * ask for. Every rank makes the same calls, and rank 0 writes.
 */
final class Recorder {
  /**
   * A dataset.
   *
   * @param axis that of its velocity, or null for pressure
   * @param box its points, or null for those of an index mask
   */
  record Dataset(Product product, @Nullable Axis axis, @Nullable Box box, Entry entry) {}

  private final KSpaceWavefield wavefield;
  private final FourierBasis basis;
  private final KwaveWriter file;
  private final List<Dataset> datasets;
  private final Picker picker;
  private final Map<Dataset, Field> statistics = new LinkedHashMap<>();
  private final Map<Axis, IntConsumer> centrings = new HashMap<>();
  private final IntConsumer tally;
  private final float[] plane;

  /** Declares the datasets of some products, for so many recorded steps. */
  static List<Dataset> declare(
      KwaveWriter file, Set<Product> products, FileGrid shape, Mask mask, int steps) {
    List<Dataset> datasets = new ArrayList<>();
    for (Product product : Product.values()) {
      for (int i = 0;
          products.contains(product) && i < (product.isVelocity() ? shape.axes().size() : 1);
          i++) {
        Axis axis = product.isVelocity() ? shape.axes().get(i) : null;
        String name = product.dataset(axis == null ? "" : shape.letter(axis));
        if (product.isEverywhere()) {
          datasets.add(
              new Dataset(
                  product, axis, shape.box(), file.floats(name, shape.lengths(shape.box()))));
        } else if (mask.cuboids().isEmpty()) {
          datasets.add(
              new Dataset(
                  product,
                  axis,
                  null,
                  file.floats(name, 1, product.isSeries() ? steps : 1, mask.points().length)));
        } else {
          for (int n = 0; n < mask.cuboids().size(); n++) {
            Box box = mask.cuboids().get(n);
            LongStream time = product.isSeries() ? LongStream.of(steps) : LongStream.empty();
            long[] lengths = LongStream.concat(time, LongStream.of(shape.lengths(box))).toArray();
            datasets.add(
                new Dataset(product, axis, box, file.floats(name + "/" + (n + 1), lengths)));
          }
        }
      }
    }
    return datasets;
  }

  Recorder(KSpaceWavefield wavefield, KwaveWriter file, List<Dataset> datasets, Mask mask) {
    this.wavefield = wavefield;
    this.file = file;
    this.datasets = datasets;
    basis = wavefield.basis();
    picker = new Picker(basis, mask.points());
    plane = new float[Math.max(basis.grid().x1() * basis.grid().y1(), mask.points().length)];
    StepSchedule schedule = new StepSchedule(basis.backend());
    for (Dataset dataset : datasets) {
      Optional<Statistic> kind = dataset.product.statistic();
      if (kind.isPresent() && dataset.box != null) {
        RunningStatistic kept =
            new RunningStatistic(
                dataset.entry.path(), kind.get(), source(dataset), dataset.box, basis);
        schedule.add(kept.kernel());
        statistics.put(dataset, kept.held());
      } else if (kind.isPresent()) {
        float[] values = new float[mask.points().length];
        Arrays.fill(values, kind.get().start());
        statistics.put(dataset, new ArrayField(dataset.entry.path(), values));
      } else if (dataset.product == Product.U_NON_STAGGERED_RAW) {
        centrings.computeIfAbsent(Objects.requireNonNull(dataset.axis), wavefield::centring);
      }
    }
    tally = schedule.compile();
  }

  /** What a checkpoint must hold beside the wavefield. */
  List<Field> state() {
    return List.copyOf(statistics.values());
  }

  /** Takes the wavefield as the recorded step of this number, from 0. */
  void record(int number) {
    tally.accept(0);
    Axis centred = null;
    for (Dataset dataset : datasets) {
      if (dataset.product == Product.U_NON_STAGGERED_RAW && dataset.axis != centred) {
        centred = dataset.axis;
        Objects.requireNonNull(centrings.get(centred)).accept(0);
      }
      if (dataset.box == null) {
        recordPoints(dataset, number);
      } else if (dataset.product.isSeries()) {
        copy(
            basis.spread(source(dataset), dataset.box),
            dataset,
            number * dataset.box.points(),
            value -> value);
      }
    }
  }

  private void recordPoints(Dataset dataset, int number) {
    float[] values = picker.pick(source(dataset));
    if (statistics.get(dataset) instanceof ArrayField kept) {
      Statistic kind = dataset.product.statistic().orElseThrow();
      for (int i = 0; i < values.length; i++) {
        kept.values()[i] = kind.updated(kept.values()[i], values[i]);
      }
    } else {
      write(dataset, (long) number * values.length, values, values.length, value -> value);
    }
  }

  /** Writes the statistics of so many recorded steps, and the fields as they are now. */
  void finish(int recorded) {
    for (Dataset dataset : datasets) {
      Field held = statistics.get(dataset);
      if (held != null) {
        Statistic kind = dataset.product.statistic().orElseThrow();
        copy(held, dataset, 0, value -> recorded == 0 ? 0 : kind.result((float) value, recorded));
      } else if (!dataset.product.isSeries()) {
        copy(basis.spread(source(dataset), basis.grid()), dataset, 0, value -> value);
      }
    }
  }

  private Field source(Dataset dataset) {
    return dataset.product == Product.U_NON_STAGGERED_RAW
        ? wavefield.centred()
        : dataset.axis == null ? wavefield.pressure() : wavefield.velocity(dataset.axis);
  }

  private void copy(Field field, Dataset dataset, long first, DoubleUnaryOperator result) {
    Box box = field.shape().box();
    int area = box.size(Axis.X) * box.size(Axis.Y);
    int planes = plane.length / area;
    for (int z = box.z0(); z < box.z1(); z += planes) {
      Box part = box.with(Axis.Z, z, Math.min(box.z1(), z + planes));
      field.read(part, plane);
      write(dataset, first + (long) (z - box.z0()) * area, plane, (int) part.points(), result);
    }
  }

  private void write(
      Dataset dataset, long first, float[] values, int count, DoubleUnaryOperator result) {
    if (basis.ranks().rank() == 0) {
      double unit =
          dataset.axis == null ? wavefield.units().pressure() : wavefield.units().velocity();
      for (int i = 0; i < count; i++) {
        values[i] = (float) (unit * result.applyAsDouble(values[i]));
        if (!Float.isFinite(values[i])) {
          throw new NotFiniteException(
              "the run stopped, because %s has become %s. Check dt against the grid, and that the sources are scaled to density or velocity."
                  .formatted(dataset.entry.path(), values[i]));
        }
      }
      file.write(dataset.entry, first, values, count);
    }
  }
}
