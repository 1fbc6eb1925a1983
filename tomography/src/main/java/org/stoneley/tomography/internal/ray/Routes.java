package org.stoneley.tomography.internal.ray;

import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stoneley.earth.internal.model.Wave;
import org.stoneley.earth.internal.model.Zones;
import org.stoneley.tomography.internal.ray.Phase.Bottom;
import org.stoneley.tomography.internal.ray.Route.End;

/** Lists the routes that a phase's name allows: one for each layer in which it may turn. */
record Routes(Reference reference, Phase phase, End source, End receiver) {
  /** A source this near the surface has no depth phases. */
  private static final double AT_SURFACE = 1e-3;

  List<Route> list() {
    Zones zones = reference.zones();
    boolean cored = zones.mantle() > zones.outerCore();
    if (Math.min(source.layer(), receiver.layer()) < zones.mantle()
        || (phase.upFirst() != null && source.radius() > surface().radius() - AT_SURFACE)) {
      return List.of();
    }
    Stream<Route> routes =
        switch (phase.bottom()) {
          case FIRST -> turning(zones.mantle(), zones.layers());
          case NONE -> source.radius() < receiver.radius() ? Stream.of(straight()) : Stream.of();
          case UPPER_CRUST -> turning(zones.upperCrust(), zones.layers());
          case LOWER_CRUST -> turning(zones.crust(), zones.upperCrust());
          case UPPER_MANTLE -> turning(zones.upperMantle(), zones.crust());
          case DIFFRACTED -> cored ? Stream.of(turn(zones.mantle())) : Stream.of();
          case MOHO_REFLECTION ->
              Math.min(source.layer(), receiver.layer()) >= zones.crust()
                  ? Stream.of(
                      start()
                          .downTo(zones.crust() - 1, phase.down())
                          .reflect()
                          .finish(receiver, phase.up()))
                  : Stream.of();
          case CORE_REFLECTION ->
              cored ? Stream.of(toCore().reflect().finish(receiver, phase.up())) : Stream.of();
          case CORE -> throughCore(0, zones.mantle());
          case OUTER_CORE_AB, OUTER_CORE_BC -> throughCore(zones.outerCore(), zones.mantle());
          case INNER_CORE -> throughCore(0, zones.outerCore());
          case INNER_CORE_REFLECTION ->
              zones.outerCore() > 0
                  ? Stream.of(fromCore(toCore().downTo(zones.outerCore() - 1, Wave.P).reflect()))
                  : Stream.of();
        };
    return routes.filter(route -> !route.isBlocked()).toList();
  }

  /** Whether the phase is a direct wave that may run along the bottom of its layer. */
  boolean mayCreep() {
    return switch (phase.bottom()) {
      case FIRST -> phase.upFirst() == null && !phase.twice();
      case UPPER_CRUST, LOWER_CRUST, DIFFRACTED -> true;
      default -> false;
    };
  }

  private Stream<Route> turning(int lowest, int above) {
    int deeper = Math.min(source.layer(), receiver.layer());
    boolean direct = phase.upFirst() == null && !phase.twice();
    Stream<Route> turning = IntStream.range(lowest, above).mapToObj(this::turn);
    return direct && deeper >= lowest && deeper < above
        ? Stream.concat(turning, Stream.of(straight()))
        : turning;
  }

  private Route straight() {
    return new Route(reference, source).finish(receiver, phase.down());
  }

  private Route turn(int layer) {
    Wave wave = phase.down();
    Route route = start();
    if (phase.twice()) {
      route.downTo(layer, wave).turn(wave, surface()).finish(surface(), wave);
    }
    return route.downTo(layer, wave).turn(wave, receiver).finish(receiver, wave);
  }

  private Stream<Route> throughCore(int lowest, int above) {
    return IntStream.range(lowest, above)
        .mapToObj(layer -> fromCore(toCore().downTo(layer, Wave.P).turn(Wave.P, receiver)));
  }

  private Route toCore() {
    return start().downTo(reference.zones().mantle() - 1, phase.down());
  }

  private Route fromCore(Route route) {
    return route.upTo(reference.zones().mantle(), Wave.P).finish(receiver, phase.up());
  }

  private Route start() {
    Route route = new Route(reference, source);
    return phase.upFirst() == null ? route : route.finish(surface(), phase.upFirst());
  }

  private End surface() {
    int layers = reference.zones().layers();
    return new End(layers - 1, reference.boundary(layers));
  }

  boolean is(Bottom bottom) {
    return phase.bottom() == bottom;
  }
}
