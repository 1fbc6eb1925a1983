package org.stoneley.propagation.internal.dg.solve;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.Program;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.ElementArray.Scratch;
import org.stoneley.compute.internal.kernel.ElementKernel;
import org.stoneley.compute.internal.kernel.ElementKernel.Link;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Gather;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.compute.internal.kernel.Numbering;
import org.stoneley.compute.internal.kernel.Phase;
import org.stoneley.compute.internal.kernel.Scatter;
import org.stoneley.compute.internal.kernel.Shape;
import org.stoneley.propagation.internal.method.Fields;
import org.stoneley.propagation.internal.method.SignalTable;
import org.stoneley.propagation.internal.signal.Series;

/**
 * The kernels of sources and receivers. Gather and scatter kernels work only on grid fields. So the
 * elements that hold a source or a receiver are linked to a small grid field with a row for each.
 * Those of the planned shots come first in their block, so that these kernels pass over few others.
 */
final class PointKernels {
  private final Backend backend;
  private final DgDiscretization discretization;
  private final Stations stations;
  private final LocalElementLayout layout;
  private final Field samples;
  private final Program recording;
  private final Map<Integer, Program> drives = new HashMap<>();

  PointKernels(
      Backend backend,
      DgDiscretization discretization,
      Stations stations,
      LocalElementLayout layout,
      List<Acoustics.Fields> fields) {
    this.backend = backend;
    this.discretization = discretization;
    this.stations = stations;
    this.layout = layout;
    samples = backend.allocate("samples", Fields.samplesShape(stations.channels()));
    List<Kernel> recorders = new ArrayList<>();
    Map<Integer, List<Kernel>> drivers = new TreeMap<>();
    Map<Integer, Field> tables = new HashMap<>();
    for (int b = 0; b < fields.size(); b++) {
      ElementBlock block = layout.blocks.get(b);
      int level = block.kind().level();
      for (int component = 0; component < DgDiscretization.COMPONENTS; component++) {
        AdamsBashforthState unknown = fields.get(b).unknowns().get(component);
        List<Stations.Tap> receivers = among(stations.receivers, b, component);
        if (!receivers.isEmpty()) {
          recorders.addAll(recorder(unknown, receivers));
        }
        List<Stations.Tap> sources = among(stations.sources, b, component);
        if (!sources.isEmpty()) {
          drivers
              .computeIfAbsent(level, _ -> new ArrayList<>())
              .addAll(
                  driver(block, unknown, sources, tables.computeIfAbsent(level, this::signals)));
        }
      }
    }
    recording = backend.compile(List.of(recorders), 1);
    drivers.forEach((level, kernels) -> drives.put(level, backend.compile(List.of(kernels), 1)));
  }

  /** About what their fields take. */
  static long bytes(Backend backend, DgDiscretization discretization, Stations stations) {
    long taps = (long) stations.sources.size() + stations.receivers.size();
    return backend.bytes(Fields.samplesShape(stations.channels()))
        + Math.min(taps, 8L * discretization.mesh().cells()) * RowRuns.LENGTH * Float.BYTES
        + stations.sources.stream()
            .map(tap -> discretization.levels().of(tap.place().cell()))
            .distinct()
            .mapToLong(level -> backend.bytes(signalsShape(discretization, stations, level)))
            .sum();
  }

  /** Adds the sources to the step that a level has just taken. */
  void drive(int level, int step) {
    Program program = drives.get(level);
    if (program != null) {
      program.run(step, 1);
    }
  }

  void record(int step) {
    recording.run(step, 1);
  }

  /** A row of channels for each step of a batch. Those of other ranks are zero. */
  float[] samples() {
    return Fields.read(samples);
  }

  private List<Kernel> recorder(AdamsBashforthState unknown, List<Stations.Tap> receivers) {
    int[] rows = rows(receivers);
    Link link = link(rows);
    Phase nodes = Phase.over(discretization.basis().size(), 1, 1);
    List<Gather.Patch> patches = new ArrayList<>();
    for (Stations.Tap tap : receivers) {
      Box row = row(link, rows, tap);
      float[] weights = Series.floats(discretization.basis().at(tap.place().weights()), 1);
      float[] one = {1};
      patches.add(
          new Gather.Patch(
              tap.number(),
              new Gather.Taps(0, weights),
              new Gather.Taps(row.y0(), one),
              new Gather.Taps(row.z0(), one)));
    }
    Phase copy = nodes.set(link.scratch(), nodes.at(unknown.value()));
    return List.of(
        clear(link),
        new ElementKernel("record", range(rows), List.of(), List.of(copy), List.of(link)),
        new Gather(link.field(), samples, patches));
  }

  private List<Kernel> driver(
      ElementBlock block, AdamsBashforthState unknown, List<Stations.Tap> sources, Field signals) {
    int[] rows = rows(sources);
    Link link = link(rows);
    Phase nodes = Phase.over(discretization.basis().size(), 1, 1);
    double step = discretization.levels().step(block.kind().level());
    List<Scatter.Term> terms = new ArrayList<>();
    for (Stations.Tap tap : sources) {
      Box row = row(link, rows, tap);
      double rate =
          tap.weight()
              * stations.peaks[tap.number()]
              / discretization.mesh().shape(tap.place().cell()).volume();
      float[] weights =
          Series.floats(
              discretization.basis().impulse(tap.place().weights()), rate * step / stations.unit);
      for (int node = 0; node < weights.length; node++) {
        terms.add(new Scatter.Term(node, row.y0(), row.z0(), tap.number(), weights[node]));
      }
    }
    Phase add = unknown.driven(nodes, nodes.at(link.scratch()));
    return List.of(
        clear(link),
        new Scatter(link.field(), signals, terms),
        new ElementKernel("source", range(rows), List.of(link), List.of(add), List.of()));
  }

  private Field signals(int level) {
    return stations.table(level, steps(discretization, level)).field(backend::allocate);
  }

  private List<Stations.Tap> among(List<Stations.Tap> taps, int block, int component) {
    return taps.stream()
        .filter(tap -> tap.component() == component && layout.block(tap.place().cell()) == block)
        .toList();
  }

  /** The rows of their block that hold some taps, in rising order. */
  private int[] rows(List<Stations.Tap> taps) {
    return taps.stream()
        .mapToInt(tap -> layout.row(tap.place().cell()))
        .distinct()
        .sorted()
        .toArray();
  }

  private Link link(int[] rows) {
    int size = discretization.basis().size();
    int[] points = new int[range(rows).getLast() * size];
    Arrays.fill(points, Numbering.NONE);
    for (int n = 0; n < rows.length * size; n++) {
      points[rows[n / size] * size + n % size] = n / size * RowRuns.LENGTH + n % size;
    }
    Field field = backend.allocate("taps", Shape.points((long) rows.length * RowRuns.LENGTH));
    return new Link(field, new Numbering(size, points), new Scratch(size));
  }

  private Box row(Link link, int[] rows, Stations.Tap tap) {
    long index = Arrays.binarySearch(rows, layout.row(tap.place().cell()));
    return link.field().shape().box().point(index * RowRuns.LENGTH);
  }

  private static Kernel clear(Link link) {
    return RowRuns.clear(link.field(), 0, link.field().shape().box().points()).getFirst();
  }

  /** The whole groups of elements from the first of some rows to the last. */
  private static List<Integer> range(int[] rows) {
    return List.of(
        rows[0] / ElementKernel.GROUP * ElementKernel.GROUP,
        ElementBlock.padded(rows[rows.length - 1] + 1));
  }

  private static Shape signalsShape(DgDiscretization discretization, Stations stations, int level) {
    return SignalTable.shape(stations.signals.size(), steps(discretization, level));
  }

  private static int steps(DgDiscretization discretization, int level) {
    return discretization.steps() << (discretization.levels().last() - level);
  }
}
