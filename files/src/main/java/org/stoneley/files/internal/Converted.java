package org.stoneley.files.internal;

import java.util.List;
import java.util.Map;

/**
 * What a file conversion decided for itself, to tell the user: the short codes that replaced trace
 * names, and a grid's shape.
 *
 * @param format the title of the format that the codes are for
 * @param codes by the names that did not fit it
 * @param shape a grid's counts, or none
 */
public record Converted(String format, Map<String, String> codes, List<Integer> shape) {
  static final Converted PLAINLY = new Converted("", Map.of(), List.of());
}
