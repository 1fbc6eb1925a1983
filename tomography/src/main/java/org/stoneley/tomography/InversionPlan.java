package org.stoneley.tomography;

import java.util.LinkedHashMap;
import java.util.List;
import java.util.SequencedMap;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import org.stoneley.base.internal.Numbers;
import org.stoneley.tomography.internal.grid.GridSheet;
import org.stoneley.tomography.internal.invert.Inverter;
import org.stoneley.tomography.internal.picks.PickTable;
import org.stoneley.tomography.internal.picks.Plural;

/**
 * What an {@link Inversion} would solve for.
 *
 * <pre>{@code
 * InversionPlan plan = Inversion.of(picks, start).spacingKm(2).plan(tasks);
 * System.out.println(plan.nodes() + " nodes at " + plan.depthsKm() + " km");
 * }</pre>
 */
public final class InversionPlan {
  /** The depths that a description lists. */
  private static final int MOST_SHOWN = 24;

  private final Inverter.Outline outline;

  InversionPlan(Inverter.Outline outline) {
    this.outline = outline;
  }

  /** Those of P and of S together. */
  public int nodes() {
    return outline.grid().nodes();
  }

  /** The nodes, the station terms and the events' own unknowns. */
  public int unknowns() {
    return outline.unknowns();
  }

  /** The depths of the grid's sheets. */
  public List<Double> depthsKm() {
    return outline.grid().sheets().stream().map(GridSheet::depth).distinct().toList();
  }

  /** The grid's shortest edges, or NaN for a radial model. Edges come in halves of each other. */
  public double spacingKm() {
    return outline.grid().isRadial()
        ? Double.NaN
        : outline.ellipsoid().radius()
            * outline.grid().sheets().stream()
                .flatMapToDouble(sheet -> DoubleStream.of(sheet.cellSizes()))
                .min()
                .orElseThrow();
  }

  /** All of it as facts for people to read, by label. Their wording may change. */
  public SequencedMap<String, String> describe() {
    PickTable table = outline.table();
    SequencedMap<String, String> facts = new LinkedHashMap<>();
    facts.put(
        "picks",
        "%s, of %s at %s"
            .formatted(
                Numbers.count(table.picks().size()),
                Plural.of(table.events().size(), "event"),
                Plural.of(Place.stationsOf(table).size(), "station")));
    if (outline.delays() > 0) {
      facts.put("delays", Numbers.count(outline.delays()));
    }
    List<String> waves =
        outline.grid().sheets().stream().map(sheet -> sheet.wave().name()).distinct().toList();
    facts.put(
        "grid",
        "%s nodes for %s, %s"
            .formatted(
                Numbers.count(nodes()),
                String.join(" and ", waves),
                Double.isNaN(spacingKm())
                    ? "one at each depth"
                    : Numbers.show(spacingKm(), 2) + " km apart at the closest"));
    List<Double> depths = depthsKm();
    facts.put(
        "depths",
        depths.stream()
                .limit(MOST_SHOWN)
                .map(km -> Numbers.show(Math.rint(100 * km) / 100, 4))
                .collect(Collectors.joining(", "))
            + (depths.size() > MOST_SHOWN ? " and " + (depths.size() - MOST_SHOWN) + " more" : "")
            + " km");
    facts.put(
        "unknowns",
        "%s, with %s station terms"
            .formatted(Numbers.count(unknowns()), Numbers.count(outline.stationTerms())));
    return facts;
  }
}
