package org.stoneley.waves.internal.input;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.stoneley.base.internal.Inputs;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.io.KnownFormat;

/** Reads a case file, or a small text file that it names, as UTF-8. */
final class Texts {
  private static final int MAX_BYTES = 100_000_000;

  private Texts() {}

  static String read(Path file) {
    try {
      Inputs.requireAtMost(file, MAX_BYTES, "text", "Check the path");
      return Files.readString(file).replaceFirst("^\uFEFF", "");
    } catch (CharacterCodingException e) {
      KnownFormat.refuse(file, "text");
      throw new BadInputException(
          file + " is not UTF-8 text. Check the path, or save it as UTF-8.", e);
    } catch (IOException e) {
      throw Inputs.unreadable(file, e);
    }
  }
}
