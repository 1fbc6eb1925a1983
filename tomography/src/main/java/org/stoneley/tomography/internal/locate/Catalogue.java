package org.stoneley.tomography.internal.locate;

import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.function.IntFunction;
import java.util.stream.Stream;
import org.stoneley.base.internal.Targets;
import org.stoneley.formats.internal.bulletin.QuakeMl;
import org.stoneley.formats.internal.bulletin.Reading;
import org.stoneley.formats.internal.bulletin.Times;
import org.stoneley.formats.internal.table.TableWriter;
import org.stoneley.tomography.internal.picks.Event;
import org.stoneley.tomography.internal.picks.Pick;
import org.stoneley.tomography.internal.picks.PickTable;
import org.stoneley.tomography.internal.picks.Position;

/** Located events, and the files that they go to. */
public record Catalogue(PickTable table, List<Solution> solutions) {
  private static final List<String> COLUMNS =
      Event.header(
          "origin_time",
          "semi_major_km",
          "semi_minor_km",
          "azimuth_deg",
          "depth_error_km",
          "time_error_s",
          "rms_s",
          "picks_used",
          "picks",
          "gap_deg",
          "status");

  /** One row an event, to the metre. */
  public void writeCsv(Path file) {
    writeCsv(file, 0, List.of(), _ -> List.of());
  }

  /** The same with more decimals, and with more columns after the usual ones. */
  public void writeCsv(
      Path file, int finer, List<String> columns, IntFunction<List<String>> cells) {
    TableWriter.write(
        file,
        Stream.concat(COLUMNS.stream(), columns.stream()).toList(),
        rows -> {
          for (int i = 0; i < solutions.size(); i++) {
            rows.add(Stream.concat(row(i, finer).stream(), cells.apply(i).stream()).toList());
          }
        });
  }

  private List<String> row(int number, int finer) {
    Event event = table.events().get(number);
    Solution solution = solutions.get(number);

    Solution.Errors errors = solution.errors();
    return event.row(
        Position.cells(solution.position(), finer),
        solution.position() == null ? "" : Times.show(Times.after(event.zero(), solution.time())),
        TableWriter.fixed(errors.major(), 3 + finer),
        TableWriter.fixed(errors.minor(), 3 + finer),
        TableWriter.fixed(errors.azimuth(), 1),
        TableWriter.fixed(errors.depth(), 3 + finer),
        TableWriter.fixed(errors.time(), 3 + finer),
        TableWriter.fixed(solution.rms(), 3 + finer),
        Integer.toString(solution.picksUsed()),
        Integer.toString(solution.fits().size()),
        TableWriter.fixed(solution.gap(), 0),
        solution.outcome().word());
  }

  /** Each pick's fit, in the table's order. */
  public List<Solution.Fit> fits() {
    List<Iterator<Solution.Fit>> next =
        solutions.stream().map(solution -> solution.fits().iterator()).toList();
    return table.picks().stream().map(pick -> next.get(pick.event()).next()).toList();
  }

  /** The picks table with each pick's fit. */
  public void writeResiduals(Path file) {
    List<Solution.Fit> fits = fits();
    table.write(
        file,
        List.of("distance_deg", "misfit_s", "weight", "status"),
        i ->
            List.of(
                TableWriter.fixed(fits.get(i).distance(), 3),
                TableWriter.fixed(fits.get(i).residual(), 3),
                TableWriter.fixed(fits.get(i).weight(), 3),
                fits.get(i).status().word()));
  }

  /** Whether a file's name asks for QuakeML. */
  public static boolean namesQuakeMl(Path file) {
    return Targets.extension(file).matches("xml|qml|quakeml");
  }

  /** The events that were located. */
  public void writeQuakeMl(Path file) {
    List<QuakeMl.Event> events = new ArrayList<>();
    List<int[]> byEvent = table.byEvent();
    for (int number = 0; number < solutions.size(); number++) {
      Solution solution = solutions.get(number);
      Event event = table.events().get(number);
      Position at = solution.position();
      if (at == null) {
        continue;
      }
      List<QuakeMl.Arrival> arrivals = new ArrayList<>();
      for (int k = 0; k < solution.fits().size(); k++) {
        Pick pick = table.picks().get(byEvent.get(number)[k]);
        Solution.Fit fit = solution.fits().get(k);
        if (!Double.isNaN(pick.time())) {
          arrivals.add(
              new QuakeMl.Arrival(
                  pick.station(),
                  pick.phaseName(),
                  Times.after(event.zero(), pick.time()),
                  fit.residual(),
                  fit.weight(),
                  fit.distance(),
                  fit.azimuth()));
        }
      }
      Solution.Errors e = solution.errors();
      events.add(
          new QuakeMl.Event(
              new Reading.Origin(
                  "",
                  event.name(),
                  at.latitude(),
                  at.longitude(),
                  at.depth(),
                  Times.after(event.zero(), solution.time())),
              solution.outcome().isSettled(),
              solution.outcome() == Solution.Outcome.OK ? "" : solution.outcome().word(),
              Double.isNaN(e.depth()),
              new QuakeMl.Errors(95, e.major(), e.minor(), e.azimuth(), e.depth(), e.time()),
              solution.rms(),
              solution.gap(),
              arrivals));
    }
    QuakeMl.write(file, events);
  }
}
