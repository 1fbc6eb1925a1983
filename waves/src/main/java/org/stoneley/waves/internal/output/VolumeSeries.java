package org.stoneley.waves.internal.output;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.SequencedMap;
import java.util.stream.IntStream;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.earth.internal.planet.Planet;
import org.stoneley.formats.internal.vtk.Vtk;
import org.stoneley.propagation.internal.method.Lattice;

/** Snapshots of the whole box, or of a globe's surface, as one series that ParaView opens. */
public final class VolumeSeries {
  private VolumeSeries() {}

  /** Writes the frame at the last of {@code times}, whose arrays have x fastest, and the index. */
  public static void append(
      Path directory,
      EarthModel model,
      double[] times,
      Lattice lattice,
      SequencedMap<String, float[]> arrays) {
    List<Vtk.Frame> frames =
        IntStream.range(0, times.length)
            .mapToObj(i ->
                new Vtk.Frame(
                    times[i],
                    String.format(
                        Locale.ROOT,
                        "snapshots/wavefield-%04d.%s",
                        i + 1,
                        model instanceof Planet ? "vtu" : "vti")))
            .toList();
    Path frame = directory.resolve(frames.getLast().file());
    if (model instanceof Planet planet) {
      Sheets.write(frame, lattice, Sheets.on(planet), arrays);
    } else {
      Vtk.writeImage(frame, grid(lattice), arrays);
    }
    Vtk.writeSeries(directory.resolve("snapshots.pvd"), frames);
  }

  static Vtk.Grid grid(Lattice lattice) {
    return new Vtk.Grid(
        TraceExport.position(lattice.origin()),
        TraceExport.position(lattice.spacing()),
        lattice.nx(),
        lattice.ny(),
        lattice.nz());
  }
}
