package org.stoneley.waves.internal.input;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The text of a case file: where its keys stand, and the warnings that it has earned. */
final class Document {
  private static final Pattern HEADER =
      Pattern.compile("\\s*(\\[\\[?)\\s*([\\w.-]+)\\s*]]?\\s*(#.*)?");
  private static final Pattern KEY = Pattern.compile("\\s*([\\w.-]+)\\s*=");

  private final String name;
  private final Path directory;
  private final Set<Path> files = new LinkedHashSet<>();
  private final List<String> warnings = new ArrayList<>();

  /** The TOML parser keeps no positions, so lines are found by a scan that serves only messages. */
  private final Map<String, Integer> lines = new HashMap<>();

  private boolean twoDimensional;

  Document(String name, String text, Path directory) {
    this.name = name;
    this.directory = directory;
    Map<String, Integer> entries = new HashMap<>();
    String table = "";
    int number = 0;
    for (String line : text.lines().toList()) {
      number++;
      Matcher header = HEADER.matcher(line);
      Matcher key = KEY.matcher(line);
      if (header.matches()) {
        if (header.group(1).length() == 2) {
          entries.merge(header.group(2), 1, Integer::sum);
        }
        table = numbered(header.group(2), entries);
        lines.putIfAbsent(table, number);
        lines.putIfAbsent(header.group(2), number);
      } else if (key.lookingAt()) {
        lines.putIfAbsent(join(table, key.group(1)), number);
      }
    }
  }

  /** Turns {@code sources.wavelet} into {@code sources[2].wavelet}. */
  private static String numbered(String header, Map<String, Integer> entries) {
    String plain = "";
    String path = "";
    for (String part : header.split("\\.", -1)) {
      plain = join(plain, part);
      path = join(path, entries.containsKey(plain) ? part + "[" + entries.get(plain) + "]" : part);
    }
    return path;
  }

  static String join(String table, String key) {
    return table.isEmpty() || key.isEmpty() ? table + key : table + "." + key;
  }

  /** A file that the case names. */
  Path resolve(String name) {
    Path file = directory.resolve(name);
    files.add(file);
    return file;
  }

  List<Path> files() {
    return files.stream().filter(Files::exists).toList();
  }

  /** The file, the line of the key or of its nearest parent, and the key's path. */
  String place(String path) {
    String found = path;
    while (!found.isEmpty() && !lines.containsKey(found)) {
      found =
          found.substring(0, Math.max(0, Math.max(found.lastIndexOf('.'), found.lastIndexOf('['))));
    }
    return name
        + (found.isEmpty() ? "" : ", line " + lines.get(found))
        + (path.isEmpty() ? "" : ", " + path);
  }

  /** From here on, positions are read as {@code [x, z]}. */
  void become2D() {
    twoDimensional = true;
  }

  boolean is2D() {
    return twoDimensional;
  }

  void warn(String message) {
    warnings.add(message);
  }

  List<String> warnings() {
    return List.copyOf(warnings);
  }
}
