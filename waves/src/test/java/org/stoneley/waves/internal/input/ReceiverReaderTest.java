package org.stoneley.waves.internal.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.stoneley.waves.internal.input.Cases.SEABED;
import static org.stoneley.waves.internal.input.Cases.assertRefused;
import static org.stoneley.waves.internal.input.Cases.edit;
import static org.stoneley.waves.internal.input.Cases.parse;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stoneley.base.Vec3;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Receiver.Recording;
import org.stoneley.propagation.internal.problem.Problem;

class ReceiverReaderTest {
  private static final String BARE = SEABED.substring(0, SEABED.indexOf("name = "));

  @TempDir Path directory;

  @Test
  void aLineIncludesBothEndsAndRecordsByMaterial() {
    assertThat(read("name = 'V'\nline = { start = [10, 20, 50], end = [30, 20, 250], count = 3 }"))
        .containsExactly(
            new Receiver("V1", new Vec3(10, 20, 50), Recording.PRESSURE),
            new Receiver("V2", new Vec3(20, 20, 150), Recording.VELOCITY),
            new Receiver("V3", new Vec3(30, 20, 250), Recording.VELOCITY));
  }

  @Test
  void aGridRunsAlongXFirst() {
    List<Receiver> grid =
        read(
            "record = 'pressure'\ngrid = { origin = [0, 0, 200], spacing = [100, 50, 0], shape = [5, 2, 1] }");
    assertThat(grid).hasSize(10);
    assertThat(grid.get(1))
        .isEqualTo(new Receiver("R02", new Vec3(100, 0, 200), Recording.PRESSURE));
    assertThat(grid.getLast().position()).isEqualTo(new Vec3(400, 50, 200));
  }

  @Test
  void refusesALineThatLeavesTheDomainAndAGridPastTheLimit() {
    assertRefused(
        BARE + "line = { start = [0, 0, 9], end = [500, 0, 9], count = 6 }",
        directory,
        "R6",
        "outside");
    assertRefused(
        BARE + "grid = { origin = [0, 0, 9], spacing = [1, 1, 1], shape = [1e5, 1e5, 1e5] }",
        directory,
        "limit is 100000");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "name,x,y,z,record\nA,1.5,2,3,\n007,4,5,200,displacement\n",
        "\uFEFFZ;Y;X;Name;Record;note\r\n3;2;1,5;A;;here\r\n\r\n200;5;4;007;Displacement;\r\n",
        "name,x,y,depth,record\nA,1.5,2,3,\n007,4,5,200,displacement\n",
        "Name,Easting,Northing,Depth,record\nA,2,1.5,3,\n007,5,4,200,displacement\n",
        "station,north,east,depth,record\nA,1.5,2,3,pressure\n007,4,5,200,displacement"
      })
  void readsATableAsPeopleSaveIt(String csv) throws IOException {
    Files.writeString(directory.resolve("r.csv"), csv);
    assertThat(read("file = 'r.csv'"))
        .containsExactly(
            new Receiver("A", new Vec3(1.5, 2, 3), Recording.PRESSURE),
            new Receiver("007", new Vec3(4, 5, 200), Recording.DISPLACEMENT));
  }

  @Test
  void unnamedReceiversCountOnAcrossTables() throws IOException {
    Files.writeString(directory.resolve("r.csv"), "x,y,z\n1,2,3\n4,5,6\n");
    assertThat(
            read(
                "position = [1, 1, 1]\n[[receivers]]\nfile = 'r.csv'\n[[receivers]]\nname = 'B'\nfile = 'r.csv'"))
        .extracting(Receiver::name)
        .containsExactly("R1", "R2", "R3", "B1", "B2");
  }

  @Test
  void anAccentIsTheSameHoweverItWasTyped() {
    assertThat(read("name = 'Mu\u0308hle'\nposition = [1, 1, 1]").getFirst().name())
        .isEqualTo("M\u00fchle");
  }

  @Test
  void namesTheLineOfABadRow() throws IOException {
    Files.writeString(directory.resolve("r.csv"), "name,x,y,z\nA,1,2,3\nB,1,2,999\n");
    assertRefused(BARE + "file = 'r.csv'", directory, "r.csv", "line 3", "outside");
    Files.writeString(directory.resolve("r.csv"), "name,x,y\nA,1,2\n");
    assertRefused(BARE + "file = 'r.csv'", directory, "r.csv", "no column z");
    Files.writeString(directory.resolve("r.csv"), "name,x (km),y (km),z (km)\nA,0.1,0.1,0.1\n");
    assertRefused(BARE + "file = 'r.csv'", directory, "column x is in km");
  }

  @Test
  void onADippingSeabedPressureIsInTheWaterAndTheDefaultIsInTheRock() {
    for (int x = 10; x < 400; x += 10) {
      String place = "[" + x + ", 100, " + (100 + 3 * x / 10) + "]";
      Problem problem =
          parse(
                  edit(
                      SEABED,
                      "top = 100",
                      "top = { point = [0, 0, 100], normal = [-0.3, 0, 1] }",
                      "[50, 100, 40]",
                      place,
                      "[300, 100, 50]",
                      place + "\nrecord = 'pressure'",
                      "[300, 100, 200]",
                      place))
              .problem();
      assertThat(problem.model().at(problem.sources().getFirst().position()).isFluid()).isTrue();
      assertThat(problem.model().at(problem.receivers().getFirst().position()).isFluid()).isTrue();
      assertThat(problem.model().at(problem.receivers().getLast().position()).isFluid()).isFalse();
      assertThat(problem.receivers().getLast().recording()).isEqualTo(Recording.VELOCITY);
    }
  }

  private List<Receiver> read(String keys) {
    return parse(BARE + keys, directory).problem().receivers();
  }
}
