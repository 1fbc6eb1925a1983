package org.stoneley.formats.internal.trace;

import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;

/** Names that fit a format's narrow field, each distinct even where case is ignored. */
public enum ShortCodes {
  /** A SEED station: five capitals or digits. */
  SEED(5, "[A-Z0-9]+"),
  /** Eight characters that are also safe in a file's name. */
  EIGHT(8, "[A-Za-z0-9][A-Za-z0-9_-]*");

  private final int width;
  private final Pattern allowed;

  ShortCodes(int width, String allowed) {
    this.width = width;
    this.allowed = Pattern.compile(allowed);
  }

  public boolean fits(String name) {
    return name.length() <= width && allowed.matcher(name).matches();
  }

  /** A code for each name. A name that fits is its own code. */
  public Map<String, String> assign(List<String> names) {
    Map<String, String> codes = new LinkedHashMap<>();
    Set<String> taken = new HashSet<>();
    for (String name : names) {
      if (fits(name) && taken.add(name.toUpperCase(Locale.ROOT))) {
        codes.put(name, name);
      }
    }
    int serial = 0;
    for (String name : names) {
      if (!codes.containsKey(name)) {
        String letters = name.toUpperCase(Locale.ROOT).replaceAll("[^A-Z0-9]", "");
        String code = letters;
        while (code.isEmpty() || code.length() > width || !taken.add(code)) {
          code = numbered(letters, ++serial);
        }
        codes.put(name, code);
      }
    }
    return codes;
  }

  private String numbered(String letters, int serial) {
    String digits = Integer.toString(serial, serial < 100_000 ? 10 : 36).toUpperCase(Locale.ROOT);
    return letters.substring(0, Math.min(letters.length(), width - digits.length())) + digits;
  }
}
