package org.stoneley.signal.internal.sets;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Comparator;
import java.util.Optional;
import java.util.stream.Stream;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.dataset.Dimension;
import org.stoneley.formats.internal.dataset.HeaderField;
import org.stoneley.formats.internal.dataset.Schema;
import org.stoneley.formats.internal.dataset.TraceSink;
import org.stoneley.formats.internal.io.Channels;
import org.stoneley.formats.internal.javaseis.JavaSeisWriter;
import org.stoneley.formats.internal.segy.Dialect;
import org.stoneley.formats.internal.segy.SegySink;
import org.stoneley.parallel.Communicator;

/**
 * A data set that all ranks write at once. It has a hidden name until every trace is on the disk,
 * so a write that is cut short leaves nothing that opens, and an earlier set whole.
 */
public final class Output implements AutoCloseable {
  private final Communicator ranks;
  private final Target target;
  private final Path part;
  private final Framing framing;
  private final Schema stored;
  private final TraceSink sink;
  private final float[] samples;
  private boolean committed;

  /** Collective. */
  public Output(Communicator ranks, Target target, Framing framing) {
    this.ranks = ranks;
    this.target = target;
    this.framing = framing;
    part = sibling("part");
    Optional<Dialect> dialect = target.dialect();
    if (dialect.isPresent() && framing.framework().traces() == 0) {
      throw new BadInputException(target.path() + " would have no traces. Use a .js data set.");
    }
    Schema schema = framing.schema();
    if (dialect.isEmpty()) {
      schema = schema.with(target.encodingFor(schema));
    }
    if (dialect.isEmpty() && framing.numbered()) {
      schema =
          schema
              .with(Framer.TRACE, "The trace's place in its frame", HeaderField.Format.INTEGER)
              .with(Framer.FRAME, "The frame's place in the set", HeaderField.Format.INTEGER);
    }
    stored = schema;
    samples = new float[stored.sampleCount()];
    onFirstRank(() -> create(dialect.isEmpty()));
    if (!Files.exists(part)) {
      throw new BadInputException(
          "Rank %s cannot see %s. Write to a file system that all ranks share."
              .formatted(ranks.rank(), part));
    }
    try {
      sink =
          dialect.isPresent()
              ? new SegySink(part, target.path(), dialect.get(), stored)
              : new JavaSeisWriter(part, stored, framing.framework(), target.extentBytes());
    } catch (RuntimeException e) {
      discard();
      throw e;
    }
  }

  /** Writes records of the framing's schema as the traces from {@code first} on. */
  public void write(long first, int count, ByteBuffer records) {
    Schema given = framing.schema();
    if (sink instanceof SegySink
        || (!framing.numbered() && given.encoding() == stored.encoding())) {
      sink.write(first, count, records);
      return;
    }
    ByteBuffer recoded = stored.allocate(count);
    for (int i = 0; i < count; i++) {
      int from = i * given.recordBytes();
      int to = i * stored.recordBytes();
      recoded.put(to, records, from, given.headerBytes());
      if (given.encoding() == stored.encoding()) {
        recoded.put(
            to + stored.headerBytes(), records, from + given.headerBytes(), given.traceBytes());
      } else {
        given.encoding().decode(records, from + given.headerBytes(), samples);
        stored.encoding().encode(samples, recoded, to + stored.headerBytes());
      }
      if (framing.numbered()) {
        int frame = framing.framework().frameOf(first + i);
        stored.field(Framer.FRAME).orElseThrow().set(recoded, to, frame + 1);
        stored
            .field(Framer.TRACE)
            .orElseThrow()
            .set(recoded, to, (double) (first + i - framing.framework().start(frame) + 1));
      }
    }
    sink.write(first, count, recoded);
  }

  /** Reports how far this rank is, which for rank 0 stands for all. */
  public void progress(double fraction) {
    if (ranks.rank() == 0) {
      target.progress().accept(fraction);
    }
  }

  /** Gives the set its name. Collective. */
  public void commit() {
    commit(framing.framework().axes().getFirst());
  }

  void commit(Dimension traceAxis) {
    if (ranks.rank() == 0 && sink instanceof SegySink segy) {
      segy.start();
    }
    sink.sync();
    ranks.barrier();
    onFirstRank(() -> {
      if (sink instanceof JavaSeisWriter writer) {
        writer.finish(
            String.valueOf(target.path().getFileName()).replaceFirst("(?i)\\.js$", ""), traceAxis);
      }
      publish();
    });
    committed = true;
    progress(1);
  }

  @Override
  public void close() {
    sink.close();
    if (!committed) {
      discard();
    }
  }

  private void create(boolean folder) throws IOException {
    Files.createDirectories(part.getParent());
    delete(part);
    if (folder) {
      Files.createDirectory(part);
    } else {
      Files.createFile(part);
    }
  }

  /** A folder cannot be renamed over another, so the old one steps aside first. */
  private void publish() throws IOException {
    Path old = sibling("old");
    if (Files.isDirectory(part) && Files.exists(target.path(), LinkOption.NOFOLLOW_LINKS)) {
      delete(old);
      Files.move(target.path(), old, StandardCopyOption.ATOMIC_MOVE);
    }
    Files.move(part, target.path(), StandardCopyOption.ATOMIC_MOVE);
    delete(old);
  }

  private void discard() {
    try {
      delete(part);
    } catch (IOException | UncheckedIOException racing) {
      // Another rank is removing it too, and the next write would.
    }
  }

  private interface Action {
    void run() throws IOException;
  }

  private void onFirstRank(Action action) {
    try {
      if (ranks.rank() == 0) {
        action.run();
      }
    } catch (IOException e) {
      throw Channels.unwritable(target.path(), e);
    }
    ranks.barrier();
  }

  private Path sibling(String ending) {
    Path whole = target.path().toAbsolutePath().normalize();
    return whole.resolveSibling("." + whole.getFileName() + "." + ending);
  }

  private static void delete(Path path) throws IOException {
    if (Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
      try (Stream<Path> all = Files.walk(path)) {
        for (Path each : all.sorted(Comparator.reverseOrder()).toList()) {
          Files.deleteIfExists(each);
        }
      }
    }
  }
}
