package org.stoneley.tomography.internal.ray;

import java.util.function.Consumer;
import java.util.function.DoublePredicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stoneley.earth.internal.model.Wave;
import org.stoneley.earth.internal.model.Zones;
import org.stoneley.tomography.internal.ray.Route.End;
import org.stoneley.tomography.internal.ray.SeismicPhase.Bottom;

/**
 * Lists the {@link Route}s that a seismic phase's name allows between a source and a receiver: one
 * for each layer in which the ray may turn.
 */
record Routes(Reference reference, SeismicPhase phase, End source, End receiver) {
  /** A source this near the surface has no depth phases. */
  private static final double AT_SURFACE = 1e-3;

  /**
   * Passes on each route that is open to the phase, the shallowest first.
   *
   * @param worthDiving whether to go on to layers that lie so many km below both ends
   */
  void each(DoublePredicate worthDiving, Consumer<Route> action) {
    Zones zones = reference.strataZones();
    boolean cored = zones.mantle() > zones.outerCore();
    if (Math.min(source.layer(), receiver.layer()) < zones.mantle()
        || (phase.upFirst() != null && source.radius() > surface().radius() - AT_SURFACE)) {
      return;
    }
    Consumer<Route> open =
        route -> {
          if (!route.isBlocked()) {
            action.accept(route);
          }
        };
    switch (phase.bottom()) {
      case FIRST -> turning(zones.mantle(), zones.layers(), worthDiving, open);
      case NONE -> {
        if (source.radius() < receiver.radius()) {
          open.accept(straight());
        }
      }
      case UPPER_CRUST -> turning(zones.upperCrust(), zones.layers(), worthDiving, open);
      case LOWER_CRUST -> turning(zones.crust(), zones.upperCrust(), worthDiving, open);
      case UPPER_MANTLE -> turning(zones.upperMantle(), zones.crust(), worthDiving, open);
      case DIFFRACTED -> {
        if (cored) {
          open.accept(turn(zones.mantle()));
        }
      }
      case MOHO_REFLECTION -> {
        if (Math.min(source.layer(), receiver.layer()) >= zones.crust()) {
          open.accept(
              start()
                  .downTo(zones.crust() - 1, phase.down())
                  .reflect()
                  .finish(receiver, phase.up()));
        }
      }
      case CORE_REFLECTION -> {
        if (cored) {
          open.accept(toCore().reflect().finish(receiver, phase.up()));
        }
      }
      case CORE -> throughCore(0, zones.mantle()).forEach(open);
      case OUTER_CORE_AB, OUTER_CORE_BC ->
          throughCore(zones.outerCore(), zones.mantle()).forEach(open);
      case INNER_CORE -> throughCore(0, zones.outerCore()).forEach(open);
      case INNER_CORE_REFLECTION -> {
        if (zones.outerCore() > 0) {
          open.accept(fromCore(toCore().downTo(zones.outerCore() - 1, Wave.P).reflect()));
        }
      }
    }
  }

  /** Whether the phase is a direct wave that may run along the bottom of its layer. */
  boolean mayCreep() {
    return switch (phase.bottom()) {
      case FIRST -> phase.upFirst() == null && !phase.twice();
      case UPPER_CRUST, LOWER_CRUST, DIFFRACTED -> true;
      default -> false;
    };
  }

  /** Whether the phase turns in either core. */
  boolean crossesCore() {
    return switch (phase.bottom()) {
      case CORE, OUTER_CORE_AB, OUTER_CORE_BC, INNER_CORE -> true;
      default -> false;
    };
  }

  /** The routes whose deepest point is in a range of layers. */
  private void turning(int lowest, int above, DoublePredicate worthDiving, Consumer<Route> action) {
    Wave wave = phase.down();
    boolean direct = phase.upFirst() == null && !phase.twice();
    int deeper = Math.min(source.layer(), receiver.layer());
    double deepest = Math.min(source.radius(), receiver.radius());
    double least = Double.POSITIVE_INFINITY;
    for (int layer = Math.min(above - 1, deeper);
        layer >= lowest && worthDiving.test(deepest - reference.floor(layer + 1));
        layer--) {
      if (reference.mayTurn(layer, wave, least)) {
        action.accept(turn(layer));
      }
      least = layer < deeper ? Math.min(least, reference.leastEta(layer, wave)) : least;
    }
    if (!direct || deeper < lowest || deeper >= above) {
      return;
    }
    End higher = source.radius() > receiver.radius() ? source : receiver;
    Route straight = straight();
    if (!straight.isBlocked() && higher.radius() < surface().radius()) {
      for (int layer = higher.layer(); layer <= surface().layer(); layer++) {
        if (reference.mayTurn(layer, wave, straight.narrowest().eta())) {
          action.accept(start().upTo(layer, wave).arch(wave, receiver).finish(receiver, wave));
        }
      }
    }
    action.accept(straight);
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
    return start().downTo(reference.strataZones().mantle() - 1, phase.down());
  }

  private Route fromCore(Route route) {
    return route.upTo(reference.strataZones().mantle(), Wave.P).finish(receiver, phase.up());
  }

  private Route start() {
    Route route = new Route(reference, source);
    return phase.upFirst() == null ? route : route.finish(surface(), phase.upFirst());
  }

  private End surface() {
    return reference.surface();
  }

  boolean is(Bottom bottom) {
    return phase.bottom() == bottom;
  }
}
