package org.stoneley.waves.internal.input;

import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.stoneley.earth.ModelBounds;
import org.stoneley.earth.Property;
import org.stoneley.earth.VelocityModel;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.Wavelet;
import org.stoneley.waves.internal.survey.FieldShots;
import org.stoneley.waves.internal.survey.MapFrame;

/**
 * A checked case file for {@code fwi} and {@code rtm}, before its traces have been read. What it
 * leaves to the defaults is null or empty.
 *
 * @param inputs the files that it names, which no result may replace
 */
public record ImagingFile(
    Domain domain,
    VelocityModel model,
    Data data,
    Inversion inversion,
    Migration migration,
    @Nullable String backend,
    @Nullable Double refinement,
    List<String> warnings,
    List<Path> inputs) {
  /**
   * The table {@code [data]}.
   *
   * @param place where that table stands, for messages
   * @param wavelet null if it is to be estimated
   * @param offsets the least and the greatest to use
   * @param times the first and the last to use
   */
  public record Data(
      String place,
      List<Path> files,
      @Nullable Wavelet wavelet,
      @Nullable String source,
      @Nullable Boolean pointSources,
      @Nullable Boolean stack,
      MapFrame frame,
      double maxCrossline,
      FieldShots.Overrides overrides,
      List<Double> offsets,
      List<Double> times) {}

  /** The table {@code [inversion]}. */
  public record Inversion(
      List<Property> parameters,
      ModelBounds bounds,
      @Nullable Double fixedAbove,
      List<Double> bands,
      @Nullable Integer iterations,
      @Nullable String misfit,
      @Nullable Integer holdBack,
      List<Double> smoothing,
      @Nullable Double totalVariation) {}

  /** The table {@code [migration]}. */
  public record Migration(
      @Nullable Double maxFrequency, @Nullable Double smoothing, @Nullable Integer iterations) {}

  public static ImagingFile read(Path file) {
    return ImagingReader.read(file);
  }

  /** Whether a case file has recorded data. */
  public static boolean isAt(Path file) {
    return CaseReader.tree(Texts.read(file), file.toString()).has("data");
  }
}
