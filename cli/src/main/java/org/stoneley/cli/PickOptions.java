package org.stoneley.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.stoneley.tomography.Model;
import org.stoneley.tomography.Picks;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/**
 * The arguments that name the picks and the Earth model of {@code traveltime}, {@code locate},
 * {@code relocate} and {@code invert}.
 */
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class PickOptions {
  @Parameters(
      paramLabel = "PICKS",
      description =
          "A picks table, QuakeML, ISF, CSS3.0 tables, or the picks of hypoDD or NonLinLoc.")
  Path picks;

  @Option(
      names = "--model",
      required = true,
      paramLabel = "M",
      description =
          "ak135, iasp91, prem, a .tvel, .nd, Mineos, GeoTess or NetCDF file, the layers of NonLinLoc, hypoDD or VELEST, or the directory of an inversion.")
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

  @Option(
      names = "--corrections",
      paramLabel = "FILE",
      description = "Station corrections: a table, or those of NonLinLoc or VELEST.")
  @Nullable Path corrections;

  Picks picks() {
    return stations == null ? Picks.in(picks) : Picks.in(picks).withStations(stations);
  }

  Model model() {
    Model read = spherical ? Model.readSpherical(model) : Model.read(model);
    read = crust == null ? read : read.underCrust1(crust);
    return corrections == null ? read : read.withCorrections(corrections);
  }
}
