package org.stoneley.cli;

import java.nio.file.Path;
import org.jspecify.annotations.Nullable;
import org.stoneley.formats.BadInputException;
import org.stoneley.tomography.Inversion;
import picocli.CommandLine.Option;

/** The flags of {@code invert} that serve a local network. */
final class LocalGridFlags {
  @Option(
      names = "--radial",
      description = "Solves for the best 1D model, with station corrections and hypocentres.")
  boolean radial;

  @Option(
      names = "--region",
      paramLabel = "S,N,W,E",
      split = ",",
      hideParamSyntax = true,
      description = "Makes the grid even within these degrees, and coarse outside.")
  double @Nullable [] region;

  @Option(names = "--spacing-km", paramLabel = "KM", description = "The same as --spacing, in km.")
  @Nullable Double spacingKm;

  @Option(
      names = "--depths",
      paramLabel = "KM,...",
      split = ",",
      hideParamSyntax = true,
      description = "The depths of the grid's nodes. Default: they follow from the spacing.")
  double[] depths = {};

  @Option(names = "--vp-vs", description = "Solves for Vp and Vp/Vs, in place of Vp and Vs.")
  boolean vpVs;

  @Option(
      names = "--delays",
      paramLabel = "FILE",
      description = "Correlation delays: hypoDD's dt.cc, or a table. The events then move too.")
  @Nullable Path delays;

  Inversion applyTo(Inversion plain, boolean spacedInDegrees) {
    if (region != null && region.length != 4) {
      throw new BadInputException(
          "--region needs south, north, west and east, as in 37,37.5,-122,-121.3.");
    }
    if (spacingKm != null && spacedInDegrees) {
      throw new BadInputException("Give --spacing or --spacing-km, and not both.");
    }
    Inversion inversion = plain.radial(radial).depths(depths).vpVs(vpVs);
    inversion =
        region == null ? inversion : inversion.region(region[0], region[1], region[2], region[3]);
    inversion = spacingKm == null ? inversion : inversion.spacingKm(spacingKm);
    return delays == null ? inversion : inversion.delays(delays);
  }
}
