package org.stoneley.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.formats.internal.geometry.FieldRecord;
import org.stoneley.formats.internal.geometry.FieldRecord.Group;
import org.stoneley.formats.internal.geometry.FieldRecord.Point;
import org.stoneley.formats.internal.geometry.FieldRecord.Sensor;
import org.stoneley.formats.internal.geometry.SpsGeometry;

/** The same survey in the columns of each revision. The second spread is laid out backwards. */
class SpsTest {
  private static final String REVISION_21 =
      """
      H00 SPS format version num.     SPS 2.1, JAN2006;
      H26 5678901234567890123456789012345678901234567890123456789012345678901234567890
      S    500.00     11.50  1E1     8.0             512340.5 6123400.0 120.5  1120000
      S    500.00     12.50  2E1     0.0             512390.5 6123400.0 -12.0  1120100
      R    100.00    101.00  1G1     0.0             512300.0 6123450.0 121.0
      R    100.00    103.00  1G1     0.0             512325.0 6123450.0 122.0
      R    100.00    105.00  1H1     2.5             512350.0 6123450.0 123.0
      X     1    700111    500.00     11.501    1    31    100.00    101.00    105.001
      X     1    700211    500.00     12.502   10   133    100.00    105.00    103.001
      """;

  private static final String REVISION_0 =
      """
      H00 SPS format version num.     SPS001,01.10.90;
      SLINE-A              11.51E1     8.0           512340.5 6123400.0 120.5  1120000
      SLINE-A              12.52E1     0.0           512390.5 6123400.0 -12.0  1120100
      R100                  1011G1     0.0           512300.0 6123450.0 121.0
      R100                  1031G1     0.0           512325.0 6123450.0 122.0
      R100                  1051H1     2.5           512350.0 6123450.0 123.0
      X1     700111LINE-A              11.51   1   31100                  101     1051
      X1     700211LINE-A              12.52  10  133100                  105     1031
      """;

  private static final Point MIDDLE = new Point(512325, 6123450, 122);
  private static final Point LAST = new Point(512350, 6123450, 120.5);

  @TempDir Path folder;

  private SpsGeometry read(String text) throws IOException {
    return SpsGeometry.read(List.of(Files.writeString(folder.resolve("line.sps"), text)));
  }

  @Test
  void bothRevisionsGiveTheSameRecordsWithOrWithoutHeaders() throws IOException {
    for (String text : List.of(REVISION_21, REVISION_0)) {
      for (String saved :
          List.of(text, text.replaceAll("(?m)^H.*\n", ""), text.replace("\n", "\r\n") + "\u001a")) {
        SpsGeometry geometry = read(saved);
        assertThat(geometry.count()).isEqualTo(2);
        assertThat(geometry.record(0))
            .isEqualTo(
                new FieldRecord(
                    7001,
                    new Point(512340.5, 6123400, 112.5),
                    List.of(
                        new Group(1, new Point(512300, 6123450, 121), Sensor.VELOCITY),
                        new Group(2, MIDDLE, Sensor.VELOCITY),
                        new Group(3, LAST, Sensor.PRESSURE))));
        assertThat(geometry.record(1))
            .isEqualTo(
                new FieldRecord(
                    7002,
                    new Point(512390.5, 6123400, -12),
                    List.of(
                        new Group(10, LAST, Sensor.PRESSURE),
                        new Group(13, MIDDLE, Sensor.VELOCITY))));
      }
    }
  }

  @Test
  void aFileIsDescribedByItself() throws IOException {
    Path file = Files.writeString(folder.resolve("line.r01"), REVISION_0);
    assertThat(SpsGeometry.isSps(file)).isTrue();
    assertThat(SpsGeometry.describe(file).values())
        .containsExactly("SPS, revision 0", "2", "3", "2");
  }

  @Test
  void aGridInFeetNeedsItsFactor() throws IOException {
    String feet = "H20 Description of grid units   International Feet;\n" + REVISION_21;
    assertThatThrownBy(() -> read(feet)).hasMessageContainingAll("line 1", "H201");
    assertThat(read("H201Factor to metre             0.3048;\n" + feet).record(0).source())
        .isEqualTo(new Point(0.3048 * 512340.5, 0.3048 * 6123400, 112.5));
  }

  @Test
  void whatIsMissingOrOutOfItsColumnsIsNamed() {
    assertThatThrownBy(() -> read(REVISION_21.replaceAll("(?m)^X.*\n", "")))
        .hasMessageContaining("there is no X record");
    assertThatThrownBy(() -> read(REVISION_21.replace("R    100.00    103", "R    100.00    107")))
        .hasMessageContainingAll("line 8", "no R record has line 100, point 103, index 1");
    assertThatThrownBy(() -> read(REVISION_21.replace("12.502", "12.501")))
        .hasMessageContainingAll("line 9", "no S record has line 500, point 12.5, index 1");
    assertThatThrownBy(() -> read(REVISION_21.replace("103.00  1", "101.00  1")))
        .hasMessageContainingAll("line 6", "comes twice");
    assertThatThrownBy(() -> read(REVISION_0.replace("SPS001", "SPS2.1")))
        .hasMessageContainingAll("line 2", "columns 24 to 24 of SPS revision 2.1");
    assertThatThrownBy(() -> read(REVISION_0.replace("\nR", "\n R")))
        .hasMessageContainingAll("line 4", "column 1");
  }
}
