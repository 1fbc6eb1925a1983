package org.stoneley.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.stoneley.cli.Ran.stoneley;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.formats.Seg2Writer;
import org.stoneley.parallel.Communicator;
import org.stoneley.parallel.Mpi;
import org.stoneley.signal.DataSet;
import org.stoneley.signal.Destination;

/** The commands convert, sort, fk and info on public data sets. */
class DataSetCommandsTest {
  @TempDir Path dir;

  @Test
  void readsTheSyntheticJavaSeisSetWhole() throws IOException {
    Path synth = data("javaseis/synth.js");
    Path picture = dir.resolve("frame.png");
    assertThat(stoneley("info", synth, "--plot", picture, "--frame", 18).done().out())
        .containsPattern("traces +720\n")
        .containsPattern("values .*1.09432")
        .contains(
            "COMPRESSED_INT16",
            "INLINE, 3 long, numbered 1000 to 1002",
            "crosslines 1 to 4220, 82.5 ft apart");
    assertThat(ImageIO.read(picture.toFile()).getWidth()).isGreaterThan(500);

    stoneley("convert", synth, dir.resolve("copy.js"), "--ranks", 4).done();
    ByteBuffer joined = ByteBuffer.allocate(740_160);
    for (int extent = 0; extent < 6; extent++) {
      joined.put(Files.readAllBytes(synth.resolve("TraceFile" + extent)));
    }
    assertThat(dir.resolve("copy.js/TraceFile0")).hasBinaryContent(joined.array());
    assertThat(stoneley("convert", synth, dir.resolve("a.segy")).done().err())
        .contains("no place", "FILTERID");
  }

  @Test
  void f3ComesBackFromACrosslineSortIntact() throws IOException {
    Path f3 = data("segy-segyio/f3.sgy");
    Path sorted = dir.resolve("sorted.js");
    Path back = dir.resolve("back.sgy");
    stoneley("convert", f3, dir.resolve("f3.js"), "--ranks", 2).done();
    stoneley(
            "sort",
            dir.resolve("f3.js"),
            sorted,
            "--by",
            "crossline",
            "--ranks",
            3,
            "--memory",
            "20K")
        .done();
    assertThat(stoneley("info", sorted).done().out())
        .containsPattern("frame axis +CROSSLINE, 18 long, numbered 875 to 892, 25");
    stoneley("convert", sorted, back).done();

    // The original has 23 inlines of 18 traces, each with 75 samples of int16.
    ByteBuffer before = ByteBuffer.wrap(Files.readAllBytes(f3));
    ByteBuffer after = ByteBuffer.wrap(Files.readAllBytes(back));
    assertThat(after.limit()).isEqualTo(3600 + 414 * 540);
    assertThat(after.slice(0, 3600)).isEqualTo(before.putShort(3224, (short) 5).slice(0, 3600));
    for (int trace = 0; trace < 414; trace++) {
      int from = 3600 + (trace % 23 * 18 + trace / 23) * 390;
      int to = 3600 + trace * 540;
      assertThat(after.slice(to, 240)).isEqualTo(before.slice(from, 240));
      for (int i = 0; i < 75; i++) {
        assertThat(after.getFloat(to + 240 + 4 * i)).isEqualTo(before.getShort(from + 240 + 2 * i));
      }
    }
  }

  @Test
  @Tag("long")
  void sortsAndFiltersUnderMpiAsOnOneRank() throws Exception {
    Path f3 = data("segy-segyio/f3.sgy");
    stoneley("sort", f3, dir.resolve("a.sgy"), "--by", "-xline,inline").done();
    stoneley("fk", dir.resolve("a.sgy"), dir.resolve("b.sgy"), "--min-velocity", 3000).done();
    Mpi.Launch sort =
        Mpi.OPEN_MPI.run(
            2,
            Main.class,
            "sort",
            f3,
            dir.resolve("c.js"),
            "--by",
            "-xline,inline",
            "--memory",
            "20K");
    Mpi.Launch filter =
        Mpi.MPICH.run(
            2, Main.class, "fk", dir.resolve("c.js"), dir.resolve("d.sgy"), "--min-velocity", 3000);
    assertThat(filter.status()).as(sort.output() + filter.output()).isZero();
    assertThat(dir.resolve("d.sgy")).hasSameBinaryContentAs(dir.resolve("b.sgy"));

    Files.delete(dir.resolve("c.js/TraceFile0"));
    Mpi.Launch broken =
        Mpi.OPEN_MPI.run(2, Main.class, "convert", dir.resolve("c.js"), dir.resolve("e.sgy"));
    assertThat(broken.status()).isEqualTo(2);
    assertThat(broken.output()).contains("TraceFile0 is missing").doesNotContain("\tat ");
  }

  @Test
  void reachesJavaSeisFromOtherFormatsAndRefusesBadFlags() throws IOException {
    Path table = Files.writeString(dir.resolve("a.csv"), "time,A.p,B.p\n0,3.0,1.0\n0.01,0.5,4.0\n");
    Path set = dir.resolve("a.js");
    Path out = dir.resolve("b.js");
    stoneley("convert", table, set).done();
    stoneley("convert", set, dir.resolve("b.csv")).done();
    assertThat(Files.readAllLines(dir.resolve("b.csv")).getLast()).isEqualTo("0.01,0.5,4.0");
    stoneley("convert", table, set).refused("--force");
    stoneley("sort", set, out, "--by", "cdp", "--memory", 512).refused("unit");
    stoneley("sort", set, out, "--by", "cdp", "--ranks", 0).refused("--ranks");
    stoneley("sort", set, dir.resolve("b.csv"), "--by", "cdp").refused(".js");
    stoneley("convert", set, dir.resolve("b.segy"), "--encoding", "int16").refused("compressed");
    stoneley("fk", set, out, "--min-velocity", 900, "--max-velocity", 300).refused("900");
    stoneley("info", set, "--plot", dir.resolve("a.png"), "--frame", 2).refused("from 1 to 1");
    assertThat(dir.toFile().list()).containsExactlyInAnyOrder("a.csv", "a.js", "b.csv");
  }

  @Test
  void seg2IsDescribedComparedDrawnJoinedAndStacked() throws IOException {
    Path first = Seg2Writer.shot(dir.resolve("1.dat"), 1, -5, 14, 1);
    Path second = Seg2Writer.shot(dir.resolve("2.dat"), 2, -5, 14, 3);
    assertThat(stoneley("info", first, "--plot", dir.resolve("a.png")).done().out())
        .contains("SEG-2", "-0.01 s", "x 0 to 26");
    stoneley("convert", first, dir.resolve("a.su")).done();
    stoneley("compare", dir.resolve("a.su"), first, "--no-plot", "--limit", 0).done();
    stoneley("convert", first, second, dir.resolve("a.csv"), "--stack").done();
    assertThat(Files.readAllLines(dir.resolve("a.csv")).get(1)).startsWith("-0.01,2.0,4.0,");
    stoneley("convert", first, dir.resolve("a.su"), dir.resolve("a.su"), "--force")
        .refused("input");
    stoneley("convert", first, second, dir.resolve("a.f32")).refused("only as traces");
    stoneley("convert", dir.resolve("a.su"), dir.resolve("a.sg2")).refused("does not write");
  }

  @Test
  void joinedShotsThatShareTheirReceiversAreToldApart() throws IOException {
    Path table = Files.writeString(dir.resolve("a.csv"), "time,A.p\n0,3.0\n0.01,0.5\n");
    Path shot = dir.resolve("a.segy");
    Path both = dir.resolve("both.segy");
    stoneley("convert", table, shot).done();
    assertThat(stoneley("convert", shot, shot, both).done().err()).contains("is now 2");
    assertThat(stoneley("compare", both, both, "--no-plot").done().out()).contains("1-A", "2-A");
  }

  @Test
  void warnsOfRoundedSamplesAndOfKilometresASecond() throws IOException {
    Path table = Files.writeString(dir.resolve("a.csv"), "time,A.p,B.p\n0,3.0,1.0\n0.01,0.5,4.0\n");
    Path segy = dir.resolve("a.segy");
    stoneley("convert", table, segy).done();
    Path whole = dir.resolve("int32.segy");
    Files.write(whole, ByteBuffer.wrap(Files.readAllBytes(segy)).putShort(3224, (short) 2).array());
    assertThat(stoneley("convert", whole, dir.resolve("a.js")).done().err())
        .contains("int32", "rounded to float32");
    Ran slow = stoneley("fk", segy, dir.resolve("b.js"), "--spacing", 10, "--min-velocity", 2.5);
    assertThat(slow.done().err()).contains("km/s").doesNotContain("rounded");
  }

  @Test
  void fkWarnsOfGeometryThatItHadToAssume() throws IOException {
    Path table = Files.writeString(dir.resolve("a.csv"), "time,A.p,B.p\n0,3.0,1.0\n0.01,0.5,4.0\n");
    Path segy = dir.resolve("a.segy");
    stoneley("convert", table, segy).done();
    assertThat(stoneley("fk", segy, dir.resolve("a.js"), "--spacing", "10,20").done().err())
        .contains("DY was not used")
        .doesNotContain("along TRACE");

    // The first trace takes the second's channel.
    Files.write(segy, ByteBuffer.wrap(Files.readAllBytes(segy)).putInt(3600 + 12, 2).array());
    assertThat(stoneley("fk", segy, dir.resolve("b.js"), "--spacing", 10).done().err())
        .contains("along TRACE");
  }

  @Test
  void aScaledDelayKeepsItsTimeInSeismicUnix() throws IOException {
    Path table = Files.writeString(dir.resolve("a.csv"), "time,A.p\n0,3.0\n0.01,0.5\n");
    Path segy = dir.resolve("a.segy");
    Path su = dir.resolve("a.su");
    stoneley("convert", table, segy).done();
    ByteBuffer bytes = ByteBuffer.wrap(Files.readAllBytes(segy)).putShort(3600 + 214, (short) -10);
    Files.write(segy, bytes.putShort(3600 + 108, (short) 10_000).array());
    stoneley("convert", segy, dir.resolve("a.js")).done();
    stoneley("convert", dir.resolve("a.js"), su).done();
    stoneley("convert", su, dir.resolve("b.csv")).done();
    assertThat(Files.readAllLines(dir.resolve("b.csv")).getLast()).isEqualTo("1.01,0.5");

    Files.write(segy, bytes.putShort(3600 + 108, (short) 15).array());
    stoneley("sort", segy, dir.resolve("b.su"), "--by", "cdp").refused("starts at 1.5 ms");
  }

  @Test
  void warnsOfHeadersThatSegyRounds() throws IOException {
    Path table = Files.writeString(dir.resolve("a.csv"), "time,A.p\n0,3.0\n0.01,0.5\n");
    Path set = dir.resolve("a.js");
    stoneley("convert", table, set).done();
    assertThat(stoneley("convert", set, dir.resolve("a.segy")).done().err())
        .doesNotContain("warning");

    // Other programs keep OFFSET as a float.
    Path properties = set.resolve("FileProperties.xml");
    Files.writeString(
        properties, Files.readString(properties).replaceFirst("(?s)(OFFSET.*?)INTEGER", "$1FLOAT"));
    try (DataSet data = DataSet.open(Communicator.alone(), set)) {
      data.processFrames(
          Destination.of(dir.resolve("b.js")), frame -> frame.setHeader(0, "OFFSET", 12.5));
    }
    assertThat(stoneley("convert", dir.resolve("b.js"), dir.resolve("b.segy")).done().err())
        .contains("so OFFSET lost digits");
  }

  private static Path data(String name) {
    Path path =
        Path.of(System.getProperty("stoneley.root")).resolveSibling("shared/data").resolve(name);
    Mpi.need(Files.exists(path), "../shared/data/" + name + " is absent");
    return path;
  }
}
