package org.stoneley.tomography;

import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Listener;
import org.stoneley.parallel.task.Tasks;
import org.stoneley.tomography.internal.locate.EventLocator;
import org.stoneley.tomography.internal.locate.Solution;
import org.stoneley.tomography.internal.picks.PickFiles;
import org.stoneley.tomography.internal.picks.PickTable;
import org.stoneley.tomography.internal.picks.RequiredColumns;
import org.stoneley.tomography.internal.predict.Tracing;

/**
 * A picks table, an ISF bulletin or CSS3.0 tables. Each method reads the file afresh, and throws
 * {@link org.stoneley.formats.BadInputException} if it lacks what that method needs.
 */
public final class Picks {
  private final Path file;
  private final @Nullable Path stations;

  private Picks(Path file, @Nullable Path stations) {
    this.file = file;
    this.stations = stations;
  }

  public static Picks in(Path file) {
    return new Picks(file, null);
  }

  /** The same picks, with a list of stations for those that have no coordinates. */
  public Picks withStations(Path list) {
    return new Picks(file, list);
  }

  /** Each pick's travel time with its station's term, or NaN where there is no ray. */
  public double[] predict(Model model, Tasks tasks) {
    PickTable table = read(RequiredColumns.RAYS);
    List<Tracing.Traced<Boolean>> rays =
        new Tracing(tasks, Listener.SILENT)
            .times("", model.predictor.medium(), table.events(), table.picks());
    return IntStream.range(0, rays.size())
        .mapToDouble(i -> rays.get(i).time() + model.predictor.terms().of(table.picks().get(i)))
        .toArray();
  }

  /** Locates each event from its arrival times alone. */
  public List<Location> locate(Model model, Tasks tasks) {
    return locate(model, EventLocator.Request.ANYWHERE, tasks);
  }

  /** Locates each event at a fixed depth. */
  public List<Location> locate(Model model, double depthKm, Tasks tasks) {
    return locate(model, EventLocator.Request.atDepth(depthKm), tasks);
  }

  private List<Location> locate(Model model, EventLocator.Request request, Tasks tasks) {
    PickTable table = read(RequiredColumns.ARRIVALS);
    List<Solution> solutions =
        new EventLocator(model.predictor).locateAll(table, _ -> request, tasks, Listener.SILENT);
    return IntStream.range(0, solutions.size())
        .mapToObj(i -> new Location(table.events().get(i), solutions.get(i)))
        .toList();
  }

  PickTable read(RequiredColumns required) {
    return PickFiles.read(
        file,
        stations,
        required,
        warning ->
            System.getLogger(Picks.class.getName()).log(System.Logger.Level.WARNING, warning));
  }
}
