package org.stoneley.tomography;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.Random;
import java.util.stream.Stream;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.globe.ReferenceEllipsoid;
import org.stoneley.parallel.task.Tasks;
import org.stoneley.tomography.internal.picks.Position;

/**
 * Has Sandia's GeoTess open the models that Stoneley writes, and their Bender trace through them.
 */
final class BesideSandia {
  private record Pair(Place source, Place station) {
    String line() {
      return "%s %s %s %s %s"
          .formatted(
              source.latitude(),
              source.longitude(),
              source.depthKm(),
              station.latitude(),
              station.longitude());
    }
  }

  private BesideSandia() {}

  static void run(Path scratch, Tasks tasks) throws IOException, InterruptedException {
    Model ak135 = Model.read("ak135");
    Random random = new Random(1);
    List<Pair> global =
        Stream.generate(() -> pair(Synthetic.anywhere(random), 600, random)).limit(600).toList();
    compare("ak135", ak135, global, scratch);
    Model hmsl = Model.read(Validate.DATA.resolve("emc-netcdf/HMSL-P06_dvp.nc").toString());
    compare("HMSL-P06", hmsl, global.subList(0, 100), scratch);
    Model crust = ak135.underCrust1(Validate.DATA.resolve("crust1"));
    // Over a sea floor with no sediment, the two put different layers under a station.
    List<String> tops = Files.readAllLines(Validate.DATA.resolve("crust1/crust1.bnds"));
    compare(
        "CRUST1.0",
        crust,
        global.stream().filter(pair -> isOnLand(pair.station(), tops)).limit(30).toList(),
        scratch);
    Model volcano =
        Inversion.of(Picks.in(Validate.ROOT.resolve("examples/volcano-picks.csv")), ak135)
            .iterations(1)
            .damping(0.1)
            .smoothing(0.4)
            .run(scratch.resolve("inversion"), tasks);
    Vec3 summit = ReferenceEllipsoid.WGS84.direction(38, 15);
    List<Pair> local =
        Stream.generate(
                () -> pair(Synthetic.away(summit, random.nextDouble(0.3), random), 18, random))
            .limit(100)
            .toList();
    compare("volcano", volcano, local, scratch);
  }

  private static boolean isOnLand(Place place, List<String> tops) {
    int cell = 360 * (int) (90 - place.latitude()) + (int) (place.longitude() + 180) % 360;
    return Double.parseDouble(tops.get(cell).strip().split(" +", -1)[1]) > 0;
  }

  private static Pair pair(Vec3 from, double deepest, Random random) {
    Vec3 to = Synthetic.away(from, random.nextDouble(30, 90), random);
    return new Pair(place(from, random.nextDouble(deepest)), place(to, 0));
  }

  private static Place place(Vec3 direction, double depth) {
    Position at =
        Position.of(
            direction.times(ReferenceEllipsoid.WGS84.seaLevel(direction.z())),
            ReferenceEllipsoid.WGS84);
    return new Place(at.latitude(), at.longitude(), depth);
  }

  private static void compare(String name, Model model, List<Pair> pairs, Path scratch)
      throws IOException, InterruptedException {
    Path file = scratch.resolve(name + ".geotess");
    model.writeGeoTess(file);
    List<double[]> theirs =
        ask(file, Files.write(scratch.resolve("rays"), pairs.stream().map(Pair::line).toList()));
    assertThat(theirs).hasSameSizeAs(pairs);
    double speed = 0;
    List<Double> times = new ArrayList<>();
    for (int i = 0; i < pairs.size(); i++) {
      Pair pair = pairs.get(i);
      speed = Math.max(speed, Math.abs(theirs.get(i)[0] / model.vp(pair.source()) - 1));
      // Bender marks a ray that failed with a negative time.
      if (theirs.get(i)[1] > 0) {
        times.add(
            theirs.get(i)[1]
                - model.trace("P", pair.source(), pair.station()).orElseThrow().seconds());
      }
    }
    double rms = Math.sqrt(times.stream().mapToDouble(t -> t * t).average().orElseThrow());
    double seconds =
        theirs.stream().skip(pairs.size() / 2).mapToDouble(row -> row[2]).average().orElseThrow();
    System.out.printf(
        "%s: speeds within %.1e; Bender traced %d of %d rays, %.4f s rms apart, at %.0f a second%n",
        name, speed, times.size(), pairs.size(), rms, 1 / seconds);
    assertThat(speed).isLessThan(1e-3);
    assertThat(rms).isLessThan(0.05);
  }

  private static List<double[]> ask(Path model, Path rays)
      throws IOException, InterruptedException {
    Process peer =
        new ProcessBuilder(
                Path.of(System.getProperty("java.home"), "bin", "java").toString(),
                "-cp",
                Objects.requireNonNull(
                    System.getenv("SALSA3D_CLASSPATH"),
                    "Set SALSA3D_CLASSPATH to the classes of Sandia's Salsa3DSoftware."),
                Validate.ROOT.resolve("tomography/src/test/peer/AskSandia.java").toString(),
                model.toString(),
                rays.toString())
            .redirectError(ProcessBuilder.Redirect.INHERIT)
            .start();
    List<String> lines = peer.inputReader().lines().toList();
    assertThat(peer.waitFor()).as("the peer's exit status").isZero();
    return lines.stream()
        .map(line -> Arrays.stream(line.split(" ", -1)).mapToDouble(Double::parseDouble).toArray())
        .toList();
  }
}
