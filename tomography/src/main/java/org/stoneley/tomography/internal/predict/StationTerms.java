package org.stoneley.tomography.internal.predict;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.stoneley.earth.internal.model.Wave;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.bulletin.LocalStations;
import org.stoneley.formats.internal.io.TextLine;
import org.stoneley.formats.internal.table.Table;
import org.stoneley.formats.internal.table.TableWriter;
import org.stoneley.tomography.internal.picks.Pick;

/** Seconds that are added to the times of each wave at each station. */
public record StationTerms(Map<Key, Double> terms) implements Serializable {
  public static final StationTerms NONE = new StationTerms(Map.of());

  /** A station, and the wave that arrives there. */
  public record Key(String station, Wave wave) implements Serializable {
    public static Key of(Pick pick) {
      return new Key(pick.station(), pick.phase() == null ? Wave.P : pick.phase().up());
    }
  }

  public double of(Pick pick) {
    return terms.getOrDefault(Key.of(pick), 0.0);
  }

  /** The sums of both sets of terms, for every station that is in either. */
  public StationTerms plus(StationTerms more) {
    Map<Key, Double> sums = new LinkedHashMap<>(terms);
    more.terms.forEach((key, term) -> sums.merge(key, term, Double::sum));
    return new StationTerms(sums);
  }

  /** Reads a table as {@link #write} makes it, NonLinLoc's delays or VELEST's list of stations. */
  public static StationTerms read(Path file) {
    Map<Key, Double> terms = new LinkedHashMap<>();
    for (LocalStations.Delay delay : LocalStations.delays(TextLine.read(file))) {
      put(file, terms, new Key(delay.station(), Wave.valueOf(delay.wave())), delay.seconds());
    }
    if (!terms.isEmpty()) {
      return new StationTerms(terms);
    }
    Table table = Table.open(file, "station", "wave", "term_s");
    table.expectUnit("term_s", "s", "sec");
    table.forEach(row -> {
      if (!row.text("wave").matches("[PS]")) {
        throw row.error("column wave has '" + row.text("wave") + "'. Give P or S.");
      }
      put(
          file,
          terms,
          new Key(TableWriter.unguarded(row.text("station")), Wave.valueOf(row.text("wave"))),
          row.number("term_s"));
    });
    return new StationTerms(terms);
  }

  private static void put(Path file, Map<Key, Double> terms, Key key, double seconds) {
    Double earlier = terms.put(key, seconds);
    if (earlier != null && earlier != seconds) {
      throw new BadInputException(
          "%s: %s has two corrections for %s, %s and %s s. Keep one."
              .formatted(file, key.station(), key.wave(), earlier, seconds));
    }
  }

  public void write(Path file) {
    TableWriter.write(
        file,
        List.of("station", "wave", "term_s"),
        table ->
            terms.forEach((key, term) ->
                table.add(key.station(), key.wave().name(), TableWriter.fixed(term, 4))));
  }
}
