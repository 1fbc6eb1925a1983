package org.stoneley.plot.internal;

import java.awt.Color;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stoneley.base.internal.AtomicFile;
import org.stoneley.waves.Slice;

/**
 * Draws stored snapshots on one colour scale, with the model's outline and their times, as a GIF.
 */
public final class WavefieldMovie {
  /** A frame's level is the size that this share of its values stay under. */
  private static final double QUANTILE = 0.995;

  /** At least this share of every frame stays within the scale. */
  private static final double UNSATURATED = 0.85;

  /** A frame under this share of the highest level is from before or after the waves. */
  private static final double QUIET = 0.02;

  /** In hundredths of a second: how long a movie plays, if each frame stays between two limits. */
  private static final int PLAYING = 1000;

  private static final int SHORTEST = 4;
  private static final int LONGEST = 50;

  /** The sizes that {@link #QUANTILE} and {@link #UNSATURATED} of a frame's values stay under. */
  private record Levels(double level, double bulk) {}

  private WavefieldMovie() {}

  /** What the snapshots of one quantity and plane share in their names, such as {@code vz-y}. */
  public static String series(Slice snapshot) {
    return snapshot.name().replaceAll(".*/|-\\d+$", "");
  }

  /** Writes the frames up to a snapshot, which gives their plane. */
  public static void write(FrameStore store, Slice last, Path file) {
    int count = last.columns().length * last.rows().length;
    double end = saturation(frames(store, last, count).map(f -> levels(f.values())).toList());
    Scale seconds = Scale.of(last.time(), "s");
    // Equal digits keep the title still, and these tell one frame from the next.
    double gap = Math.max(last.time() * seconds.factor() / last.frame(), 1e-6);
    String form = " at %." + (int) Math.clamp(Math.ceil(-Math.log10(gap)) + 1, 0, 6) + "f %s";
    SlicePlot plot = SlicePlot.outlined(last);
    AtomicFile.write(
        file,
        out -> {
          try (GifWriter gif =
              new GifWriter(
                  out, colours(), Math.clamp(PLAYING / last.frame(), SHORTEST, LONGEST))) {
            for (var all = frames(store, last, count).iterator(); all.hasNext(); ) {
              FrameStore.Frame frame = all.next();
              String when =
                  String.format(Locale.ROOT, form, frame.time() * seconds.factor(), seconds.unit());
              gif.add(plot.wavefield(frame.values(), when, end));
            }
          }
        });
  }

  private static Stream<FrameStore.Frame> frames(FrameStore store, Slice last, int count) {
    return IntStream.rangeClosed(1, last.frame())
        .mapToObj(frame -> store.get(frame, count))
        .filter(Optional::isPresent)
        .map(Optional::get);
  }

  /**
   * The median level of the frames that hold waves. The peak would not do: it lies at the source,
   * and would leave all else white.
   */
  private static double saturation(List<Levels> frames) {
    double[] levels = frames.stream().mapToDouble(Levels::level).toArray();
    double bulk = frames.stream().mapToDouble(Levels::bulk).max().orElse(0);
    double highest = Arrays.stream(levels).max().orElse(0);
    double[] loud =
        Arrays.stream(levels).filter(level -> level >= QUIET * highest).sorted().toArray();
    return highest > 0 ? Math.max(bulk, loud[loud.length / 2]) : 1;
  }

  private static Levels levels(float[] values) {
    double[] sizes =
        IntStream.range(0, values.length)
            .mapToDouble(n -> Math.abs(values[n]))
            .filter(Double::isFinite)
            .sorted()
            .toArray();
    if (sizes.length == 0) {
      return new Levels(0, 0);
    }
    // A wave that is still tiny has only its peak to show.
    int last = sizes.length - 1;
    return new Levels(
        Math.max(sizes[(int) (QUANTILE * last)], QUIET * QUIET * sizes[last]),
        sizes[(int) (UNSATURATED * last)]);
  }

  /** The wavefield's colours, the same under the outline, greys for text, and the sources'. */
  private static List<Color> colours() {
    return Stream.of(
            shades(Palette.SIGNED, 129, 1),
            shades(Palette.SIGNED, 41, 0.75),
            shades(Palette.SIGNED, 41, 0.5),
            shades(new Palette(List.of(Color.BLACK, Color.WHITE)), 33, 1),
            shades(new Palette(List.of(Color.BLACK, Color.ORANGE)), 6, 1),
            Stream.of(SlicePlot.SKY))
        .flatMap(some -> some)
        .toList();
  }

  private static Stream<Color> shades(Palette palette, int count, double brightness) {
    return IntStream.range(0, count)
        .mapToObj(n -> new Color(palette.rgb(n / (count - 1.0))))
        .map(c ->
            new Color(
                (int) (brightness * c.getRed()),
                (int) (brightness * c.getGreen()),
                (int) (brightness * c.getBlue())));
  }
}
