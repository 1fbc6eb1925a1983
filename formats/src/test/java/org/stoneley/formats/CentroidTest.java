package org.stoneley.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.formats.internal.bulletin.Centroid;

public class CentroidTest {
  public static final String SOLUTION =
      """
       PDEW2011  3  4 23 59 58.50  -8.0000  120.0000  33.0 6.1 6.0 SOMEWHERE
      event name:     TEST1
      time shift:      4.2500
      half duration:   3.0000
      latitude:       -8.2500
      longitude:     120.5000
      depth:          41.5000
      Mrr:       1.100000e+25
      Mtt:      -2.200000e+25
      Mpp:       1.100000e+25
      Mrt:       4.400000e+25
      Mrp:      -5.500000e+25
      Mtp:       6.600000e+25
      """;

  static final String NDK =
      """
      PDEW 2011/03/04 23:59:58.5  -8.00  120.00  33.0 6.1 6.0 SOMEWHERE
      TEST1            B: 88  166  40 S: 96  189  50 M: 41   52 125 CMT: 1 TRIHD:  3.0
      CENTROID:     4.25 0.1  -8.25 0.01  120.50 0.01  41.5  0.4 FREE S-20110726112355
      24 11.000 0.069-22.000 0.046 11.000 0.060 44.000 0.052-55.000 0.075 66.000 0.038
      V10   4.975 73 100   0.120  8 216  -5.095 15 308   5.035  49 30  106 211 61   81
      """;

  static final String QUAKEML =
      """
      <q:quakeml xmlns:q="http://quakeml.org/xmlns/quakeml/1.2" xmlns="http://quakeml.org/xmlns/bed/1.2">
      <eventParameters><event publicID="none"/><event publicID="e">
      <preferredOriginID>h</preferredOriginID>
      <description><text>TEST1</text><type>earthquake name</type></description>
      <origin publicID="h"><time><value>2011-03-04T23:59:58.5Z</value></time></origin>
      <origin publicID="c"><time><value>2011-03-05T00:00:02.75</value></time><depth><value>41500</value></depth>
      <latitude><value>-8.25</value></latitude><longitude><value>120.5</value></longitude></origin>
      <focalMechanism><momentTensor><derivedOriginID>c</derivedOriginID>
      <sourceTimeFunction><type>triangle</type><duration>6</duration></sourceTimeFunction>
      <tensor><Mrr><value>1.1e18</value></Mrr><Mtt><value>-2.2e18</value></Mtt><Mpp><value>1.1e18</value></Mpp>
      <Mrt><value>4.4e18</value></Mrt><Mrp><value>-5.5e18</value></Mrp><Mtp><value>6.6e18</value></Mtp></tensor>
      </momentTensor></focalMechanism></event></eventParameters></q:quakeml>
      """;

  @TempDir Path directory;

  private List<Centroid> read(String text) throws IOException {
    return Centroid.read(Files.writeString(directory.resolve("event"), text));
  }

  @Test
  void theThreeFormatsGiveOneEvent() throws IOException {
    for (String text :
        List.of(SOLUTION, NDK, QUAKEML, "\uFEFF" + SOLUTION.replace("\n", "\r\n\r\n"))) {
      assertThat(read(text))
          .singleElement()
          .satisfies(event -> {
            assertThat(event)
                .isEqualTo(
                    new Centroid(
                        "TEST1",
                        Instant.parse("2011-03-05T00:00:02.75Z"),
                        -8.25,
                        120.5,
                        41500,
                        3,
                        event.tensor()));
            assertThat(event.tensor().stream().mapToDouble(m -> m / 1.1e18).toArray())
                .containsExactly(new double[] {1, -2, 1, 4, -5, 6}, within(1e-12));
          });
    }
    assertThat(read(SOLUTION + SOLUTION)).hasSize(2);
    assertThat(read(NDK + NDK)).hasSize(2);
  }

  @Test
  void aFileCutAnywhereIsRefusedOrGivesAWholeEvent() throws IOException {
    for (String text : List.of(SOLUTION, NDK, QUAKEML)) {
      for (int end = 0; end < text.length(); end += 7) {
        try {
          assertThat(read(text.substring(0, end)).getFirst().tensor().get(4))
              .isCloseTo(-5.5e18, withinPercentage(1e-9));
        } catch (BadInputException e) {
          assertThat(e).hasMessageStartingWith(directory.toString());
        }
      }
    }
    assertThatThrownBy(() -> read(SOLUTION.replace("Mrp", "Mrt"))).hasMessageContaining("line 12");
    assertThatThrownBy(() -> read("<!DOCTYPE q [<!ENTITY e \"x\">]>" + QUAKEML))
        .hasMessageContaining("not whole QuakeML");
  }
}
