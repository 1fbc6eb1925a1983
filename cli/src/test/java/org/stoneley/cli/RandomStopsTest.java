package org.stoneley.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.stoneley.cli.Ran.stoneley;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.TreeMap;
import java.util.concurrent.TimeUnit;
import java.util.function.Function;
import java.util.stream.Stream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/**
 * Stops four commands at random moments, by each signal, with and without an earlier result to
 * replace. The property {@code stoneley.stops} sets how many in all, and {@code
 * stoneley.stops.seed} chooses other moments. Only a stop that cuts its command short counts.
 */
@Timeout(900)
@Tag("long")
class RandomStopsTest {
  private static final int STOPS = Integer.getInteger("stoneley.stops", 12) / 4;
  private static final List<String> SIGNALS = List.of("INT", "TERM", "KILL");
  private static final Path MINE = Path.of("mine.txt");

  private static final String CASE =
      """
      domain = { x = [0, 200], y = [0, 200], z = [0, 200] }
      time = { duration = 0.6, sample_interval = 0.004 }
      model = { layers = [{ vp = %s, density = 1000 }] }
      sources = [
        { type = "pressure", position = [100, 100, 100], wavelet = { type = "ricker", frequency = 8 } },
        { type = "pressure", position = [120, 100, 100], wavelet = { type = "ricker", frequency = 8 } },
      ]
      receivers = [{ line = { start = [20, 20, 50], end = [180, 20, 50], count = 2 } }]
      snapshots = { times = [0.25] }
      solver = { method = "fd", backend = "cpu", spacing = 25, order = 4, absorbing_points = 4, format = "sac" }
      """;

  @TempDir Path dir;
  private final Random random = new Random(Long.getLong("stoneley.stops.seed", 16));

  @Test
  void simulate() throws Exception {
    Path earlier = write("earlier.toml", CASE.formatted(1600));
    // With no spacing given, a signal may also land in the check, or between passes.
    Path later =
        write(
            "later.toml",
            CASE.formatted(1500).replaceAll("spacing.*points = 4", "tolerance = 0.1"));
    stop(
        out -> List.of("simulate", earlier, "--out", out),
        out -> List.of("simulate", later, "--out", out),
        "--resume");
  }

  @Test
  void survey() throws Exception {
    Path earlier = write("earlier.toml", CASE.formatted(1600));
    Path later = write("later.toml", CASE.formatted(1500));
    stop(
        out -> List.of("simulate", earlier, "--out", out, "--each-source"),
        out -> List.of("simulate", later, "--out", out, "--each-source"),
        "--resume");
  }

  @Test
  void invert() throws Exception {
    Path examples = Path.of(System.getProperty("stoneley.root"), "examples");
    Path picks =
        Files.write(
            dir.resolve("picks.csv"),
            Files.readAllLines(examples.resolve("volcano-picks.csv")).subList(0, 41));
    Function<Integer, Function<Path, List<?>>> damped =
        damping ->
            out ->
                List.of(
                    "invert",
                    picks,
                    "--model",
                    "ak135",
                    "--out",
                    out,
                    "--spacing",
                    2,
                    "--smoothing",
                    1,
                    "--iterations",
                    2,
                    "--damping",
                    damping);
    stop(damped.apply(1), damped.apply(2), "--resume");
  }

  @Test
  void sort() throws Exception {
    ByteBuffer samples = ByteBuffer.allocate(4 * 40 * 50 * 200).order(ByteOrder.LITTLE_ENDIAN);
    while (samples.hasRemaining()) {
      samples.putFloat(random.nextFloat());
    }
    Path in = dir.resolve("in.sgy");
    stoneley(
            "convert",
            Files.write(dir.resolve("in.f32"), samples.array()),
            in,
            "--shape",
            "40,50,200")
        .done();
    stop(
        out -> List.of("sort", in, out.resolve("a.js"), "--by", "inline,crossline"),
        out -> List.of("sort", in, out.resolve("a.js"), "--by", "crossline,inline"),
        "--force");
  }

  private void stop(Function<Path, List<?>> before, Function<Path, List<?>> command, String goOn)
      throws Exception {
    stoneley(with(before.apply(dir.resolve("earlier")))).done();
    Trial trial = new Trial(command, goOn, Tree.read(dir.resolve("earlier")));
    assertThat(untimed(dir.resolve("earlier"))).isNotEqualTo(trial.unbroken);
    for (int n = 0; n < STOPS; n++) {
      String signal = SIGNALS.get(n % 3);
      boolean force = n % 2 == 0;
      Child.untilInTime(() -> trial.cutsShort(signal, force));
    }
  }

  /**
   * One command's stops. A moment is counted from that run's own first write, and is drawn within
   * the last run that reached its end, so a change in the machine's load does not displace it.
   */
  private final class Trial {
    private static final FileTime UNTOUCHED = FileTime.fromMillis(0);

    private final Function<Path, List<?>> command;
    private final String goOn;
    private final Map<Path, ByteBuffer> earlier;
    private final Map<Path, ByteBuffer> unbroken;

    /** The nanoseconds before the first write, and from it to the end. */
    private long reading;

    private long writing;

    Trial(Function<Path, List<?>> command, String goOn, Map<Path, ByteBuffer> earlier)
        throws Exception {
      this.command = command;
      this.goOn = goOn;
      this.earlier = earlier;
      Path out = folderWith(Map.of());
      try (Child child = new Child(with(command.apply(out)))) {
        assertThat(run(child, out, "KILL", Long.MAX_VALUE)).as(child.output()).isZero();
      }
      unbroken = untimed(out);
    }

    /** Stops the command and resumes it. A signal that came too late must do no harm either. */
    boolean cutsShort(String signal, boolean force) throws Exception {
      // Until just before its first file, a command only reads.
      long moment = random.nextLong(-reading / 10, writing + 1);
      Path out = folderWith(force ? earlier : Map.of());
      List<?> words = command.apply(out);
      int status;
      String what;
      try (Child child = new Child(force ? with(words, "--force") : with(words))) {
        status = run(child, out, signal, moment);
        what =
            "SIG%s %s ms after the first write, force %s:%n%s"
                .formatted(signal, moment / 1_000_000, force, child.output());
        assertThat(child.output()).as(what).doesNotContain("error:", "\tat ");
      }
      if (force && !Tree.read(out).values().containsAll(earlier.values())) {
        Map<Path, ByteBuffer> results = new TreeMap<>(unbroken);
        // The command line draws the traces of a run that has ended.
        results.keySet().removeIf(name -> name.endsWith("traces.png"));
        assertThat(untimed(out)).as(what).containsAllEntriesOf(results);
      }
      Ran again = stoneley(with(words, goOn));
      if (force && again.status() == Main.BAD_INPUT) {
        // It was stopped before it had begun, so nothing tells that the earlier result may go.
        assertThat(Tree.read(out)).as(what + again.err()).containsAllEntriesOf(earlier);
        again = stoneley(with(words, goOn, "--force"));
      }
      assertThat(again.status()).as(what + again.err()).isZero();
      Map<Path, ByteBuffer> resumed = untimed(out);
      assertThat(resumed.keySet()).as(what + again.err()).isEqualTo(unbroken.keySet());
      unbroken.forEach((name, bytes) ->
          assertThat(resumed.get(name)).as("%s after %s", name, what).isEqualTo(bytes));
      return status != 0;
    }

    /** Signals a child that still runs at a moment, and gives its exit status. */
    private int run(Child child, Path out, String signal, long moment) throws Exception {
      long began = System.nanoTime();
      child.until(() ->
          out.toFile().lastModified() != UNTOUCHED.toMillis()
              || (moment < 0 && System.nanoTime() - began > reading + moment));
      long touched = System.nanoTime();
      child.process.waitFor(moment, TimeUnit.NANOSECONDS);
      int status = child.stop(signal);
      if (status == 0) {
        reading = touched - began;
        writing = System.nanoTime() - touched;
      }
      return status;
    }

    /** A new folder, dated so that the first write into it shows. */
    private Path folderWith(Map<Path, ByteBuffer> results) throws IOException {
      Path out = Files.createTempDirectory(dir, "stop-");
      Files.writeString(out.resolve(MINE), "mine");
      Tree.write(out, results);
      return Files.setLastModifiedTime(out, UNTOUCHED);
    }
  }

  /** Without the lines that give times and dates, or tell where a run resumed. */
  private static Map<Path, ByteBuffer> untimed(Path out) throws IOException {
    Map<Path, ByteBuffer> files = Tree.read(out);
    files.replaceAll((name, bytes) ->
        name.endsWith("run.json")
            ? UTF_8.encode(
                UTF_8
                    .decode(bytes)
                    .toString()
                    .replaceAll(
                        "\"(\\w+_seconds|resumed_\\w+|threads|backend_description)\" :.*", ""))
            : bytes);
    return files;
  }

  private Path write(String name, String text) throws IOException {
    return Files.writeString(dir.resolve(name), text);
  }

  private static Object[] with(List<?> words, Object... more) {
    return Stream.concat(words.stream(), Stream.of(more)).toArray();
  }
}
