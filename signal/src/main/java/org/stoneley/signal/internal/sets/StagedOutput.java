package org.stoneley.signal.internal.sets;

import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.Optional;
import org.stoneley.base.internal.Draft;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.dataset.Dimension;
import org.stoneley.formats.internal.dataset.HeaderField;
import org.stoneley.formats.internal.dataset.Schema;
import org.stoneley.formats.internal.dataset.TraceSink;
import org.stoneley.formats.internal.javaseis.JavaSeisReader;
import org.stoneley.formats.internal.javaseis.JavaSeisWriter;
import org.stoneley.formats.internal.segy.Dialect;
import org.stoneley.formats.internal.segy.SegySink;
import org.stoneley.parallel.Communicator;
import org.stoneley.parallel.Reduction;

/**
 * A data set that all ranks write at once. It has a hidden name until every trace is on the disk,
 * so a write that is cut short leaves nothing that opens, and an earlier set whole.
 */
public final class StagedOutput implements AutoCloseable {
  private final Communicator ranks;
  private final Target target;
  private final Draft draft;
  private final float[] samples;
  private Framing framing;
  private Schema stored;
  private TraceSink sink;
  private ByteBuffer recoded;

  /** Whether this rank has to remove the draft if it stops now. */
  private boolean answerable = true;

  /** Collective. */
  public StagedOutput(Communicator ranks, Target target, Framing framing) {
    this.ranks = ranks;
    this.target = target;
    this.framing = framing;
    draft = new Draft(target.path());
    Optional<Dialect> dialect = target.dialect();
    if (dialect.isPresent() && framing.framework().traces() == 0) {
      throw new BadInputException(target.path() + " would have no traces. Use a .js data set.");
    }
    stored = stored(target, framing);
    samples = new float[stored.sampleCount()];
    recoded = stored.allocate(0);
    if (ranks.rank() == 0) {
      draft.create(dialect.isEmpty());
    }
    try {
      requireShared();
      sink = open();
    } catch (RuntimeException e) {
      if (ranks.rank() == 0) {
        draft.close();
      }
      throw e;
    }
  }

  /** Takes another layout of the same traces, before any is written. */
  void reframe(Framing found) {
    framing = found;
    stored = stored(target, found);
    sink.close();
    onDisk(() -> sink = open());
  }

  private static Schema stored(Target target, Framing framing) {
    if (target.dialect().isPresent()) {
      return framing.schema();
    }
    Schema schema = framing.schema().with(target.encodingFor(framing.schema()));
    return framing.numbered()
        ? schema
            .with(Framer.TRACE, "The trace's place in its frame", HeaderField.Format.INTEGER)
            .with(Framer.FRAME, "The frame's place in the set", HeaderField.Format.INTEGER)
        : schema;
  }

  private TraceSink open() {
    Optional<Dialect> dialect = target.dialect();
    return dialect.isPresent()
        ? new SegySink(draft.path(), target.path(), dialect.get(), stored)
        : new JavaSeisWriter(draft.path(), stored, framing.framework(), target.extentBytes());
  }

  /** Writes records of the framing's schema as the traces from {@code first} on. */
  public void write(long first, int count, ByteBuffer records) {
    boolean ready =
        sink instanceof SegySink
            || (!framing.numbered() && framing.schema().encoding() == stored.encoding());
    ByteBuffer written = ready ? records : recode(first, count, records);
    onDisk(() -> sink.write(first, count, written));
  }

  /** Reports how far this rank is, which for rank 0 stands for all. */
  public void progress(double fraction) {
    if (ranks.rank() == 0) {
      target.progress(fraction);
    }
  }

  /** Gives the set its name. Collective. */
  public void commit() {
    commit(framing.framework().axes().getFirst());
  }

  void commit(Dimension traceAxis) {
    onDisk(sink::sync);
    // From here on rank 0 may be finishing the draft, so no other rank may remove it.
    answerable = ranks.rank() == 0;
    ranks.barrier();
    if (ranks.rank() == 0) {
      draft.publish(() -> finish(traceAxis), JavaSeisReader::isOfSet);
    }
    ranks.barrier();
    progress(1);
  }

  @Override
  public void close() {
    try {
      sink.close();
    } finally {
      if (answerable) {
        draft.close();
      }
    }
  }

  /** What makes the draft open comes last. */
  private void finish(Dimension traceAxis) {
    if (sink instanceof JavaSeisWriter writer) {
      writer.finish(
          String.valueOf(target.path().getFileName()).replaceFirst("(?i)\\.js$", ""), traceAxis);
    } else if (sink instanceof SegySink segy) {
      segy.finish();
    }
  }

  private void requireShared() {
    ranks.barrier();
    long blind = ranks.reduce(Files.exists(draft.path()) ? -1 : ranks.rank(), Reduction.MAX);
    if (blind >= 0) {
      throw new BadInputException(
          "Rank %s cannot see %s. Write to a file system that all ranks share."
              .formatted(blind, draft.path()));
    }
  }

  private ByteBuffer recode(long first, int count, ByteBuffer records) {
    Schema given = framing.schema();
    recoded = recoded.capacity() < count * stored.recordBytes() ? stored.allocate(count) : recoded;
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
    }
    if (framing.numbered()) {
      number(first, count);
    }
    return recoded;
  }

  private void number(long first, int count) {
    HeaderField frames = stored.field(Framer.FRAME).orElseThrow();
    HeaderField traces = stored.field(Framer.TRACE).orElseThrow();
    for (int i = 0; i < count; i++) {
      int start = i * stored.recordBytes();
      int frame = framing.framework().frameOf(first + i);
      frames.set(recoded, start, frame + 1);
      traces.set(recoded, start, (double) (first + i - framing.framework().start(frame) + 1));
    }
  }

  private void onDisk(Runnable write) {
    try {
      write.run();
    } catch (UncheckedIOException e) {
      draft.awaitCause();
      throw e;
    }
  }
}
