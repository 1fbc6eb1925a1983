package org.stoneley.formats;

import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Random;
import org.stoneley.formats.internal.trace.Trace;
import org.stoneley.formats.internal.trace.TraceHeader;
import org.stoneley.formats.internal.trace.TracePosition;

/** Traces such as a run gives. */
public final class Examples {
  static final Instant ORIGIN = Instant.parse("2024-02-29T23:59:58Z");
  static final TracePosition SOURCE = new TracePosition(100, -200, 2000);
  static final TracePosition RECEIVER = new TracePosition(3100.25, 3800.5, 12.125);

  private Examples() {}

  static TraceHeader header(String name, String component, double interval, int count) {
    return new TraceHeader(name, component, ORIGIN, 0, interval, count, RECEIVER, SOURCE);
  }

  static Trace trace(TraceHeader header) {
    Random random = new Random(header.column().hashCode());
    float[] samples = new float[header.count()];
    for (int i = 0; i < samples.length; i++) {
      samples[i] = (float) (random.nextGaussian() * Math.pow(10, -random.nextInt(12)));
    }
    return new Trace(header, samples);
  }

  /** Every component, each longer than two miniSEED records. */
  static List<Trace> run(double interval) {
    return List.of("W1.p", "R1.vx", "R1.vy", "R1.vz", "D1.ux", "D1.uy", "D1.uz").stream()
        .map(column -> trace(header(column.substring(0, 2), column.substring(3), interval, 2501)))
        .toList();
  }

  /** A small file that was once misread. */
  public static Path fault(String name) {
    return Path.of(System.getProperty("stoneley.root"), "formats/src/test/resources/faults", name);
  }
}
