package org.stoneley.waves.internal.input;

import java.io.IOException;
import java.nio.charset.CharacterCodingException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.OptionalDouble;
import java.util.regex.Pattern;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.io.Inputs;

/** The small text files that a case is made of. */
final class Texts {
  private static final int MAX_BYTES = 100_000_000;
  private static final Pattern NUMBER =
      Pattern.compile("(?i)[-+]?(\\d+\\.?\\d*|\\.\\d+)([ed][-+]?\\d+)?");

  private Texts() {}

  static String read(Path file) {
    try {
      if (Files.size(file) > MAX_BYTES) {
        throw new BadInputException(
            file + " is over the limit of 100 MB for text. Check the path.");
      }
      return Files.readString(file).replaceFirst("^\uFEFF", "");
    } catch (CharacterCodingException e) {
      throw new BadInputException(
          file + " is not UTF-8 text. Check the path, or save it as UTF-8.", e);
    } catch (IOException e) {
      throw Inputs.unreadable(file, e);
    }
  }

  /** A finite number, whose exponent may have Fortran's d. */
  static OptionalDouble number(String word) {
    double value =
        NUMBER.matcher(word).matches()
            ? Double.parseDouble(word.replaceAll("[dD]", "e"))
            : Double.NaN;
    return Double.isFinite(value) ? OptionalDouble.of(value) : OptionalDouble.empty();
  }
}
