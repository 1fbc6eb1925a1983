package org.stoneley.tomography;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import org.stoneley.earth.internal.globe.ReferenceEllipsoid;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.io.TextLine;
import org.stoneley.formats.internal.table.Row;
import org.stoneley.formats.internal.table.Table;
import org.stoneley.tomography.internal.ray.TracedRay;
import org.stoneley.tomography.internal.ray.Tracer;

/** Reads ObsPy's TauP models, beside the speeds and times that {@code taup_models.py} wrote. */
final class ObsPyModels {
  private static final double LIMIT = 0.05;

  private ObsPyModels() {}

  static void run(Path folder) throws IOException {
    List<Path> tables;
    try (Stream<Path> files = Files.list(folder)) {
      tables = files.filter(file -> file.toString().matches(".*\\.(nd|tvel)")).sorted().toList();
    }
    List<String> failures = new ArrayList<>();
    List<String> refusals = new ArrayList<>();
    for (Path table : tables) {
      try {
        compare(table, failures);
      } catch (BadInputException e) {
        refusals.add(e.getMessage());
      }
    }
    System.out.printf(
        "%d of %d models are read. Refused: %s%n",
        tables.size() - refusals.size(), tables.size(), refusals);
    assertThat(tables).isNotEmpty();
    assertThat(failures).isEmpty();
    assertThat(refusals).allMatch(reason -> reason.matches(".*fruit.nd.*vp comes to 118 km/s.*"));
  }

  private static void compare(Path table, List<String> failures) {
    Model model = Model.readSpherical(table.toString());
    ReferenceEllipsoid ellipsoid = model.predictor.medium().ellipsoid();
    Tracer tracer = new Tracer(model.predictor.medium());
    Crust own =
        new Crust(
            TextLine.read(table).stream()
                .map(line -> line.words().stream().limit(3).mapToDouble(TextLine::parse).toArray())
                .filter(row -> row.length == 3 && Double.isFinite(row[0] + row[1] + row[2]))
                .toList(),
            0);
    int times = 0;
    int earlier = 0;
    double latest = 0;
    for (Row row : Table.open(Path.of(table + ".csv"), "phase").rows()) {
      String phase = row.text("phase");
      double depth = row.number("depth_km");
      double theirs = row.number("value");
      String name =
          "%s %s %s %s".formatted(table.getFileName(), phase, depth, row.text("distance_deg"));
      if (phase.startsWith("v")) {
        Place place = new Place(0, 0, depth);
        double speed = phase.equals("vp") ? model.vp(place) : model.vs(place);
        if (!(theirs == 0 ? Double.isNaN(speed) : Math.abs(speed / theirs - 1) < 1e-3)) {
          failures.add(name + ": " + speed + " km/s for " + theirs);
        }
        continue;
      }
      TracedRay ray =
          tracer
              .trace(
                  Synthetic.phase(phase),
                  ellipsoid.point(0, 0, depth),
                  ellipsoid.point(0, row.number("distance_deg"), 0))
              .ray();
      double late = ray == null ? Double.POSITIVE_INFINITY : ray.time() - theirs;
      times++;
      latest = Math.max(latest, late);
      earlier += late < -LIMIT ? 1 : 0;
      if (late > LIMIT
          || (late < -LIMIT && own.along(ray, phase.equals("P") ? 1 : 2) > ray.time() + LIMIT)) {
        failures.add(name + ": " + late + " s late");
      }
    }
    System.out.printf(
        "%s: %d times, %.3f s later at most, %d earlier%n",
        table.getFileName(), times, latest, earlier);
  }
}
