package org.stoneley.files.internal;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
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

/** Converts a model of the whole Earth, or a bulletin. */
final class EarthConversion {
  private final ConversionOptions options;

  EarthConversion(ConversionOptions options) {
    this.options = options;
  }

  /** Whether the conversion is one of these. If it is not, none of their settings may be given. */
  boolean takes(Path in, String extension) {
    boolean grid = extension.equals("nc");
    boolean model = grid || extension.equals("geotess");
    boolean picks = extension.equals("csv") && PickFiles.holdsPicks(in);
    if ((!grid && (options.region != null || options.depths != null))
        || (!model && (options.step != null || options.crust != null || options.spherical))
        || (!picks && options.stations != null)) {
      throw new BadInputException(
          "`region` and `depths` go with a .nc file, `step`, `crust` and `spherical` with .nc or .geotess, and `stations` with picks. Leave out the others.");
    }
    return model || picks;
  }

  void run(Path in, Path out) {
    Listener report = options.listener;
    String extension = Targets.extension(out);
    if (extension.equals("csv")) {
      PickFiles.read(in, options.stations, RequiredColumns.NOTHING, report::warning)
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
    StoredModel read =
        StoredModel.read(
            in.toString(),
            options.spherical ? ReferenceEllipsoid.SPHERE : ReferenceEllipsoid.WGS84,
            report::warning);
    TessellatedModel model =
        (options.crust == null ? read : read.under(options.crust, report::warning))
            .predictor()
            .medium()
            .model();
    if (extension.equals("nc")) {
      if (options.depths != null
          && !Arrays.stream(options.depths)
              .allMatch(depth -> depth >= -10 && depth <= model.ellipsoid().radius())) {
        throw new BadInputException(
            "`depths` must be from -10 to " + Math.round(model.ellipsoid().radius()) + " km.");
      }
      NetCdfExport.write(
          model,
          region(),
          options.depths == null
              ? NetCdfExport.depths(model)
              : Arrays.stream(options.depths).sorted().distinct().toArray(),
          out);
    } else if (options.step != null && !(options.step >= 0.5)) {
      throw new BadInputException("The `step` of a .geotess file must be 0.5 degrees or more.");
    } else {
      GeoTessExport.write(
          options.step == null
              ? model
              : model.on(Tessellation.of(CellRefinement.uniform(options.step))),
          out);
    }
  }

  /** By default a grid has about 180 steps along its longer side. */
  private NetCdfExport.Region region() {
    double[] bounds = options.region == null ? new double[] {-90, 90, -180, 180} : options.region;
    if (bounds.length != 4) {
      throw new BadInputException("`region` needs four numbers: south, north, west and east.");
    }
    double span = Math.max(bounds[1] - bounds[0], bounds[3] - bounds[2]);
    return new NetCdfExport.Region(
        bounds[0],
        bounds[1],
        bounds[2],
        bounds[3],
        options.step == null ? span / 180 : options.step);
  }
}
