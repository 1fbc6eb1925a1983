package org.stoneley.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Listener;
import org.stoneley.earth.internal.globe.ReferenceEllipsoid;
import org.stoneley.tomography.internal.invert.Folder;
import org.stoneley.tomography.internal.invert.StoredModel;
import org.stoneley.tomography.internal.picks.PickFiles;
import org.stoneley.tomography.internal.picks.PickTable;
import org.stoneley.tomography.internal.picks.RequiredColumns;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The picks and the model that a command works on. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class PickOptions {
  @Parameters(
      paramLabel = "PICKS",
      description = "A picks table, an ISF bulletin or CSS3.0 tables.")
  Path picks;

  @Option(
      names = "--model",
      required = true,
      paramLabel = "M",
      description =
          "ak135, iasp91, prem, a .tvel, .nd, Mineos, GeoTess or NetCDF file, or the directory of an inversion.")
  String model;

  @Option(
      names = "--stations",
      paramLabel = "FILE",
      description = "Coordinates for the stations that have none.")
  @Nullable Path stations;

  @Option(
      names = "--crust",
      paramLabel = "DIR",
      description = "Lays CRUST1.0, from this folder, on the model.")
  @Nullable Path crust;

  @Option(names = "--spherical", description = "Takes the Earth for a sphere, not WGS84.")
  boolean spherical;

  PickTable table(RequiredColumns required, Listener listener) {
    return PickFiles.read(picks, stations, required, listener::warning);
  }

  StoredModel model(Listener listener) {
    return StoredModel.read(
        model,
        spherical ? ReferenceEllipsoid.SPHERE : ReferenceEllipsoid.WGS84,
        crust,
        listener::warning);
  }

  /** The files and folders that are read. */
  List<Path> inputs() {
    return Stream.concat(
            Stream.of(picks, stations, Path.of(model)),
            new Folder(Path.of(model)).contents().stream())
        .filter(Objects::nonNull)
        .toList();
  }
}
