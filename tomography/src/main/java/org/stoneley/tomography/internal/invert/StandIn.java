package org.stoneley.tomography.internal.invert;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.globe.Tessellation;
import org.stoneley.earth.internal.model.Layer;
import org.stoneley.earth.internal.model.Profile;
import org.stoneley.earth.internal.model.TessellatedModel;
import org.stoneley.tomography.internal.locate.Hampel;
import org.stoneley.tomography.internal.picks.Event;
import org.stoneley.tomography.internal.picks.Pick;
import org.stoneley.tomography.internal.picks.PickTable;
import org.stoneley.tomography.internal.picks.Position;
import org.stoneley.tomography.internal.predict.Predictor;
import org.stoneley.tomography.internal.ray.RayMedium;
import org.stoneley.tomography.internal.ray.SourceTimes;
import org.stoneley.tomography.internal.relocate.Differences;

/**
 * What the events of an inversion are located in. Bent rays would take each event of a local
 * network a second or so. So it is the 1D column under the events, with a correction to each ray
 * that gives it the 3D model's time from its event's present place. That is wrong by a small part
 * of an event's move, which the next iteration makes good. Any other model stands for itself.
 *
 * @param table its picks' times are less their corrections
 * @param corrections gives those of the paths of the differential times, in s
 */
record StandIn(Predictor predictor, PickTable table, Function<Differences, double[]> corrections) {
  /** In km. Half of a local network's events lie nearer than this to their middle. */
  private static final double LOCAL = 100;

  /** Takes the part of the forecast's step that gave the model. */
  static StandIn of(
      Predictor model, PickTable table, List<Event> events, Forecast forecast, double part) {
    RayMedium medium = model.medium();
    List<Vec3> points =
        events.stream()
            .map(Event::position)
            .filter(Objects::nonNull)
            .map(at -> at.point(medium.ellipsoid()))
            .toList();
    Vec3 middle =
        new Vec3(
            Hampel.median(points.stream().mapToDouble(Vec3::x)),
            Hampel.median(points.stream().mapToDouble(Vec3::y)),
            Hampel.median(points.stream().mapToDouble(Vec3::z)));
    if (medium.reference().isRadial()
        || !medium.reference().isLevel()
        || Hampel.median(points.stream().mapToDouble(at -> at.minus(middle).length())) > LOCAL) {
      return new StandIn(model, table, links -> new double[links.paths.count()]);
    }
    RayMedium column = column(medium.model(), middle.unit());
    double[] ofPicks = corrections(column, events, table.picks(), forecast.picks().after(part));
    List<Pick> picks = new ArrayList<>();
    for (Pick pick : table.picks()) {
      picks.add(pick.at(pick.time() - ofPicks[picks.size()]));
    }
    return new StandIn(
        new Predictor(column, model.terms()),
        table.with(table.events(), picks),
        links ->
            corrections(column, events, DelayEquations.rays(links), forecast.links().after(part)));
  }

  private static RayMedium column(TessellatedModel model, Vec3 direction) {
    Tessellation icosahedron = Tessellation.of(_ -> null);
    List<Layer> layers = new ArrayList<>();
    for (Layer layer : model.layers()) {
      Profile profile = layer.columns().apply(direction);
      layers.add(Layer.of(layer.name(), icosahedron, _ -> profile));
    }
    return new RayMedium(new TessellatedModel(model.description(), model.ellipsoid(), layers));
  }

  /** Each ray's wanted time less its time in the column, or 0 if it lacks either. */
  private static double[] corrections(
      RayMedium column, List<Event> events, List<Pick> rays, double[] wanted) {
    SourceTimes times = new SourceTimes(column);
    double[] corrections = new double[rays.size()];
    for (int i = 0; i < corrections.length; i++) {
      Pick ray = rays.get(i);
      Position source = events.get(ray.event()).position();
      if (source != null && ray.phase() != null && !Double.isNaN(wanted[i])) {
        double own =
            times.time(
                ray.phase(),
                times.end(source.point(column.ellipsoid())),
                times.end(ray.site().point(column.ellipsoid())),
                new double[3]);
        corrections[i] = Double.isNaN(own) ? 0 : wanted[i] - own;
      }
    }
    return corrections;
  }
}
