package org.stoneley.cli;

import java.awt.image.BufferedImage;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.function.Consumer;
import java.util.function.Supplier;
import javax.imageio.ImageIO;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.stoneley.base.internal.AtomicFile;
import org.stoneley.formats.BadInputException;

/** Saves plots. Cluster nodes often lack fonts, so a plot that cannot be drawn stops nothing. */
final class PlotSaver {
  private final Consumer<String> warn;
  private boolean warned;

  PlotSaver(Consumer<String> warn) {
    this.warn = warn;
  }

  /** Returns whether the file was written. Only the first failure to draw gets a warning. */
  boolean save(Path file, Supplier<BufferedImage> plot) {
    try {
      BufferedImage image = plot.get();
      AtomicFile.write(
          file,
          out -> {
            try (var stream = new MemoryCacheImageOutputStream(out)) {
              ImageIO.write(image, "png", stream);
            }
          });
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
}
