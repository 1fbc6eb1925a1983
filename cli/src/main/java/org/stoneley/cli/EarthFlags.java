package org.stoneley.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.stoneley.files.Conversion;
import picocli.CommandLine.Option;

/** The flags of {@code convert} for models of the whole Earth, and for bulletins. */
final class EarthFlags {
  @Option(
      names = "--region",
      paramLabel = "S,N,W,E",
      split = ",",
      hideParamSyntax = true,
      description = "The part of a model that a .nc file gets. Default: the globe.")
  double @Nullable [] region;

  @Option(
      names = "--step",
      paramLabel = "DEG",
      description = "The spacing of a .nc file, or the longest edges of a .geotess file.")
  @Nullable Double step;

  @Option(
      names = "--depths",
      paramLabel = "KM,...",
      split = ",",
      hideParamSyntax = true,
      description = "The depths of a .nc file. Default: all through the crust and the mantle.")
  double @Nullable [] depths;

  @Option(
      names = "--crust",
      paramLabel = "DIR",
      description = "Lays CRUST1.0, from this folder, on a model.")
  @Nullable Path crust;

  @Option(names = "--spherical", description = "Lays a model on a sphere, not WGS84.")
  boolean spherical;

  @Option(
      names = "--stations",
      paramLabel = "FILE",
      description = "Coordinates for a bulletin's stations.")
  @Nullable Path stations;

  Conversion applyTo(Conversion plain) {
    Conversion conversion = plain.spherical(spherical);
    conversion = region == null ? conversion : conversion.region(region);
    conversion = step == null ? conversion : conversion.step(step);
    conversion = depths == null ? conversion : conversion.depths(depths);
    conversion = crust == null ? conversion : conversion.crust(crust);
    return stations == null ? conversion : conversion.stations(stations);
  }
}
