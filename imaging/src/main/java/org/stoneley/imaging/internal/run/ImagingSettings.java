package org.stoneley.imaging.internal.run;

import static java.util.Objects.requireNonNullElse;

import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalInt;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Listener;
import org.stoneley.base.internal.Options;
import org.stoneley.earth.ModelBounds;
import org.stoneley.earth.Property;
import org.stoneley.imaging.internal.misfit.TraceMisfit;
import org.stoneley.waves.internal.input.ImagingFile;

/** The settings of an inversion or a migration. Those that are null, empty or 0 are chosen. */
public final class ImagingSettings extends Options<ImagingSettings> {
  // What no result depends on.
  public @Nullable Path output;
  public boolean force;
  public boolean resume;
  public Listener listener = Listener.LOG;
  public String backend = "auto";
  public int threads;
  public OptionalInt ranks = OptionalInt.empty();
  public long memory;

  public double refinement = 1;

  // An inversion's.
  public List<Property> parameters = List.of();
  public ModelBounds bounds = new ModelBounds(Map.of());
  public double fixedAbove = Double.NEGATIVE_INFINITY;
  public List<Double> bands = List.of();
  public int iterations = 40;
  public @Nullable TraceMisfit misfit;
  public @Nullable Integer holdBack;
  public List<Double> smoothing = List.of();
  public double totalVariation;

  // A migration's.
  public double maxFrequency;
  public @Nullable Double modelSmoothing;
  public int leastSquaresIterations;

  /** Those that a case file gives. */
  public static ImagingSettings of(ImagingFile file) {
    var settings = new ImagingSettings();
    settings.backend = requireNonNullElse(file.backend(), settings.backend);
    settings.refinement = requireNonNullElse(file.refinement(), settings.refinement);
    ImagingFile.Inversion inversion = file.inversion();
    settings.parameters = inversion.parameters();
    settings.bounds = inversion.bounds();
    settings.fixedAbove = requireNonNullElse(inversion.fixedAbove(), settings.fixedAbove);
    settings.bands = inversion.bands();
    settings.iterations = requireNonNullElse(inversion.iterations(), settings.iterations);
    String misfit = inversion.misfit();
    settings.misfit = misfit == null ? null : TraceMisfit.valueOf(misfit.toUpperCase(Locale.ROOT));
    settings.holdBack = inversion.holdBack();
    settings.smoothing = inversion.smoothing();
    settings.totalVariation = requireNonNullElse(inversion.totalVariation(), 0.0);
    settings.maxFrequency = requireNonNullElse(file.migration().maxFrequency(), 0.0);
    settings.modelSmoothing = file.migration().smoothing();
    settings.leastSquaresIterations = requireNonNullElse(file.migration().iterations(), 0);
    return settings;
  }
}
