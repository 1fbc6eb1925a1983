package org.stoneley.tomography.internal.invert;

import java.io.Serializable;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.stoneley.tomography.internal.grid.InversionGrid;
import org.stoneley.tomography.internal.picks.Pick;
import org.stoneley.tomography.internal.predict.StationTerms;
import org.stoneley.tomography.internal.solve.SparseRow;

/**
 * The order of an inversion's unknowns, which are its matrix's columns: the grid's nodes, the
 * station terms, and then each event's own. An event has none, or a time term, or that and a move
 * north, east and down.
 */
public final class Unknowns implements Serializable {
  private static final long serialVersionUID = 1;

  /** The column of a term that is not solved for. */
  static final int NONE = -1;

  final InversionGrid grid;
  final List<StationTerms.Key> stations;
  final int events;
  final int perEvent;

  /** Whether Vp/Vs is damped and smoothed, in place of the S speed. */
  final boolean ratio;

  private final Map<StationTerms.Key, Integer> columns = new HashMap<>();

  Unknowns(InversionGrid grid, List<StationTerms.Key> stations, int events, int perEvent) {
    this(grid, stations, events, perEvent, false);
  }

  private Unknowns(
      InversionGrid grid,
      List<StationTerms.Key> stations,
      int events,
      int perEvent,
      boolean ratio) {
    this.ratio = ratio;
    this.grid = grid;
    this.stations = List.copyOf(stations);
    this.events = events;
    this.perEvent = perEvent;
    stations.forEach(key -> columns.put(key, grid.nodes() + columns.size()));
  }

  Unknowns withRatio(boolean regularised) {
    return new Unknowns(grid, stations, events, perEvent, regularised);
  }

  int count() {
    return event(events);
  }

  /** The column of an event's time term. */
  int event(int event) {
    return grid.nodes() + stations.size() + perEvent * event;
  }

  /** The column of the term of a pick's station. */
  int station(Pick pick) {
    return columns.getOrDefault(StationTerms.Key.of(pick), NONE);
  }

  /** A ray's row on the grid, with its station's term if there is one. */
  SparseRow withStation(SparseRow row, Pick pick) {
    int column = station(pick);
    return column == NONE ? row : row.with(column, 1);
  }

  StationTerms terms(double[] x) {
    Map<StationTerms.Key, Double> terms = new LinkedHashMap<>();
    stations.forEach(key -> terms.put(key, x[grid.nodes() + terms.size()]));
    return new StationTerms(terms);
  }
}
