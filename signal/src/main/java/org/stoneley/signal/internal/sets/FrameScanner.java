package org.stoneley.signal.internal.sets;

import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.stoneley.formats.internal.dataset.Dimension;
import org.stoneley.formats.internal.dataset.Framework;
import org.stoneley.formats.internal.dataset.HeaderField;
import org.stoneley.formats.internal.dataset.TraceSource;
import org.stoneley.parallel.Communicator;

/** Finds the frames of a data set as it stands, without moving a trace. */
public final class FrameScanner {
  /** The usual keys of frames and of the traces in them, likeliest first. */
  private static final List<List<String>> ORDERS =
      List.of(
          List.of(HeaderField.INLINE, HeaderField.CROSSLINE),
          List.of(HeaderField.CROSSLINE, HeaderField.INLINE),
          List.of("FFID", "CHAN"),
          List.of("CDP", "CDPT"));

  private record Guess(Key frameKey, Framer framer, Trend trend, Runs runs) {}

  private FrameScanner() {}

  /** Collective. SEG-Y records no frames, so its headers are all read. */
  public static Framing of(Communicator ranks, TraceSource source) {
    Optional<Framework> known = source.framework();
    if (known.isPresent()) {
      return new Framing(source.schema(), known.get(), false);
    }
    List<Guess> guesses =
        ORDERS.stream()
            .filter(
                names -> names.stream().allMatch(name -> source.schema().field(name).isPresent()))
            .map(names -> guess(source, Key.parse(source, names)))
            .toList();
    TraceSources.scan(
        ranks,
        source,
        false,
        (_, count, records) -> {
          for (int i = 0; i < count; i++) {
            for (Guess guess : guesses) {
              note(guess, records, i * source.schema().recordBytes());
            }
          }
        });
    Framing best = null;
    Framing shots = null;
    for (Guess guess : guesses) {
      Trend trend = ranks.reduceObjects(guess.trend, Trend::then);
      int frames = guess.framer.total(ranks);
      if (trend.isOneWay() && frames > 0 && frames < source.traces()) {
        Framing found = finish(ranks, guess.framer, guess.framer.framing(trend.falls));
        if (frames > 1) {
          return found;
        }
        boolean keyed = !found.framework().axes().getFirst().label().equals(Framer.TRACE);
        best = best == null && keyed ? found : best;
      } else if (isShot(guess) && frames > 1 && frames < source.traces()) {
        shots =
            ranks
                .reduceObjects(guess.runs, Runs::then)
                .folds()
                .map(folds -> finish(ranks, guess.framer, guess.framer.unordered(folds)))
                .orElse(null);
      }
    }
    if (shots != null) {
      return shots;
    }
    // The first guess has counted the lines that a bin grid spans.
    Framer framer =
        guesses.isEmpty()
            ? new Framer(source, List.of(), Optional.empty())
            : guesses.getFirst().framer;
    return best == null ? framer.plain() : best;
  }

  /** Shots make frames in any order, as files come when they are joined by their names. */
  private static boolean isShot(Guess guess) {
    return guess.frameKey.field().label().equals(FieldRecords.LABEL);
  }

  private static Guess guess(TraceSource source, List<Key> keys) {
    return new Guess(keys.getFirst(), Framer.sortedBy(source, keys), new Trend(), new Runs());
  }

  private static void note(Guess guess, ByteBuffer records, int start) {
    long frame = guess.frameKey.rank(records, start);
    guess.trend.add(0, frame);
    if (isShot(guess)) {
      guess.runs.add(frame, 1);
    }
    guess.framer.count(records, start);
    guess.framer.follow(frame, records, start);
  }

  private static Framing finish(Communicator ranks, Framer framer, Framing counted) {
    List<Dimension> axes = new ArrayList<>(counted.framework().axes());
    axes.set(0, framer.traceAxis(ranks, counted.framework()));
    return new Framing(counted.schema(), new Framework(axes, counted.framework().folds()), true);
  }
}
