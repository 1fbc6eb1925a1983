package org.stoneley.imaging.internal.run;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.stoneley.earth.Property;
import org.stoneley.earth.VelocityModel;
import org.stoneley.imaging.internal.misfit.TraceMisfit;

/**
 * The plain values of an inversion's {@link ImagingState}. Their names are part of its format.
 *
 * <p>Its arrays are each finished band's model, as {@code band0.vp} and so on, the optimiser's
 * while a band is under way, and at the end those of the {@link Summary}.
 *
 * @param polarity 1, or -1 if the data have the opposite sign to the wavelet's
 * @param skipped the share of the traces that the starting model put over half a cycle off
 * @param summary null until the end
 */
public record FwiRecord(
    int polarity, double skipped, List<BandHistory> bands, @Nullable Summary summary) {
  /**
   * The course of one band.
   *
   * @param frequency the band's upper edge, in Hz
   * @param used the mean misfit of the shots that are used: at the start, and after each iteration
   * @param heldBack that of the others, if there are any
   * @param ending why the band ended, or nothing until it has
   */
  public record BandHistory(
      double frequency,
      TraceMisfit misfit,
      double spacing,
      List<Double> used,
      List<Double> heldBack,
      String ending) {
    BandHistory(double frequency, TraceMisfit misfit) {
      this(frequency, misfit, 0, List.of(), List.of(), "");
    }

    /** The misfits that tell when to stop. */
    List<Double> judged() {
      return heldBack.isEmpty() ? used : heldBack;
    }

    /** The iteration whose model is kept. */
    public int best() {
      return heldBack.isEmpty() ? used.size() - 1 : heldBack.indexOf(Collections.min(heldBack));
    }
  }

  /**
   * The starting and the final model in the last band, by least squares. The arrays {@code
   * recorded} and {@code predicted} hold one shot's weighted traces end to end. Where the wavelet
   * is estimated, {@code wavelets} holds that of each shot.
   *
   * @param used the mean misfit of those shots, in the two models
   * @param heldBack likewise, if there are any
   * @param shown the field record of the shot whose traces are kept
   * @param waveletStart the time of each wavelet's first sample
   */
  public record Summary(
      List<Double> used,
      List<Double> heldBack,
      List<Integer> heldBackShots,
      int shown,
      List<Double> offsets,
      double interval,
      List<Integer> waveletShots,
      double waveletStart) {}

  FwiRecord with(int band, BandHistory history) {
    List<BandHistory> all = new ArrayList<>(bands);
    all.set(band, history);
    return new FwiRecord(polarity, skipped, all, summary);
  }

  /** The name of the array that holds a parameter after a band. */
  public static String arrayOf(int band, Property property) {
    return "band" + band + "." + property;
  }

  /** The model after a band, or after none. */
  public static VelocityModel modelAfter(
      int band, VelocityModel start, Map<String, float[]> arrays) {
    VelocityModel.Builder model = start.toBuilder();
    for (Property property : Property.values()) {
      float[] values = arrays.get(arrayOf(band, property));
      if (values != null) {
        model.set(property, values);
      }
    }
    return model.build();
  }
}
