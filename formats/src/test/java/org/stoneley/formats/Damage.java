package org.stoneley.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.junit.jupiter.api.Assertions.assertAll;

import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.function.Consumer;
import java.util.random.RandomGenerator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The property that every parser has: a file that is cut short or altered is read, or is refused by
 * name. It never hangs, throws anything else, or allocates far more than the whole file needs.
 *
 * <p>{@code -Dstoneley.damage=100} takes a hundred times the tries, and {@code
 * -Dstoneley.damage.seed} others.
 */
public final class Damage {
  private static final int TRIES = 40 * Integer.getInteger("stoneley.damage", 1);
  private static final long SEED = Long.getLong("stoneley.damage.seed", 1);
  private static final long HUNG_SECONDS = Long.getLong("stoneley.damage.seconds", 60);
  private static final int HELD_KEY = Integer.getInteger("stoneley.damage.repeats", 2000);
  private static final long SPARE_BYTES = 64 << 20;
  private static final long BYTES_A_BYTE = 10_000;
  private static final long[] COUNTS = {
    0, 1, -1, 255, 32767, 65536, 50_000_000, Integer.MAX_VALUE, Integer.MIN_VALUE, Long.MAX_VALUE
  };
  private static final List<String> WORDS =
      List.of(
          "0",
          "-1",
          "0.5",
          "1e-300",
          "50000000",
          "2147483647",
          "99999999999999999999",
          "1e300",
          "1e999",
          "nan",
          "inf",
          "",
          "x",
          "\"",
          "[]");
  private static final Pattern NUMBER = Pattern.compile("-?\\d[\\d.]*+(e[-+]?\\d++)?");
  private static final ThreadMXBean THREADS = (ThreadMXBean) ManagementFactory.getThreadMXBean();

  private final Path file;
  private final Runnable reader;
  private final Map<String, AssertionError> faults = new LinkedHashMap<>();
  private int tries = TRIES;
  private long spareBytes = SPARE_BYTES;

  private Damage(Path file, Runnable reader) {
    this.file = file;
    this.reader = reader;
  }

  /** Takes a sound file that may be overwritten, and what reads it or the files around it. */
  public static Damage to(Path file, Consumer<Path> reader) {
    return new Damage(file, () -> reader.accept(file));
  }

  /** For a reader that is slow. */
  public Damage fewer(int times) {
    tries = Math.ceilDiv(tries, times);
    return this;
  }

  /** For a file that may ask for much, within stated limits, or that a library reads. */
  public Damage anyMemory() {
    spareBytes = Long.MAX_VALUE / 2;
    return this;
  }

  /** Asserts the property, and leaves the file as it was. */
  public void isReadOrRefused() throws IOException, InterruptedException {
    byte[] whole = Files.readAllBytes(file);
    reader.run();
    long allowed = 20 * allocatedBy(reader) + spareBytes;
    boolean text = IntStream.range(0, whole.length).allMatch(i -> whole[i] != 0);
    for (int trial = 0; trial < tries; trial++) {
      SplittableRandom random = new SplittableRandom(1_000_003 * SEED + trial);
      byte[] damaged = whole;
      for (int left = trial % 5 == 4 ? 3 : 1; left > 0 && damaged.length > 0; left--) {
        damaged =
            trial % 5 == 0
                ? Arrays.copyOf(whole, trial == 0 ? 0 : place(whole.length, random))
                : text && random.nextInt(4) > 0
                    ? retyped(damaged, random)
                    : overwritten(damaged, random);
      }

      Files.write(file, damaged);
      attempt(
          allowed + BYTES_A_BYTE * Math.max(0, damaged.length - whole.length),
          "try %s, which differs from byte %s".formatted(trial, Arrays.mismatch(whole, damaged)),
          damaged);
    }
    Files.write(file, whole);
    assertAll(
        file.getFileName().toString(),
        faults.values().stream()
            .map(fault ->
                () -> {
                  throw fault;
                }));
  }

  private void attempt(long allowed, String trial, byte[] damaged)
      throws InterruptedException, IOException {
    FutureTask<Long> reading = new FutureTask<>(() -> allocatedBy(this::readOrRefuse));
    Thread thread = Thread.ofPlatform().daemon().start(reading);
    try {
      long bytes = reading.get(HUNG_SECONDS, TimeUnit.SECONDS);
      if (bytes > allowed) {
        note("memory", trial + " allocates " + bytes + " bytes", null, damaged);
      }
    } catch (ExecutionException e) {
      Throwable cause = e.getCause();
      String origin =
          Stream.of(cause.getStackTrace())
              .map(Object::toString)
              .filter(at -> at.contains("stoneley"))
              .findFirst()
              .orElse("");
      note(cause.getClass() + origin, trial + " throws " + cause + " at " + origin, cause, damaged);
    } catch (TimeoutException e) {
      e.setStackTrace(thread.getStackTrace());
      note("hang", trial + " hangs", e, damaged);
      throw faults.get("hang");
    }
  }

  /** Keeps the first file that shows each fault. */
  private void note(String kind, String fault, @Nullable Throwable cause, byte[] damaged)
      throws IOException {
    if (!faults.containsKey(kind)) {
      Path kept =
          Files.createTempFile(
              Files.createDirectories(Path.of("target", "damaged")), "", "-" + file.getFileName());
      faults.put(kind, new AssertionError(Files.write(kept, damaged) + ": " + fault, cause));
    }
  }

  private void readOrRefuse() {
    try {
      reader.run();
    } catch (BadInputException e) {
      if (!e.getMessage().contains(file.getParent().toString())) {
        throw e;
      }
    }
  }

  private static long allocatedBy(Runnable work) {
    long before = THREADS.getCurrentThreadAllocatedBytes();
    work.run();
    return THREADS.getCurrentThreadAllocatedBytes() - before;
  }

  /** Headers lie at the start, after SEG-Y's text, or at the end. */
  private static int place(int length, RandomGenerator random) {
    int near = (int) Math.pow(Math.min(length, 4096), Math.sqrt(random.nextDouble())) - 1;
    return switch (random.nextInt(6)) {
      case 0, 1 -> near;
      case 2 -> (3200 + random.nextInt(640)) % length;
      case 3 -> length - 1 - near;
      default -> random.nextInt(length);
    };
  }

  /** A byte, or a count of 2, 4 or 8 bytes in either order. */
  private static byte[] overwritten(byte[] bytes, RandomGenerator random) {
    byte[] altered = bytes.clone();
    int width = 1 << random.nextInt(4);
    int at = place(bytes.length, random) / Math.min(width, 4) * Math.min(width, 4);
    long value = width == 1 ? random.nextInt() : COUNTS[random.nextInt(COUNTS.length)];
    boolean big = random.nextBoolean();
    for (int i = 0; i < width && at + i < bytes.length; i++) {
      altered[at + i] = (byte) (value >> (8 * (big ? width - 1 - i : i)));
    }
    return altered;
  }

  /** Another word for a number, a key held down, or a line that is lost, doubled or moved. */
  private static byte[] retyped(byte[] bytes, RandomGenerator random) {
    StringBuilder text = new StringBuilder(new String(bytes, ISO_8859_1));
    int at = place(bytes.length, random);
    int start = text.lastIndexOf("\n", at - 1) + 1;
    int end = text.indexOf("\n", at) < 0 ? text.length() : text.indexOf("\n", at) + 1;
    String line = text.substring(start, end);
    Matcher number = NUMBER.matcher(text);
    switch (random.nextInt(10)) {
      case 0 -> text.delete(start, end);
      case 1 -> text.insert(start, line);
      case 2 ->
          text.delete(start, end)
              .insert(text.lastIndexOf("\n", random.nextInt(bytes.length)) + 1, line);
      case 3 -> text.insert(at, text.substring(at, at + 1).repeat(HELD_KEY));
      default -> {
        if (number.find(at) || number.find(0)) {
          text.replace(number.start(), number.end(), WORDS.get(random.nextInt(WORDS.size())));
        }
      }
    }
    return text.toString().getBytes(ISO_8859_1);
  }
}
