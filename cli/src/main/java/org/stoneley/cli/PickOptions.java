package org.stoneley.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.stoneley.tomography.Model;
import org.stoneley.tomography.Picks;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * The arguments that name the picks and the Earth model of {@code traveltime}, {@code locate} and
 * {@code invert}.
 */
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

  Picks picks() {
    return stations == null ? Picks.in(picks) : Picks.in(picks).withStations(stations);
  }

  Model model() {
    Model read = spherical ? Model.readSpherical(model) : Model.read(model);
    return crust == null ? read : read.underCrust1(crust);
  }
}
