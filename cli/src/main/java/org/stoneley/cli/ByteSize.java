package org.stoneley.cli;

import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.TypeConversionException;

/** Reads a flag's amount of memory. */
final class ByteSize implements ITypeConverter<Long> {
  private static final Pattern SIZE = Pattern.compile("(?i)(\\d+(?:\\.\\d+)?) *([KMGT])(i?)B?");

  @Override
  public Long convert(String size) {
    Matcher parts = SIZE.matcher(size.strip());
    if (!parts.matches()) {
      throw new TypeConversionException(
          "it needs a number and a unit, such as 300M or 4G, not '" + size + "'.");
    }
    int power = "KMGT".indexOf(parts.group(2).toUpperCase(Locale.ROOT)) + 1;
    return (long)
        (Double.parseDouble(parts.group(1))
            * Math.pow(parts.group(3).isEmpty() ? 1000 : 1024, power));
  }
}
