package org.stoneley.tomography.internal.invert;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import org.stoneley.earth.internal.globe.ReferenceEllipsoid;
import org.stoneley.earth.internal.model.TessellatedModel;
import org.stoneley.earth.internal.modelfile.Crust1;
import org.stoneley.earth.internal.modelfile.ModelFiles;
import org.stoneley.earth.internal.radial.RadialFiles;
import org.stoneley.formats.BadInputException;
import org.stoneley.tomography.internal.predict.Predictor;
import org.stoneley.tomography.internal.predict.StationTerms;
import org.stoneley.tomography.internal.ray.RayMedium;

/**
 * An Earth model for ray tracing, read by a standard name, from a file or from an inversion's
 * directory. An inverted one also has station terms and a covariance.
 */
public record StoredModel(Predictor predictor, @Nullable Folder folder) {
  /** Reads a model by its name, its file or its inversion's directory. */
  public static StoredModel read(
      String name, ReferenceEllipsoid ellipsoid, Consumer<String> warnings) {
    Folder folder = new Folder(Path.of(name));
    boolean inverted = !RadialFiles.isStandard(name) && Files.isDirectory(folder.path());
    if (inverted && folder.isInterrupted()) {
      throw new BadInputException(
          name + " holds an inversion that did not finish. Run it again with `resume`.");
    }
    TessellatedModel model =
        ModelFiles.read(
            inverted ? folder.file(Folder.MODEL).toString() : name, ellipsoid, warnings);
    if (model.ellipsoid().flattened() && !ellipsoid.flattened()) {
      warnings.accept(name + " was inverted on WGS84 and stays there: `spherical` does not apply.");
    }
    if (inverted && Files.exists(folder.file(Folder.TABLE))) {
      // GeoTess does not keep a model exactly radial, and rays in one that is are far quicker.
      model = ModelFiles.read(folder.file(Folder.TABLE).toString(), model.ellipsoid(), warnings);
    }
    Path stations = folder.file(Folder.STATIONS);
    StationTerms terms =
        inverted && Files.exists(stations) ? StationTerms.read(stations) : StationTerms.NONE;
    return new StoredModel(new Predictor(new RayMedium(model), terms), inverted ? folder : null);
  }

  /** This model with CRUST1.0, from a folder, laid on top. */
  public StoredModel under(Path crust, Consumer<String> warnings) {
    if (folder != null && Files.exists(folder.file(Folder.COVARIANCE))) {
      warnings.accept(
          folder.path()
              + "'s covariance does not hold under `crust`, so times get no uncertainty.");
    }
    return new StoredModel(
        new Predictor(
            new RayMedium(Crust1.over(predictor.medium().model(), crust)), predictor.terms()),
        null);
  }

  /** This model with other station terms. */
  public StoredModel with(StationTerms terms) {
    return new StoredModel(new Predictor(predictor.medium(), terms), folder);
  }

  public Optional<Covariance> covariance() {
    return folder == null || !Files.exists(folder.file(Folder.COVARIANCE))
        ? Optional.empty()
        : Optional.of(new Covariance(folder.unknowns(), folder.file(Folder.COVARIANCE)));
  }
}
