package org.stoneley.formats;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.stoneley.formats.Examples.fault;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.formats.internal.bulletin.StationCode;
import org.stoneley.formats.internal.bulletin.StationFiles;
import org.stoneley.formats.internal.bulletin.StationList;
import org.stoneley.formats.internal.bulletin.StationSite;

class StationsTest {
  @TempDir Path dir;

  private StationList list(String name, String text) throws IOException {
    return StationFiles.read(Files.writeString(dir.resolve(name), text));
  }

  private static StationSite find(StationList list, String name, String day) {
    return list.find(
        "here", StationCode.of("", name), day == null ? null : Instant.parse(day + "T12:00:00Z"));
  }

  private StationList borehole(String... channels) throws IOException {
    StringBuilder xml =
        new StringBuilder(
            "<FDSNStationXML><Network code='N'><Station code='B' startDate='2000-01-01'>");
    String place = "<Latitude>1</Latitude><Longitude>2</Longitude><Elevation>%s</Elevation>";
    xml.append(place.formatted(100));
    for (String channel : channels) {
      String[] c = channel.split(",", -1);
      xml.append(
          "<Channel locationCode='%s' code='%s' startDate='%s-01-01T00:00:00' endDate='%s-01-01T00:00:00'>%s<Depth>%s</Depth></Channel>"
              .formatted(c[0], c[1], c[2], c[3], place.formatted(c[4]), c[5]));
    }
    return list("b.xml", xml + "</Station></Network></FDSNStationXML>");
  }

  @Test
  void theEpochOrTheNetworkChoosesAStation() {
    StationList list = StationFiles.read(fault("two.xml"));
    assertThat(find(list, "ABC", "2020-01-01").latitude()).isEqualTo(10);
    assertThat(find(list, "XB.ABC", "2005-06-01").latitude()).isEqualTo(-40);
    assertThat(find(list, "AA.ABC..HHZ", null).latitude()).isEqualTo(10);
    assertThatThrownBy(() -> find(list, "ABC", "2005-06-01"))
        .hasMessageContainingAll("could be AA.ABC", "XB.ABC");
    assertThatThrownBy(() -> find(list, "XB.ABC", "2020-01-01"))
        .hasMessageContaining("not open at 2020");
    assertThatThrownBy(() -> find(list, "XB.DEEP", null)).hasMessageContaining("which has AA.DEEP");
    assertThat(list.all(null)).containsOnlyKeys("AA.ABC", "XB.ABC", "DEEP");
    assertThat(list.all(null).get("DEEP").burial()).isEqualTo(2000);
  }

  @Test
  void aSensorsDepthCountsOnceWhicheverElevationItsChannelHas() throws IOException {
    assertThat(
            find(borehole(",HHZ,2000,2010,-900,1000", ",LKS,2000,2010,100,0"), "B", "2005-01-01")
                .elevation())
        .isEqualTo(-900);
    assertThat(find(borehole(",HHZ,2000,2010,100,1000"), "B", "2005-01-01").elevation())
        .isEqualTo(-900);
    assertThat(find(borehole(",HHZ,2000,2010,100,1000"), "B", "2015-01-01").elevation())
        .isEqualTo(-900);
  }

  /** FDSN text of a station B. Each row has a location, a channel, an elevation and a depth. */
  private StationList channels(String... rows) throws IOException {
    return list(
        "b.txt",
        "#Network|Station|Latitude|Longitude|Location|Channel|Elevation|Depth\nN|A|3|4||HHZ|5|0\nN|B|1|2|"
            + String.join("\nN|B|1|2|", rows));
  }

  @Test
  void inFdsnTextOtherChannelsShowWhoseElevationItIs() throws IOException {
    for (StationList list :
        List.of(
            channels("00|HHZ|10|2000", "10|HNZ|10|0"),
            channels("00|HHZ|10|2000", "|LOG|10|0"),
            channels("00|HHZ|10|2000", "10|HHZ|10|500"),
            channels("00|HHZ|-1990|2000", "10|HNZ|10|0"),
            channels("00|HHZ|-1990|2000", "10|HHZ|-490|500"),
            channels("00|HHZ|-1990|1990"),
            channels("00|HHZ|-1990|3"))) {
      assertThat(find(list, "N.B.00", null).elevation()).isEqualTo(-1990);
    }
  }

  @Test
  void anAmbiguousElevationStopsOnlyThePicksOfItsSensor() throws IOException {
    for (StationList list :
        List.of(channels("00|HHZ|10|2000"), channels("00|HHZ|10|2000", "|LOG|12|0"))) {
      assertThatThrownBy(() -> find(list, "B", null))
          .hasMessageContainingAll("line 3", "N.B.00.HHZ", "at 10 m", "at -1990 m", "StationXML");
      assertThat(find(list, "A", null).elevation()).isEqualTo(5);
      assertThat(list.all(null).get("B").burial()).isEqualTo(2000);
    }
  }

  @Test
  void sensorsInTwoPlacesMustBeToldApart() throws IOException {
    StationList list = borehole("00,HHZ,2000,2599,-900,1000", "10,HNZ,2010,2599,100,0");
    assertThat(find(list, "B", "2005-01-01").elevation()).isEqualTo(-900);
    assertThatThrownBy(() -> find(list, "B", "2015-01-01"))
        .hasMessageContaining("Name the sensor, as in N.B.00.HHZ");
    assertThat(find(list, "N.B.10", "2015-01-01").elevation()).isEqualTo(100);
    assertThat(list.all(Instant.parse("2015-01-01T00:00:00Z"))).containsOnlyKeys("B.00", "B.10");
  }

  @Test
  void aStationThatMovedNeedsADate() throws IOException {
    String table =
        "station,station_lat,station_lon,station_elevation_m,station_depth_m,station_start\nA,1,2,50,20,2001-01-01\nA,3,4,50,,2005-01-01\n";
    String text =
        "#Network|Station|Location|Channel|Latitude|Longitude|Elevation|Depth|StartTime|EndTime\nN|A||BHZ|1|2|30|20|2001-01-01T00:00:00|2005-01-01T00:00:00\nN|A||BHZ|3|4|50|0|2005-01-01T00:00:00|\n";
    Files.writeString(
        dir.resolve("db.sitechan"),
        "A BHZ 2001001 -1 2004366 n 0.02\nA BHZ 2005001 -1 -1 n -9.9999\n");
    for (StationList list :
        List.of(
            list("a.csv", table),
            list("a.txt", text),
            list("db.site", "A 2001001 2004366 1 2 0.05\nA 2005001 -1 3 4 0.05\n"))) {
      assertThat(find(list, "A", "2004-12-31").latitude()).isEqualTo(1);
      assertThat(find(list, "A", "2004-12-31").elevation()).isEqualTo(30);
      assertThat(find(list, "A", "2005-01-01").elevation()).isEqualTo(50);
      assertThatThrownBy(() -> find(list, "A", "2000-01-01")).hasMessageContaining("not open");
      assertThatThrownBy(() -> find(list, "A", null)).hasMessageContaining("Give the pick's date");
      assertThatThrownBy(() -> list.all(null)).hasMessageContaining("origin under [time]");
    }
  }

  @Test
  void aNullPlaceStopsOnlyItsOwnStation() throws IOException {
    StationList list = list("db.site", "A -1 -1 -999.0 -999.0 -999.0\nB -1 -1 3 4 0.05\n");
    assertThat(find(list, "B", null).latitude()).isEqualTo(3);
    assertThatThrownBy(() -> find(list, "A", null)).hasMessageContaining("null lat or lon");
  }
}
