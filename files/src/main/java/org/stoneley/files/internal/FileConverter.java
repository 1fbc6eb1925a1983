package org.stoneley.files.internal;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Arrays;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Listener;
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

/** Converts one file of traces, or one grid, to the format that its new name gives. */
final class FileConverter {
  private final Path in;
  private final Path out;
  private final int @Nullable [] shape;
  private final double @Nullable [] spacing;
  private final Listener listener;
  private final boolean force;

  FileConverter(Path in, Path out, ConversionOptions options) {
    this.in = in;
    this.out = out;
    shape = options.shape;
    spacing = options.spacing;
    listener = options.listener;
    force = options.force;
  }

  /** Whether a name is that of a file of traces that can be written, or of their picture. */
  static boolean takesTraces(Path out) {
    return target(out).isPresent() || Targets.extension(out).equals("png");
  }

  private static Optional<TraceFormat> target(Path out) {
    String extension = Targets.extension(out);
    return TraceFormat.named(extension).filter(_ -> !extension.equals("tsv"));
  }

  Converted run() {
    String extension = Targets.extension(out);
    boolean toGrid = RawFloats.hasExtension(out) || extension.equals("vti");
    Optional<TraceFormat> target = target(out);
    if (!toGrid && !takesTraces(out)) {
      throw new BadInputException(
          out + ": the extension names no format. " + ConversionRoute.ENDINGS);
    }
    if (spacing != null
        && !extension.equals("vti")
        && !(extension.equals("su") && (shape != null || RawFloats.hasExtension(in)))) {
      throw new BadInputException(
          "Only a .vti file, or a .su file with `shape`, holds a spacing. Leave `spacing` out.");
    }
    Folders.requireApart(in, out);
    Targets.requireFree(out, force);
    if (toGrid || shape != null || RawFloats.hasExtension(in)) {
      return grid(target.flatMap(TraceFormat::dialect));
    }
    return traces(target);
  }

  private Converted traces(Optional<TraceFormat> target) {
    boolean run = RunFolder.isRun(in);
    TraceFormat source = run ? TraceFormat.CSV : TraceFormat.of(in);
    Optional<Dialect> from = source.dialect();
    Optional<Dialect> to = target.flatMap(TraceFormat::dialect);
    if (from.isPresent() && to.isPresent()) {
      try (SegyFile file = from.get().open(in)) {
        SegyCopy.write(file, out, to.get());
      }
      return Converted.PLAINLY;
    }
    List<Trace> traces =
        run ? new RunFolder(in.resolve(RunFolder.RECORD)).traces() : source.read(in);
    if (target.isEmpty() || target.get() == TraceFormat.CSV) {
      // Each SEG-Y trace counts from its own shot, and a table or a plot wants those lined up.
      traces = onOneAxis(traces, source.countsFromShot());
    }
    if (target.isEmpty()) {
      List<Trace> shown = traces;
      new PlotSaver(
              cause -> {
                throw new UncheckedIOException(cause, new IOException(cause));
              })
          .save(out, () -> TracePlot.of(shown));
      return Converted.PLAINLY;
    }
    return new Converted(target.get().title(), target.get().write(out, traces), List.of());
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

  private Converted grid(Optional<Dialect> to) {
    if (shape != null && shape.length != 3) {
      throw new BadInputException("`shape` needs three counts, such as 500,1,174.");
    }
    SegyVolume.Shape given =
        shape == null ? null : new SegyVolume.Shape(shape[0], shape[1], shape[2]);
    if (RawFloats.hasExtension(in)) {
      if (given == null) {
        KnownFormat.requireRaw(in);
        throw new BadInputException(
            in + ": a raw file does not know its shape. Give `shape = NX,NY,NZ`.");
      }
      try (RawFloats raw = RawFloats.open(in, given.points())) {
        return write(SegyVolume.of(raw, given), to);
      }
    }
    KnownFormat.refuse(
        in,
        "a grid in SEG-Y, Seismic Unix or raw float32",
        KnownFormat.SEGY,
        KnownFormat.SEISMIC_UNIX);
    Dialect from =
        TraceFormat.of(in)
            .dialect()
            .orElseThrow(
                () -> new BadInputException(in + " is not a grid. " + ConversionRoute.ENDINGS));
    try (SegyFile file = from.open(in)) {
      return write(
          SegyVolume.of(
              file, given == null && file.geometry().isEmpty() ? SegyVolume.section(file) : given),
          to);
    }
  }

  private Converted write(SegyVolume volume, Optional<Dialect> to) {
    SegyVolume.Shape n = volume.shape();
    if (to.isPresent()) {
      volume.writeSegy(out, to.get(), step());
    } else if (RawFloats.hasExtension(out)) {
      volume.writeRaw(out);
    } else if (Targets.extension(out).equals("vti")) {
      Vtk.Grid grid = new Vtk.Grid(new TracePosition(0, 0, 0), step(), n.nx(), n.ny(), n.nz());
      Vtk.writeImage(out, grid, new LinkedHashMap<>(Map.of("values", volume.xFastest())));
    } else {
      throw new BadInputException(out + ": this format holds no grid. " + ConversionRoute.ENDINGS);
    }
    listener.notice("shape = " + n);
    return new Converted("", Map.of(), List.of(n.nx(), n.ny(), n.nz()));
  }

  private TracePosition step() {
    if (spacing == null) {
      return new TracePosition(1, 1, 1);
    }
    if (spacing.length != 3 || !Arrays.stream(spacing).allMatch(h -> h > 0 && Double.isFinite(h))) {
      throw new BadInputException("`spacing` needs three positive lengths, such as 20,20,10.");
    }
    return new TracePosition(spacing[0], spacing[1], spacing[2]);
  }
}
