package org.stoneley.earth.internal.modelfile;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Locale;
import java.util.function.Consumer;
import org.stoneley.earth.internal.globe.ReferenceEllipsoid;
import org.stoneley.earth.internal.model.TessellatedModel;
import org.stoneley.earth.internal.model.Zones;
import org.stoneley.earth.internal.radial.LayerLists;
import org.stoneley.earth.internal.radial.MineosCard;
import org.stoneley.earth.internal.radial.RadialFiles;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.geotess.GeoTessReader;
import org.stoneley.formats.internal.hdf5.Hdf5Input;
import org.stoneley.formats.internal.io.KnownFormat;
import org.stoneley.formats.internal.io.TextLine;
import org.stoneley.formats.internal.netcdf.NetCdf;

/** Reads and writes a model in whichever format its name or content shows. */
public final class ModelFiles {
  private ModelFiles() {}

  /** Whether a file is, by its name or its first bytes, one that holds a whole-Earth model. */
  public static boolean isModel(Path file) {
    return RadialFiles.isStandard(file.toString())
        || name(file).matches(".*\\.(tvel|nd|card|geotess|nc|nc4)")
        || (Files.isRegularFile(file)
            && (GeoTessReader.isModel(file)
                || NetCdf.isClassic(file)
                || MineosCard.starts(file)
                || LayerLists.isIn(TextLine.head(file))));
  }

  /**
   * Reads a standard model by name, or a file, and lays it on a figure. An inverted model keeps its
   * own, since it fits its picks on no other.
   */
  public static TessellatedModel read(
      String name, ReferenceEllipsoid ellipsoid, Consumer<String> warnings) {
    if (RadialFiles.isStandard(name)) {
      return TessellatedModel.of(RadialFiles.standard(name), ellipsoid);
    }
    Path file = Path.of(name);
    if (!Files.isRegularFile(file)) {
      throw new BadInputException(
          "The model '%s' is no file. Give ak135, iasp91, prem, a model's file, or the directory of a finished inversion."
              .formatted(name));
    }
    return KnownFormat.reading(
        file,
        "an Earth model",
        () -> read(file, ellipsoid, warnings),
        KnownFormat.NETCDF,
        KnownFormat.NETCDF_4,
        KnownFormat.GEOTESS);
  }

  private static TessellatedModel read(
      Path file, ReferenceEllipsoid ellipsoid, Consumer<String> warnings) {
    if (isGeoTess(file)) {
      TessellatedModel model = GeoTessModels.read(file);
      return model.description().startsWith(TessellatedModel.INVERTED)
          ? model
          : model.withFigure(ellipsoid);
    }
    if (isNetCdf(file)) {
      return EmcModel.read(file, ellipsoid, warnings);
    }
    TessellatedModel model = TessellatedModel.of(RadialFiles.read(file), ellipsoid);
    if (model.ellipsoid().isEarth() && Zones.of(model).mantle() == 0) {
      warnings.accept(
          file
              + " reaches the Earth's centre and has no core, so deep rays cross its own speeds, and no phase of the core has a ray. To have ak135 below it, end the table at the depth to which it holds.");
    }
    return model;
  }

  /** Whether a file that exists is to be read as a table of depths. */
  public static boolean isRadial(Path file) {
    return !isGeoTess(file) && !isNetCdf(file);
  }

  private static boolean isGeoTess(Path file) {
    return GeoTessReader.isModel(file)
        || GeoTessReader.isGrid(file)
        || name(file).endsWith(".geotess");
  }

  private static boolean isNetCdf(Path file) {
    return NetCdf.isClassic(file) || Hdf5Input.isHdf5(file) || name(file).matches(".*\\.nc4?");
  }

  private static String name(Path file) {
    return String.valueOf(file.getFileName()).toLowerCase(Locale.ROOT);
  }
}
