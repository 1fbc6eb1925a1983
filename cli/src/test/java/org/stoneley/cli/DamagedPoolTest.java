package org.stoneley.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.Damage;
import org.stoneley.formats.internal.io.TextLine;
import org.stoneley.pool.internal.Refusal;
import org.stoneley.pool.internal.identity.Credential;
import org.stoneley.pool.internal.identity.PoolDirectory;
import org.stoneley.pool.internal.identity.PoolSettings;
import org.stoneley.pool.internal.policy.Rule;

/** These are here because the pool does not depend on the module that has {@link Damage}. */
class DamagedPoolTest {
  @TempDir Path dir;

  @Test
  void settingsAndCredentialsAreReadOrRefused() throws Exception {
    Path pool = PoolDirectory.create(dir.resolve("lab"), PoolSettings.DEFAULT).path();
    for (String name : List.of("pool.toml", "owner.credential")) {
      Damage.to(pool.resolve(name), _ -> readOrRefuse(pool)).isReadOrRefused();
    }
  }

  @Test
  void rulesAreReadOrRefused() throws Exception {
    Path rules =
        Files.writeString(dir.resolve("rules"), "mon-fri 8:00-18:00 2\nsat,sun all\n22-6 8\n");
    Damage.to(rules, file -> TextLine.read(file).forEach(DamagedPoolTest::parseOrRefuse))
        .isReadOrRefused();
  }

  private static void readOrRefuse(Path pool) {
    try {
      Credential.read(pool).tls();
    } catch (Refusal e) {
      throw new BadInputException(e.getMessage(), e);
    }
  }

  private static void parseOrRefuse(TextLine line) {
    try {
      Rule.parse(line.text());
    } catch (Refusal e) {
      throw line.error(e.getMessage());
    }
  }
}
