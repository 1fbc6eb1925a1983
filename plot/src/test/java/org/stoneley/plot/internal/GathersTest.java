package org.stoneley.plot.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.awt.image.BufferedImage;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.stoneley.formats.internal.trace.Trace;
import org.stoneley.formats.internal.trace.TraceHeader;
import org.stoneley.formats.internal.trace.TracePosition;

class GathersTest {
  private static final TracePosition SOURCE = new TracePosition(100, 0, 5);

  private static Trace trace(TracePosition at, String component, double level) {
    float[] samples = new float[4];
    Arrays.fill(samples, (float) level);
    return new Trace(
        new TraceHeader(at.toString(), component, Instant.EPOCH, 0, 0.01, 4, at, SOURCE), samples);
  }

  private static List<Trace> receivers(int count, IntFunction<TracePosition> place) {
    return IntStream.range(0, count).mapToObj(n -> trace(place.apply(n), "p", 1)).toList();
  }

  private static List<String> panels(List<Trace> traces) {
    return GatherLayout.of(traces).panels().stream()
        .map(g ->
            "%s %s %s..%s"
                .formatted(
                    g.traces().size(),
                    g.quantity(),
                    Math.round(g.places()[0]),
                    Math.round(g.places()[g.places().length - 1])))
        .toList();
  }

  @Test
  void aLineInAnyOrderIsDrawnAgainstSignedOffset() {
    List<Trace> line = new ArrayList<>(receivers(20, n -> new TracePosition(10 * n, 0, 0)));
    Collections.shuffle(line, new Random(1));
    assertThat(panels(line)).containsExactly("20 offset (m) -100..90");
  }

  @Test
  void eachLineAndWellGetsAPanel() {
    List<Trace> traces = new ArrayList<>(receivers(1, _ -> new TracePosition(-900, 400, 0)));
    traces.addAll(
        receivers(20, n -> new TracePosition(10 * n + (n < 10 ? 0 : 60), 0, 8 * Math.sin(n))));
    traces.addAll(receivers(8, n -> new TracePosition(400, 0, 20 + 15 * n)));
    traces.addAll(receivers(5, n -> new TracePosition(150, 40 - 20 * n, 0)));
    assertThat(panels(traces))
        .containsExactly(
            "20 offset (m) -100..150",
            "8 depth (m) 20..125",
            "5 inline offset (m), 50 m aside -40..40",
            "1 trace 1..1");
  }

  @Test
  void aGridIsCutIntoRowsAndALargeOneIsSampled() {
    assertThat(panels(receivers(15, n -> new TracePosition(100 + n % 5 * 10, n / 5 * 30, 0))))
        .containsExactly(
            "5 offset (m) 0..40",
            "5 inline offset (m), 30 m aside 0..40",
            "5 inline offset (m), 60 m aside 0..40");
    GatherLayout large =
        GatherLayout.of(receivers(200, n -> new TracePosition(n % 4, n / 4 * 2, 0)));
    assertThat(large.panels()).hasSize(36);
    assertThat(large.note()).contains("50 lines");
  }

  @Test
  void aRingAndScatteredReceiversGetOnePanel() {
    assertThat(
            panels(
                receivers(
                    36,
                    n ->
                        new TracePosition(
                            Math.cos(n * Math.PI / 18), Math.sin(n * Math.PI / 18), 0))))
        .containsExactly("36 distance along the line (m) 0..6");
    Random random = new Random(2);
    assertThat(
            panels(
                receivers(
                    60, _ -> new TracePosition(random.nextDouble(900), random.nextDouble(900), 0))))
        .singleElement()
        .asString()
        .startsWith("60 offset (m), in any direction");
  }

  @Test
  void aGapInASpreadStaysEmpty() {
    List<Trace> traces = receivers(6, n -> new TracePosition(n, 0, 0));
    assertThat(Gather.of(traces, "x", new double[] {0, 1, 2, 8, 9, 10}).columns(10))
        .containsExactly(0, 1, 2, -1, -1, -1, -1, 3, 4, 5);
  }

  @Test
  void noiseStaysPaleBesideTheSignalOfItsKind() {
    List<Trace> traces =
        IntStream.range(0, 20)
            .mapToObj(n -> new TracePosition(10 * n, 0, 0))
            .flatMap(at ->
                Stream.of(
                    trace(at, "vx", 1e-6 / (1 + at.x())),
                    trace(at, "vy", 1e-14),
                    trace(at, "p", at.x() > 150 ? 1e-9 : 30)))
            .toList();
    BufferedImage image = Gathers.draw(traces);
    assertThat(image.getRGB(300, 300) & 0xffffff).as("far vx").isEqualTo(Palette.SIGNED.rgb(1));
    assertThat(image.getRGB(740, 300) & 0xffffff).as("vy").isEqualTo(0xffffff);
    assertThat(image.getRGB(1000, 300) & 0xffffff).as("p").isEqualTo(Palette.SIGNED.rgb(1));
    assertThat(image.getRGB(1280, 300) & 0xffffff).as("p where it is silent").isEqualTo(0xffffff);
    Gain common = Gain.common(traces);
    assertThat(common.full().applyAsDouble(traces.get(1))).isCloseTo(1e-6, within(1e-9));
    assertThat(common.full().applyAsDouble(traces.get(2))).isEqualTo(30);
  }
}
