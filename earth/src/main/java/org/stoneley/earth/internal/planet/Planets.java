package org.stoneley.earth.internal.planet;

import static org.stoneley.base.internal.Numbers.show;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.stoneley.earth.internal.MaterialRules;
import org.stoneley.earth.internal.model.Profile;
import org.stoneley.earth.internal.model.TessellatedModel;
import org.stoneley.earth.internal.modelfile.Crust1;
import org.stoneley.earth.internal.modelfile.ModelFiles;
import org.stoneley.earth.internal.radial.RadialFiles;
import org.stoneley.earth.internal.radial.RadialModel;
import org.stoneley.earth.internal.radial.RadialModel.Knot;
import org.stoneley.formats.BadInputException;

/**
 * Reads the {@link Planet} of a global simulation from any Earth model that the tomography takes,
 * radial or 3D.
 */
public final class Planets {

  private final Planet.Options options;
  private final Optional<Boolean> anisotropy;
  private final Consumer<String> warnings;

  /**
   * Prepares to read models.
   *
   * @param anisotropy empty to take it from a model that has it
   */
  public Planets(Planet.Options options, Optional<Boolean> anisotropy, Consumer<String> warnings) {
    this.options = options;
    this.anisotropy = anisotropy;
    this.warnings = warnings;
  }

  /** Whether a model's name is that of a standard model, or of a file of a radial one. */
  public static boolean isRadial(String name) {
    return RadialFiles.isStandard(name)
        || (Files.isRegularFile(Path.of(name)) && ModelFiles.isRadial(Path.of(name)));
  }

  public Planet radial(String name) {
    return checked(new Planet(title(name), shells(name, warnings), null, options));
  }

  /**
   * A 3D model, or any model under CRUST1.0.
   *
   * @param reference the radial model that gives density, Q and anisotropy. By default it is the
   *     standard one that fits best
   */
  public Planet lateral(
      String name, @Nullable Path crust, @Nullable String reference, Scaling scaling) {
    String base = reference == null && isRadial(name) ? name : reference;
    List<List<Shell>> references =
        base != null
            ? List.of(shells(base, warnings))
            : (anisotropy.orElse(false) ? Stream.of("prem") : Stream.of("ak135", "iasp91", "prem"))
                .map(standard -> shells(standard, _ -> {}))
                .toList();
    TessellatedModel model = ModelFiles.read(name, options.ellipsoid(), warnings);
    RadialFiles.requireEarth(name, model.ellipsoid().radius());
    RadialFiles.requireCentre(
        name,
        model.layers().getFirst().profiles().stream()
            .mapToDouble(Profile::bottom)
            .max()
            .orElseThrow());
    Anomalies anomalies =
        new Anomalies(crust == null ? model : Crust1.over(model, crust), references, scaling);
    return checked(new Planet(title(name), anomalies.shells(), anomalies, options));
  }

  private static String title(String name) {
    return String.valueOf(Path.of(name).getFileName());
  }

  private List<Shell> shells(String name, Consumer<String> warn) {
    List<Shell> shells = new ArrayList<>(Shell.of(table(name)));
    double surface = shells.getLast().knots().getLast().radius();
    while (shells.size() > 1
        && shells.getLast().isFluid()
        && shells.getLast().knots().getFirst().vp() < RadialModel.OCEAN_SPEED) {
      shells.removeLast();
      shells.set(shells.size() - 1, shells.getLast().upTo(surface));
      warn.accept(
          "oceans are left out, so the layer under this model's ocean reaches the surface.");
    }
    List<Knot> knots = shells.stream().flatMap(shell -> shell.knots().stream()).toList();
    if (knots.stream().anyMatch(knot -> !(knot.density() > 0.5 && knot.density() < 30))) {
      throw new BadInputException(
          name
              + " lacks a density in some row, or has it in other units. A table gives g/cm3 in its fourth column.");
    }
    if (!anisotropy.orElse(true)) {
      shells.replaceAll(
          shell -> shell.map(knot -> knot.withAnisotropy(RadialModel.RadialAnisotropy.NONE)));
    }
    if (options.attenuation()
        && knots.stream().allMatch(knot -> knot.qp() == 0 && knot.qs() == 0)) {
      warn.accept(
          title(name) + " has no Q, so it takes PREM's. Set attenuation = false for no loss.");
      List<Shell> prem = Shell.of(RadialFiles.standard("prem"));
      shells.replaceAll(shell -> withQ(shell, prem));
    }
    return shells;
  }

  private RadialModel table(String name) {
    if (name.equalsIgnoreCase("prem") && anisotropy.orElse(false)) {
      return RadialFiles.anisotropicPrem();
    }
    return RadialFiles.isStandard(name)
        ? RadialFiles.standard(name)
        : RadialFiles.readWhole(Path.of(name));
  }

  /** Each knot takes the Q of the nearest shell that is as solid or as fluid as its own. */
  private static Shell withQ(Shell shell, List<Shell> from) {
    List<Shell> alike = from.stream().filter(other -> other.isFluid() == shell.isFluid()).toList();
    return shell.map(k -> {
      Knot like = shell.like(alike, k.radius());
      return new Knot(
          k.radius(), k.vp(), k.vs(), k.density(), like.qp(), like.qs(), k.anisotropy());
    });
  }

  private Planet checked(Planet planet) {
    if (anisotropy.orElse(false) && !planet.isAnisotropic()) {
      throw new BadInputException(
          planet.name()
              + " has no anisotropy. Give prem or a Mineos card that has it, or remove anisotropy = true.");
    }
    for (int i = 0; i < planet.shells().size(); i++) {
      Shell shell = planet.shells().get(i);
      for (Knot knot : shell.knots()) {
        Optional<String> fault =
            knot.vs() == 0 && !shell.isFluid()
                ? Optional.of(
                    "a solid fades into a fluid. Repeat the depth, with a row for each side.")
                : MaterialRules.fault(planet.radial(i, 1000 * knot.radius()))
                    .map(MaterialRules.Fault::message);
        if (fault.isPresent()) {
          throw new BadInputException(
              "%s, at a depth of %s km: %s"
                  .formatted(
                      planet.name(), show(planet.radius() / 1000 - knot.radius()), fault.get()));
        }
      }
    }
    return planet;
  }
}
