package org.stoneley.plot.internal;

import static org.stoneley.base.internal.Numbers.show;

import java.awt.Color;
import java.awt.Rectangle;
import java.awt.geom.Line2D;
import java.awt.geom.Path2D;
import java.awt.image.BufferedImage;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stoneley.base.Vec3;
import org.stoneley.earth.Property;
import org.stoneley.earth.RegularGrid;
import org.stoneley.earth.VelocityModel;
import org.stoneley.imaging.MigrationResult;
import org.stoneley.imaging.WaveformResult;

/**
 * The pictures of a waveform inversion and of a migration. Of a volume they show the middle section
 * along x.
 */
public final class ImagingPlots {
  private static final int WIDTH = 640;
  private static final int LOWEST = 160;
  private static final int TALLEST = 520;
  private static final Color USED = new Color(0x1f5fa8);
  private static final Color HELD_BACK = new Color(0xd08a3c);

  /** Signed values saturate at the size that this share of them stay under. */
  private static final double UNCLIPPED = 0.995;

  /** The decades of illumination that are shown, each way from the median. */
  private static final double DECADES = 2;

  private ImagingPlots() {}

  /** The starting model and that after each band, with a column for each parameter. */
  public static BufferedImage models(WaveformResult result) {
    RegularGrid grid = result.start().grid().orElseThrow();
    List<Property> parameters = result.parameters();
    int rows = result.bands().size() + 1;
    Panels panels =
        panels(grid, rows * parameters.size(), parameters.size() == 1 ? 2 : parameters.size());
    for (int row = 0; row < rows; row++) {
      VelocityModel model = row == 0 ? result.start() : result.modelAfter(row - 1);
      WaveformResult.Stage band = result.bands().get(Math.max(0, row - 1));
      String when =
          row == 0
              ? "at the start"
              : "up to %s Hz, %s".formatted(show(band.frequency()), band.misfit());
      for (Property property : parameters) {
        Panels.Colours colours =
            Panels.Colours.spanning(
                property + (property == Property.DENSITY ? " (kg/m3)" : " (m/s)"),
                stream(result.model().samples(property)));
        section(panels, property + " " + when, grid, model.samples(property), colours);
      }
    }
    return panels.sheet.image();
  }

  /** The misfit by iteration, with each band's over its first. */
  public static BufferedImage misfit(WaveformResult result) {
    Sheet sheet = new Sheet(900, 440);
    Rectangle area = Sheet.inside(0, 0, 900, 440);
    List<WaveformResult.Stage> bands = result.bands();
    PlotAxis across =
        PlotAxis.plain("iterations", 0, bands.stream().mapToInt(band -> band.used().size()).sum());
    PlotAxis up = PlotAxis.plain("misfit, over that at the band's start", 1.25, 0);
    int first = 0;
    for (WaveformResult.Stage band : bands) {
      double x = across.x(area, first);
      sheet.stroke(new Line2D.Double(x, area.y, x, area.getMaxY()), Color.LIGHT_GRAY, 1);
      sheet.write(show(band.frequency()) + " Hz", Color.BLACK, (int) x + 4, area.y + 16);
      for (boolean held : List.of(false, true)) {
        List<Double> misfits = held ? band.heldBack() : band.used();
        Path2D line = new Path2D.Double();
        for (int n = 0; n < misfits.size(); n++) {
          double px = across.x(area, first + n);
          double py = up.y(area, Math.min(up.from(), misfits.get(n) / misfits.getFirst()));
          line.append(new Line2D.Double(px, py, px, py), true);
          sheet.dot(px, py, n == band.kept() ? 4.5 : 1.5, held ? HELD_BACK : USED);
        }
        sheet.stroke(line, held ? HELD_BACK : USED, 1.5f);
      }
      first += band.used().size();
    }
    sheet.frame(area, "Misfit by band; a large dot marks the model that was kept", across, up);
    int end = sheet.write("shots used", USED, area.x + 10, area.y + 36);
    result
        .heldBackMisfit()
        .ifPresent(_ -> sheet.write("held back", HELD_BACK, end + 20, area.y + 36));
    return sheet.image();
  }

  /** One shot as recorded and as predicted, and their difference, on one scale. */
  public static BufferedImage gathers(WaveformResult result) {
    WaveformResult.Gathers gathers = result.gathers();
    float[][] recorded = gathers.recorded().toArray();
    float[][] predicted = gathers.predicted().toArray();
    int samples = recorded[0].length;
    Panels panels = new Panels(3, 3, 380, TALLEST, "No values");
    Panels.Colours colours =
        signed("weighted amplitude", Stream.of(recorded).flatMapToDouble(ImagingPlots::stream));
    String shot =
        "Record %s%s, "
            .formatted(
                gathers.shot(),
                result.heldBackShots().contains(gathers.shot()) ? " (held back)" : "");
    List<String> titles = List.of("recorded", "predicted", "difference");
    for (String title : titles) {
      double ofRecorded = title.equals("predicted") ? 0 : 1;
      double ofPredicted = title.equals("recorded") ? 0 : 1 - 2 * ofRecorded;
      panels.add(
          shot + title,
          PlotAxis.plain("trace", 0.5, recorded.length + 0.5),
          PlotAxis.plain("time (s)", 0, gathers.recorded().times()[samples - 1]),
          (u, v) -> {
            int row = (int) (u * recorded.length);
            double at = v * (samples - 1);
            return ofRecorded * between(recorded[row], at)
                + ofPredicted * between(predicted[row], at);
          },
          colours);
    }
    return panels.sheet.image();
  }

  public static BufferedImage illumination(RegularGrid grid, float[] values) {
    float[] decades = new float[values.length];
    for (int n = 0; n < values.length; n++) {
      decades[n] = values[n] > 0 ? (float) Math.log10(values[n]) : Float.NaN;
    }
    Panels panels = panels(grid, 1, 1);
    section(
        panels,
        "Illumination",
        grid,
        decades,
        new Panels.Colours("log10, over the median", Palette.RISING, -DECADES, DECADES));
    return panels.sheet.image();
  }

  public static BufferedImage image(MigrationResult result) {
    Panels panels = panels(result.grid(), 1, 1);
    float[] image = result.image();
    section(
        panels,
        "Image up to " + show(result.frequency()) + " Hz",
        result.grid(),
        image,
        signed("reflectivity", stream(image)));
    return panels.sheet.image();
  }

  private static Panels.Colours signed(String quantity, DoubleStream values) {
    double[] sizes = values.map(Math::abs).sorted().toArray();
    double limit = sizes[(int) (UNCLIPPED * (sizes.length - 1))];
    return Panels.Colours.signed(quantity, limit > 0 ? limit : 1);
  }

  private static Panels panels(RegularGrid grid, int count, int columns) {
    int width = count == 1 ? 3 * WIDTH / 2 : WIDTH;
    double shape = grid.nz() * grid.spacing().z() / (grid.nx() * grid.spacing().x());
    return new Panels(
        count, columns, width, (int) Math.clamp(width * shape, LOWEST, TALLEST), "No values");
  }

  /** The values may be one for the whole grid. */
  private static void section(
      Panels panels, String title, RegularGrid grid, float[] values, Panels.Colours colours) {
    int middle = grid.ny() / 2;
    Vec3 low = grid.origin().minus(grid.spacing().times(0.5));
    Vec3 high = grid.end().plus(grid.spacing().times(0.5));
    panels.add(
        grid.ny() == 1 ? title : title + ", y = " + show(grid.position(0, middle, 0).y()) + " m",
        PlotAxis.plain("x (m)", low.x(), high.x()),
        PlotAxis.plain("z (m)", low.z(), high.z()),
        (u, v) ->
            values[
                values.length == 1
                    ? 0
                    : grid.index((int) (u * grid.nx()), middle, (int) (v * grid.nz()))],
        colours);
  }

  private static double between(float[] samples, double at) {
    int before = Math.min((int) at, samples.length - 2);
    return samples[before] + (at - before) * (samples[before + 1] - samples[before]);
  }

  private static DoubleStream stream(float[] values) {
    return IntStream.range(0, values.length).mapToDouble(n -> values[n]);
  }
}
