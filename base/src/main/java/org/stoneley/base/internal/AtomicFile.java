package org.stoneley.base.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.BufferedOutputStream;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.stoneley.formats.BadInputException;

/** Writes a file as a {@link Draft}, so that a crash leaves the old content or the new. */
public final class AtomicFile {
  private static final ScopedValue<List<Draft>> WAITING = ScopedValue.newInstance();

  private AtomicFile() {}

  /** Writes a file's bytes. It flushes any wrapper of its own and leaves the stream open. */
  @FunctionalInterface
  public interface Content {
    void writeTo(OutputStream out) throws IOException;
  }

  /**
   * Refuses the hidden name that a file has until it is whole. Seismic Unix and CSV record no count
   * of their own, so a part of one would look whole.
   */
  public static void refuseDraft(Path file) {
    String name = String.valueOf(file.getFileName());
    if (name.startsWith(".") && name.endsWith(".part")) {
      throw new BadInputException(
          file + " is a write that is under way or was cut short. Run its command to the end.");
    }
  }

  /** No file that this thread writes meanwhile takes its name until all of them are whole. */
  public static void together(Runnable writes) {
    List<Draft> drafts = new ArrayList<>();
    try {
      ScopedValue.where(WAITING, drafts).run(writes);
      try (Shutdown.Registration _ = Shutdown.delay()) {
        drafts.forEach(Draft::publish);
      }
    } finally {
      drafts.forEach(Draft::close);
    }
  }

  /** Writes UTF-8 text. */
  public static void write(Path file, String text) {
    write(file, out -> out.write(text.getBytes(UTF_8)));
  }

  /** Writes the content, creating missing folders. */
  public static void write(Path file, Content content) {
    Draft draft = Draft.ofFile(file);
    if (WAITING.isBound()) {
      WAITING.get().add(draft);
      fill(draft, file, content);
      return;
    }
    try (draft) {
      fill(draft, file, content);
      draft.publish();
    }
  }

  private static void fill(Draft draft, Path file, Content content) {
    try (var stream = new FileOutputStream(draft.path().toFile())) {
      var out = new BufferedOutputStream(stream, 1 << 16);
      content.writeTo(out);
      out.flush();
      stream.getFD().sync();
    } catch (IOException e) {
      throw Channels.unwritable(file, e);
    }
  }
}
