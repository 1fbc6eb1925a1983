package org.stoneley.plot.internal;

import java.awt.image.BufferedImage;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.stoneley.base.internal.AtomicFile;
import org.stoneley.formats.BadInputException;

/** Writes images as PNG. Cluster nodes often lack fonts, so {@link #save} can do without. */
public final class PlotSaver {
  private final Consumer<String> warn;
  private boolean warned;

  public PlotSaver(Consumer<String> warn) {
    this.warn = warn;
  }

  /** Returns whether the file was written. Only the first failure to draw gets a warning. */
  public boolean save(Path file, Supplier<BufferedImage> plot) {
    return attempt(file, () -> write(plot.get(), file));
  }

  /** The same for any work that draws a file. */
  boolean attempt(Path file, Runnable drawing) {
    try {
      drawing.run();
      return true;
    } catch (UncheckedIOException | BadInputException e) {
      throw e;
    } catch (RuntimeException | LinkageError | InternalError e) {
      if (!warned) {
        warn.accept(
            "%s cannot be drawn (%s). Plots need fontconfig and a font, such as DejaVu."
                .formatted(file, e));
      }
      warned = true;
      return false;
    }
  }

  public static void write(BufferedImage image, Path file) {
    AtomicFile.write(file, out -> encode(image, out));
  }

  public static void encode(BufferedImage image, OutputStream out) throws IOException {
    try (var stream = new MemoryCacheImageOutputStream(out)) {
      ImageIO.write(image, "png", stream);
    }
  }
}
