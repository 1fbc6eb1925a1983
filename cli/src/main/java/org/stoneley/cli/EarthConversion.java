package org.stoneley.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Listener;
import org.stoneley.base.internal.Targets;
import org.stoneley.earth.internal.globe.CellRefinement;
import org.stoneley.earth.internal.globe.ReferenceEllipsoid;
import org.stoneley.earth.internal.globe.Tessellation;
import org.stoneley.earth.internal.model.TessellatedModel;
import org.stoneley.earth.internal.modelfile.GeoTessExport;
import org.stoneley.earth.internal.modelfile.NetCdfExport;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.geotess.GeoTessModel;
import org.stoneley.formats.internal.geotess.GeoTessReader;
import org.stoneley.tomography.internal.invert.StoredModel;
import org.stoneley.tomography.internal.picks.PickFiles;
import org.stoneley.tomography.internal.picks.RequiredColumns;
import picocli.CommandLine.Option;

/** The part of {@code convert} that takes models of the whole Earth, and bulletins. */
final class EarthConversion {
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

  /** Whether the conversion is one of these. If it is not, none of their flags may be given. */
  boolean takes(Path in, String extension) {
    boolean grid = extension.equals("nc");
    boolean model = grid || extension.equals("geotess");
    boolean picks = extension.equals("csv") && PickFiles.holdsPicks(in);
    if ((!grid && (region != null || depths != null))
        || (!model && (step != null || crust != null || spherical))
        || (!picks && stations != null)) {
      throw new BadInputException(
          "--region and --depths go with a .nc file, --step, --crust and --spherical with .nc or .geotess, and --stations with picks. Leave out the others.");
    }
    return model || picks;
  }

  void run(Path in, Path out, Listener report) {
    String extension = Targets.extension(out);
    if (extension.equals("csv")) {
      PickFiles.read(in, stations, RequiredColumns.NOTHING, report::warning)
          .write(out, List.of(), _ -> List.of());
      return;
    }
    if (extension.equals("nc") && Files.isRegularFile(in) && GeoTessReader.isModel(in)) {
      GeoTessModel stored = GeoTessReader.readModel(in);
      if (stored.isSurface()) {
        NetCdfExport.writeMap(stored, region(), out);
        return;
      }
    }
    TessellatedModel model =
        StoredModel.read(
                in.toString(),
                spherical ? ReferenceEllipsoid.SPHERE : ReferenceEllipsoid.WGS84,
                crust,
                report::warning)
            .predictor()
            .medium()
            .model();
    if (extension.equals("nc")) {
      if (depths != null
          && !Arrays.stream(depths)
              .allMatch(depth -> depth >= -10 && depth <= model.ellipsoid().radius())) {
        throw new BadInputException(
            "--depths must be from -10 to " + Math.round(model.ellipsoid().radius()) + " km.");
      }
      NetCdfExport.write(
          model,
          region(),
          depths == null
              ? NetCdfExport.depths(model)
              : Arrays.stream(depths).sorted().distinct().toArray(),
          out);
    } else if (step != null && !(step >= 0.5)) {
      throw new BadInputException("The --step of a .geotess file must be 0.5 degrees or more.");
    } else {
      GeoTessExport.write(
          step == null ? model : model.on(Tessellation.of(CellRefinement.uniform(step))), out);
    }
  }

  /** By default a grid has about 180 steps along its longer side. */
  private NetCdfExport.Region region() {
    double[] bounds = region == null ? new double[] {-90, 90, -180, 180} : region;
    if (bounds.length != 4) {
      throw new BadInputException("--region needs four numbers: south, north, west and east.");
    }
    double span = Math.max(bounds[1] - bounds[0], bounds[3] - bounds[2]);
    return new NetCdfExport.Region(
        bounds[0], bounds[1], bounds[2], bounds[3], step == null ? span / 180 : step);
  }
}
