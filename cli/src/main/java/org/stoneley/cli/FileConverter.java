package org.stoneley.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.internal.Folders;
import org.stoneley.base.internal.Targets;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.io.KnownFormat;
import org.stoneley.formats.internal.io.RawFloats;
import org.stoneley.formats.internal.segy.Dialect;
import org.stoneley.formats.internal.segy.SegyCopy;
import org.stoneley.formats.internal.segy.SegyFile;
import org.stoneley.formats.internal.segy.SegyVolume;
import org.stoneley.formats.internal.trace.Trace;
import org.stoneley.formats.internal.trace.TraceHeader;
import org.stoneley.formats.internal.trace.TracePosition;
import org.stoneley.formats.internal.tracefile.TraceFormat;
import org.stoneley.formats.internal.vtk.Vtk;
import org.stoneley.plot.internal.PlotSaver;
import org.stoneley.plot.internal.TracePlot;
import org.stoneley.waves.internal.output.RunFolder;
import picocli.CommandLine;

/** Converts one file of traces, or one grid, to the format that its new name gives. */
final class FileConverter {
  static final String ENDINGS =
      "Traces go to .csv, .mseed, .sac, .segy, .su, .js or .png, grids to .f32, .segy, .su or .vti, Earth models to .nc or .geotess, and bulletins to .csv.";

  private final Path in;
  private final Path out;
  private final int @Nullable [] shape;
  private final double @Nullable [] spacing;
  private final CommandLine console;

  FileConverter(
      Path in, Path out, int @Nullable [] shape, double @Nullable [] spacing, CommandLine console) {
    this.in = in;
    this.out = out;
    this.shape = shape;
    this.spacing = spacing;
    this.console = console;
  }

  int run(boolean force) {
    String extension = Targets.extension(out);
    boolean toGrid = RawFloats.hasExtension(out) || extension.equals("vti");
    Optional<TraceFormat> target =
        TraceFormat.named(extension).filter(_ -> !extension.equals("tsv"));
    if (!toGrid && target.isEmpty() && !extension.equals("png")) {
      throw new BadInputException(out + ": the extension names no format. " + ENDINGS);
    }
    if (spacing != null
        && !extension.equals("vti")
        && !(extension.equals("su") && (shape != null || RawFloats.hasExtension(in)))) {
      throw new BadInputException(
          "Only a .vti file, or a .su file with --shape, holds a spacing. Leave --spacing out.");
    }
    Folders.requireApart(in, out);
    Targets.requireFree(out, force);
    if (toGrid || shape != null || RawFloats.hasExtension(in)) {
      grid(target.flatMap(TraceFormat::dialect));
      return Main.DONE;
    }
    return traces(target);
  }

  private int traces(Optional<TraceFormat> target) {
    PrintWriter err = console.getErr();
    boolean run = RunFolder.isRun(in);
    TraceFormat source = run ? TraceFormat.CSV : TraceFormat.of(in);
    Optional<Dialect> from = source.dialect();
    Optional<Dialect> to = target.flatMap(TraceFormat::dialect);
    if (from.isPresent() && to.isPresent()) {
      try (SegyFile file = from.get().open(in)) {
        SegyCopy.write(file, out, to.get());
      }
      return Main.DONE;
    }
    List<Trace> traces =
        run ? new RunFolder(in.resolve(RunFolder.RECORD)).traces() : source.read(in);
    if (target.isEmpty() || target.get() == TraceFormat.CSV) {
      // Each SEG-Y trace counts from its own shot, and a table or a plot wants those lined up.
      traces = onOneAxis(traces, from.isPresent());
    }
    if (target.isEmpty()) {
      List<Trace> shown = traces;
      return new PlotSaver(cause -> err.println("error: " + cause))
              .save(out, () -> TracePlot.of(shown))
          ? Main.DONE
          : Main.FAILED;
    }
    Map<String, String> codes = target.get().write(out, traces);
    if (!codes.isEmpty()) {
      err.println("These names do not fit " + target.get().title() + ", and get codes:");
      Show.facts(console.getOut(), codes);
    }
    return Main.DONE;
  }

  private static List<Trace> onOneAxis(List<Trace> traces, boolean ownZero) {
    Instant zero =
        traces.stream().map(t -> t.header().origin()).min(Comparator.naturalOrder()).orElseThrow();
    return traces.stream()
        .map(trace -> {
          TraceHeader h = trace.header();
          return new Trace(ownZero ? h.withOrigin(zero) : h.countedFrom(zero), trace.samples());
        })
        .toList();
  }

  private void grid(Optional<Dialect> to) {
    if (shape != null && shape.length != 3) {
      throw new BadInputException("--shape needs three counts, such as 500,1,174.");
    }
    SegyVolume.Shape given =
        shape == null ? null : new SegyVolume.Shape(shape[0], shape[1], shape[2]);
    if (RawFloats.hasExtension(in)) {
      if (given == null) {
        KnownFormat.requireRaw(in);
        throw new BadInputException(
            in + ": a raw file does not know its shape. Give --shape NX,NY,NZ.");
      }
      try (RawFloats raw = RawFloats.open(in, given.points())) {
        write(SegyVolume.of(raw, given), to);
      }
      return;
    }
    KnownFormat.refuse(
        in,
        "a grid in SEG-Y, Seismic Unix or raw float32",
        KnownFormat.SEGY,
        KnownFormat.SEISMIC_UNIX);
    Dialect from =
        TraceFormat.of(in)
            .dialect()
            .orElseThrow(() -> new BadInputException(in + " is not a grid. " + ENDINGS));
    try (SegyFile file = from.open(in)) {
      write(
          SegyVolume.of(
              file, given == null && file.geometry().isEmpty() ? SegyVolume.section(file) : given),
          to);
    }
  }

  private void write(SegyVolume volume, Optional<Dialect> to) {
    SegyVolume.Shape n = volume.shape();
    if (to.isPresent()) {
      volume.writeSegy(out, to.get(), step());
    } else if (RawFloats.hasExtension(out)) {
      volume.writeRaw(out);
    } else if (Targets.extension(out).equals("vti")) {
      Vtk.Grid grid = new Vtk.Grid(new TracePosition(0, 0, 0), step(), n.nx(), n.ny(), n.nz());
      Vtk.writeImage(out, grid, new LinkedHashMap<>(Map.of("values", volume.xFastest())));
    } else {
      throw new BadInputException(out + ": this format holds no grid. " + ENDINGS);
    }
    console.getErr().println("shape = " + n);
  }

  private TracePosition step() {
    if (spacing == null) {
      return new TracePosition(1, 1, 1);
    }
    if (spacing.length != 3 || !Arrays.stream(spacing).allMatch(h -> h > 0 && Double.isFinite(h))) {
      throw new BadInputException("--spacing needs three positive lengths, such as 20,20,10.");
    }
    return new TracePosition(spacing[0], spacing[1], spacing[2]);
  }
}
