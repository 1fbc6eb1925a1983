package org.stoneley.plot.internal;

import java.awt.image.BufferedImage;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.stoneley.earth.internal.model.Wave;
import org.stoneley.tomography.internal.grid.GridSheet;
import org.stoneley.tomography.internal.invert.Checkerboard;
import org.stoneley.tomography.internal.invert.Covariance;
import org.stoneley.tomography.internal.invert.Result;

/** The plots of an inversion. */
public final class InversionPlots {
  private InversionPlots() {}

  /** Each plot under its file's name. The first wave's have the plain names. */
  public static Map<String, Supplier<BufferedImage>> of(Result result) {
    Map<String, Supplier<BufferedImage>> plots = new LinkedHashMap<>();
    List<Wave> waves = result.grid.sheets().stream().map(GridSheet::wave).distinct().toList();
    if (result.grid.isRadial()) {
      plots.put("model-1d", () -> ProfilePlot.draw(result, waves));
    }
    for (Wave wave : result.grid.isRadial() ? List.<Wave>of() : waves) {
      ModelMaps maps = new ModelMaps(result, wave);
      String suffix = plots.isEmpty() ? "" : "-s";
      plots.put("slices" + suffix, maps::slices);
      if (!suffix.isEmpty()) {
        plots.put("slices-vp-vs", maps::ratios);
      }
      plots.put("sections" + suffix, maps::sections);
      plots.put("coverage" + suffix, maps::coverage);
      Checkerboard test = result.checkerboard;
      if (test != null) {
        plots.putIfAbsent("checkerboard", () -> maps.checkerboard(test));
      }
      Covariance.Appraisal appraisal = result.appraisal;
      if (appraisal != null) {
        plots.putIfAbsent(
            "uncertainty", () -> maps.magnitudes("standard deviation (%)", appraisal.deviation()));
        plots.putIfAbsent(
            "resolution", () -> maps.magnitudes("resolution", appraisal.resolution()));
      }
    }
    plots.put("residuals", () -> FitPlots.residuals(result));
    if (!result.state.sweep().isEmpty()) {
      plots.put("l-curve", () -> FitPlots.lCurve(result.state));
    }
    return plots;
  }
}
