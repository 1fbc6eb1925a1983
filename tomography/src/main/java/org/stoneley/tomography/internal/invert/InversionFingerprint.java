package org.stoneley.tomography.internal.invert;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Stream;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;
import org.stoneley.base.internal.Inputs;
import org.stoneley.earth.internal.model.Layer;
import org.stoneley.earth.internal.model.Profile;
import org.stoneley.tomography.internal.picks.Pick;
import org.stoneley.tomography.internal.picks.PickTable;
import org.stoneley.tomography.internal.predict.Predictor;

/**
 * Tells whether a checkpoint belongs to these picks, this starting model and these settings.
 * Folders store it, and it digests the text of {@code Position} and {@code StationTerms}, so their
 * names and those of their components are part of the format.
 */
public final class InversionFingerprint {
  private InversionFingerprint() {}

  static String of(PickTable table, Predictor start, InversionSettings settings) {
    return of(table, start, settings.essence());
  }

  public static String ofFile(Path file) {
    try (var in = new CheckedInputStream(Files.newInputStream(file), new CRC32C())) {
      return in.transferTo(OutputStream.nullOutputStream()) + ":" + in.getChecksum().getValue();
    } catch (IOException e) {
      throw Inputs.unreadable(file, e);
    }
  }

  public static String of(PickTable table, Predictor start, String settings) {
    CRC32C crc = new CRC32C();
    Stream.of(
            List.of(settings, start.medium().ellipsoid().name(), start.terms()),
            table.header(),
            table.picks().stream().map(Pick::site).distinct().toList(),
            table.rows())
        .flatMap(List::stream)
        .forEach(part -> crc.update((part + "\n").getBytes(UTF_8)));
    for (Layer layer : start.medium().model().layers()) {
      for (Profile profile : layer.profiles()) {
        crc.update(
            ByteBuffer.allocate(12)
                .putInt(Arrays.hashCode(profile.radii()))
                .putInt(Arrays.hashCode(profile.p()))
                .putInt(Arrays.hashCode(profile.s()))
                .flip());
      }
    }
    return Long.toHexString(crc.getValue());
  }
}
