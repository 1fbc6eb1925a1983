package org.stoneley.waves.internal.input;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Path;
import org.stoneley.formats.BadInputException;

/** Small cases for tests to edit. */
public final class Cases {
  /** Water over rock. Tests of messages rely on its line numbers. */
  public static final String SEABED =
      """
      version = 1
      [domain]
      x = [0, 400]
      y = [0, 200]
      z = [0, 300]
      [time]
      duration = 1
      sample_interval = 0.004
      [[model.layers]]
      vp = 1500
      density = 1000
      [[model.layers]]
      top = 100
      vp = 3000
      vs = 1700
      density = 2200
      [[sources]]
      type = "pressure"
      position = [50, 100, 40]
      amplitude = 1
      wavelet = { type = "ricker", frequency = 8, delay = 0.2 }
      [[receivers]]
      name = "WET"
      position = [300, 100, 50]
      [[receivers]]
      name = "DRY"
      position = [300, 100, 200]
      """;

  private Cases() {}

  /** Replaces each piece of text, which must be there, by the one after it. */
  public static String edit(String toml, String... pairs) {
    String text = toml;
    for (int i = 0; i < pairs.length; i += 2) {
      assertThat(text).contains(pairs[i]);
      text = text.replace(pairs[i], pairs[i + 1]);
    }
    return text;
  }

  public static CaseFile parse(String toml) {
    return parse(toml, Path.of(""));
  }

  public static CaseFile parse(String toml, Path directory) {
    return CaseFile.parse(toml, "c.toml", directory);
  }

  static void assertRefused(String toml, Path directory, String... parts) {
    assertThatThrownBy(() -> parse(toml, directory))
        .isInstanceOf(BadInputException.class)
        .hasMessageStartingWith("c.toml")
        .hasMessageContainingAll(parts);
  }
}
