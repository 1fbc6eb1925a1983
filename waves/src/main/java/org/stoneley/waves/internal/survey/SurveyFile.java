package org.stoneley.waves.internal.survey;

import static java.nio.file.StandardCopyOption.ATOMIC_MOVE;
import static java.nio.file.StandardOpenOption.CREATE;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.io.Serializable;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.internal.Channels;
import org.stoneley.base.internal.Inputs;
import org.stoneley.formats.BadInputException;

/**
 * A survey's SEG-Y file while its shots fill it, in any order. It has another name until it is
 * whole. Beside it a journal has three big-endian doubles for each shot: 1 once the shot's traces
 * are on the disk, then their measured error and its bound, or NaN. So a kill loses only the shots
 * that were running.
 */
public final class SurveyFile implements AutoCloseable {
  public static final String WHOLE = "survey.segy";
  public static final String PARTIAL = "survey.partial";
  public static final String JOURNAL = "survey.journal";

  private static final int ENTRY = 3;

  /** A shot's error at its worst receiver, and a cautious estimate of the same. */
  public record ShotError(double likely, double bound) implements Serializable {}

  private final Path directory;
  private final SurveyTraces layout;
  private final FileChannel traces;
  private final FileChannel journal;
  private final double[] entries;

  private SurveyFile(Path directory, SurveyTraces layout, double[] entries) throws IOException {
    this.directory = directory;
    this.layout = layout;
    this.entries = entries;
    traces = FileChannel.open(directory.resolve(PARTIAL), CREATE, READ, WRITE);
    try {
      journal = FileChannel.open(directory.resolve(JOURNAL), CREATE, WRITE);
    } catch (IOException e) {
      traces.close();
      throw e;
    }
  }

  /** Starts the file, in a directory that has none. */
  public static SurveyFile create(Path directory, SurveyTraces layout) {
    double[] entries = new double[ENTRY * layout.shots().count()];
    try {
      Files.write(directory.resolve(JOURNAL), new byte[Double.BYTES * entries.length]);
      Files.write(directory.resolve(PARTIAL), layout.fileHeader());
      SurveyFile file = new SurveyFile(directory, layout, entries);
      // With its full length from the start, a file that was cut short can be told.
      file.put(layout.bytes() - 1, new byte[1]);
      return file;
    } catch (IOException e) {
      throw Channels.unwritable(directory.resolve(PARTIAL), e);
    }
  }

  /** Goes on with the file of the same survey. */
  public static SurveyFile resume(Path directory, SurveyTraces layout) {
    Path partial = directory.resolve(PARTIAL);
    try {
      if (!Files.exists(partial) && Files.exists(directory.resolve(WHOLE))) {
        // The survey was killed before it had written its record.
        Files.move(directory.resolve(WHOLE), partial, ATOMIC_MOVE);
      }
      double[] entries = entries(directory);
      if (entries.length != ENTRY * layout.shots().count()
          || !Files.exists(partial)
          || Files.size(partial) != layout.bytes()) {
        throw new BadInputException(
            "%s or its journal is missing or cut short, so the survey cannot go on. Restore them, or start again with `force` alone."
                .formatted(partial));
      }
      return new SurveyFile(directory, layout, entries);
    } catch (IOException e) {
      throw Channels.unwritable(partial, e);
    }
  }

  /** How many shots the journal in a directory has as done. */
  public static long finishedIn(Path directory) {
    double[] entries = entries(directory);
    return IntStream.range(0, entries.length / ENTRY).filter(n -> entries[ENTRY * n] == 1).count();
  }

  private static double[] entries(Path directory) {
    Path file = directory.resolve(JOURNAL);
    try {
      byte[] bytes = Files.exists(file) ? Files.readAllBytes(file) : new byte[0];
      double[] entries = new double[bytes.length / Double.BYTES];
      ByteBuffer.wrap(bytes).asDoubleBuffer().get(entries);
      return entries;
    } catch (IOException e) {
      throw Inputs.unreadable(file, e);
    }
  }

  /** The shots that have yet to run, in order. */
  public List<Integer> missing() {
    return IntStream.range(0, layout.shots().count())
        .filter(shot -> entries[ENTRY * shot] != 1)
        .boxed()
        .toList();
  }

  /** The errors of the finished shots that were measured. */
  public SortedMap<Integer, ShotError> errors() {
    SortedMap<Integer, ShotError> errors = new TreeMap<>();
    for (int at = 0; at < entries.length; at += ENTRY) {
      if (entries[at] == 1 && !Double.isNaN(entries[at + 1])) {
        errors.put(at / ENTRY, new ShotError(entries[at + 1], entries[at + 2]));
      }
    }
    return errors;
  }

  /** Writes a shot's traces, and then enters it in the journal. */
  public void write(int shot, float[][] rows, @Nullable ShotError error) {
    double[] entry = {
      1, error == null ? Double.NaN : error.likely, error == null ? Double.NaN : error.bound
    };
    ByteBuffer bytes = ByteBuffer.allocate(ENTRY * Double.BYTES);
    Arrays.stream(entry).forEach(bytes::putDouble);
    try {
      layout.writer().write(layout.gather(shot, rows), this::put);
      traces.force(false);
      Channels.write(journal, (long) shot * bytes.capacity(), bytes.flip());
    } catch (IOException e) {
      throw Channels.unwritable(directory.resolve(PARTIAL), e);
    }
    System.arraycopy(entry, 0, entries, ENTRY * shot, ENTRY);
  }

  /** Gives the shots that are still missing dead traces, and the file its name. */
  public void finish() {
    try {
      for (int shot : missing()) {
        layout.writer().write(layout.gather(shot, null), this::put);
      }
      traces.force(false);
      journal.force(false);
      close();
      Files.move(directory.resolve(PARTIAL), directory.resolve(WHOLE), ATOMIC_MOVE);
    } catch (IOException e) {
      throw Channels.unwritable(directory.resolve(WHOLE), e);
    }
  }

  private void put(long position, byte[] bytes) throws IOException {
    Channels.write(traces, position, ByteBuffer.wrap(bytes));
  }

  @Override
  public void close() {
    try (journal) {
      traces.close();
    } catch (IOException e) {
      throw Channels.unwritable(directory.resolve(PARTIAL), e);
    }
  }
}
