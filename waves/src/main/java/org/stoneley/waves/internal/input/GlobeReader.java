package org.stoneley.waves.internal.input;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.stoneley.earth.internal.globe.ReferenceEllipsoid;
import org.stoneley.earth.internal.planet.Planet;
import org.stoneley.earth.internal.planet.Planets;
import org.stoneley.earth.internal.planet.Scaling;
import org.stoneley.earth.internal.planet.Topography;
import org.stoneley.earth.internal.radial.RadialFiles;
import org.stoneley.formats.internal.elevation.Heights;

/** Reads the {@code [domain]} and {@code [model]} of a globe. */
final class GlobeReader {
  private GlobeReader() {}

  static boolean isGlobe(TomlTable root) {
    return root.isTable("domain")
        && root.table("domain").has("shape")
        && root.table("domain").choice("shape", "box", "globe").equals("globe");
  }

  static Planet read(TomlTable root) {
    TomlTable domain = root.table("domain");
    TomlTable model = root.table("model");
    domain.refuse(
        List.of("x", "y", "z", "top"),
        "a globe is the whole Earth, and has no sides. Remove this key.");
    model.refuse(
        List.of("layers", "grid", "mesh"),
        "this is for a box. A globe takes earth = \"prem\", or a model's file.");
    domain.allow("shape", "ellipticity", "topography");
    model.allow(
        "earth",
        "attenuation",
        "gravity",
        "anisotropy",
        "crust",
        "reference",
        "vs_to_vp",
        "density_to_vs",
        "reference_frequency");
    Planet.Options options =
        new Planet.Options(
            model.byDefault("attenuation", true).flag("attenuation"),
            model
                .byDefault("gravity", "cowling")
                .choice("gravity", "cowling", "none")
                .equals("cowling"),
            domain.byDefault("ellipticity", false).flag("ellipticity")
                ? ReferenceEllipsoid.WGS84
                : ReferenceEllipsoid.SPHERE,
            domain.has("topography") ? topography(domain.fileTable("topography")) : null);
    Planets planets =
        new Planets(
            options,
            model.has("anisotropy") ? Optional.of(model.flag("anisotropy")) : Optional.empty(),
            warning -> model.warn("earth", warning));
    String earth = name(model, "earth");
    String reference = model.has("reference") ? name(model, "reference") : null;
    boolean table = Planets.isRadial(earth) && !RadialFiles.isStandard(earth);
    model.byDefault(
        "reference_frequency",
        table ? model.at("earth", () -> RadialFiles.frequency(Path.of(earth))) : 1);
    if (Planets.isRadial(earth) && !model.has("crust")) {
      model.refuse(
          List.of("reference", "vs_to_vp", "density_to_vs"),
          "this completes a 3D model, and earth is a radial one. Remove this key.");
      return model.at("earth", () -> planets.radial(earth));
    }
    if (reference != null && !Planets.isRadial(reference)) {
      throw model.error(
          "reference", "give a radial model: ak135, iasp91, prem, a table or a Mineos card.");
    }
    Path crust = model.has("crust") ? model.path("crust") : null;
    Scaling scaling =
        new Scaling(
            model.byDefault("vs_to_vp", Scaling.USUAL.shearToP()).between("vs_to_vp", 0.1, 10),
            model
                .byDefault("density_to_vs", Scaling.USUAL.densityToShear())
                .between("density_to_vs", -2, 2));
    return model.at("earth", () -> planets.lateral(earth, crust, reference, scaling));
  }

  /** A standard model's name, or the path of a model's file. */
  private static String name(TomlTable model, String key) {
    if (RadialFiles.isStandard(model.text(key))) {
      return model.text(key);
    }
    Path path = model.path(key);
    if (Files.isDirectory(path) && !Files.isRegularFile(path.resolve("report.json"))) {
      throw model.error(
          key,
          path
              + " holds no finished inversion. Finish it with invert `resume`, or name a model's file.");
    }
    Path file = Files.isDirectory(path) ? path.resolve("model.geotess") : path;
    if (!Files.isRegularFile(file)) {
      throw model.error(
          key,
          "there is no file "
              + file
              + ". Give ak135, iasp91, prem, or a path relative to the case file.");
    }
    return file.toAbsolutePath().toString();
  }

  private static Topography topography(TomlTable table) {
    Heights grid = table.allow("file", "values").file("file", Heights::read);
    // Bare columns are longitude and latitude, as GMT and GDAL write them.
    Heights turned = grid.axes() == Heights.Axes.UNKNOWN ? grid.transposed() : grid;
    double toHeight = -ReliefReader.toDepth(table, grid.sense());
    return table.at("file", () -> new Topography(turned, toHeight));
  }
}
