package org.stoneley.base;

import java.util.Objects;
import java.util.Optional;
import java.util.function.BiFunction;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * How messages name settings, so that each interface can spell them in its own way.
 *
 * <p>A message of the library puts a setting in backticks, by the name of its setter in snake case,
 * and with a value if it suggests one: {@code `force`}, {@code `method = sem`} or {@code
 * `event_terms = false`}. The name is part of the text, so it survives being wrapped in another
 * exception, stored in a run's record or sent from a node.
 *
 * <pre>{@code
 * String shown = SettingNames.spell(e.getMessage(), (name, value) -> Optional.of(name + "=..."));
 * }</pre>
 */
public final class SettingNames {
  private static final Pattern SETTING = Pattern.compile("`([a-z][a-z_]*)(?: = ([^`]+))?`");

  private SettingNames() {}

  /**
   * Rewrites the settings that a message names.
   *
   * @param spelling takes a name and its value, which may be the empty string. Where it gives
   *     nothing, the text stays as it is
   */
  public static String spell(
      String message, BiFunction<String, String, Optional<String>> spelling) {
    return SETTING
        .matcher(message)
        .replaceAll(found ->
            Matcher.quoteReplacement(
                spelling
                    .apply(found.group(1), Objects.requireNonNullElse(found.group(2), ""))
                    .orElse(found.group())));
  }
}
