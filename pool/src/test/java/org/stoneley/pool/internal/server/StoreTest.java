package org.stoneley.pool.internal.server;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.pool.internal.Refusal;
import org.stoneley.pool.internal.policy.Policy;
import org.stoneley.pool.internal.policy.Rule;
import org.stoneley.pool.status.Machine;
import org.stoneley.pool.status.Needs;
import org.stoneley.pool.status.PoolStatus;

class StoreTest {
  @TempDir Path folder;

  /** The file is as the first release wrote it, and must never be made anew. */
  private void unpackVersion1() throws IOException {
    unpack("pool-1.mv.db.gz");
  }

  private void unpack(String name) throws IOException {
    try (InputStream in = new GZIPInputStream(StoreTest.class.getResourceAsStream(name))) {
      Files.copy(in, folder.resolve("pool.mv.db"));
    }
  }

  private static void assertWhole(Store store) {
    assertThat(store.hosts())
        .containsExactly(
            Map.entry(
                "Troms\u00f8's desk",
                new Machine(
                    8,
                    32_000_000_000L,
                    3_000_000_000L,
                    14.5,
                    List.of("a card"),
                    "Europe/Oslo",
                    "Linux amd64")));
    Instant noon = Instant.parse("2026-01-05T12:00:00Z");
    assertThat(store.policy("Troms\u00f8's desk"))
        .contains(
            new Policy(List.of(Rule.parse("mon-fri 8-18 2"), Rule.parse("sat all")), 1, noon));
    assertThat(store.application("a1"))
        .contains(
            new Store.Saved(
                new PoolStatus.Past(
                    "a1",
                    "'; DROP TABLE host; --",
                    "owner",
                    noon,
                    noon.plusSeconds(60),
                    "done",
                    102,
                    100,
                    2,
                    200.5,
                    240),
                Needs.NONE,
                3,
                null));
  }

  @Test
  void aDatabaseOfVersion1OpensWhole() throws IOException {
    unpackVersion1();
    try (Store store = new Store(folder, Store.MIGRATIONS)) {
      assertWhole(store);
    }
  }

  /** The file has free space to reuse, as that of a pool that has run for some minutes. */
  @Test
  void theLastChangeBeforeAKillIsKept(@TempDir Path killed) throws IOException {
    unpack("pool-used.mv.db.gz");
    Policy policy = new Policy(List.of(Rule.parse("sat 2")), null, null);
    try (Store store = new Store(folder, Store.MIGRATIONS)) {
      store.save("last", policy);
      Files.copy(folder.resolve("pool.mv.db"), killed.resolve("pool.mv.db"));
    }
    try (Store store = new Store(killed, Store.MIGRATIONS)) {
      assertThat(store.policy("last")).contains(policy);
      assertThat(store.history(50)).hasSize(16);
    }
  }

  @Test
  void aMigrationRunsOnceAndAnOlderStoneleyThenRefuses() throws IOException {
    unpackVersion1();
    List<List<String>> later = new ArrayList<>(Store.MIGRATIONS);
    later.add(List.of("ALTER TABLE host ADD COLUMN room VARCHAR"));
    for (int start = 0; start < 2; start++) {
      try (Store store = new Store(folder, later)) {
        assertWhole(store);
      }
    }
    assertThatThrownBy(() -> new Store(folder, Store.MIGRATIONS))
        .isInstanceOf(Refusal.class)
        .hasMessageContaining("a later Stoneley");
  }
}
