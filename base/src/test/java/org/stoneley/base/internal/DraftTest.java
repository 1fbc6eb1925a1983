package org.stoneley.base.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class DraftTest {
  @Test
  void theEarlierSetComesBackIfTheNewOneCannotTakeItsName(@TempDir Path dir) throws IOException {
    Path set = Files.createDirectory(dir.resolve("a.js"));
    Files.writeString(set.resolve("TraceFile0"), "earlier");
    Draft draft = new Draft(set);
    draft.create(true);
    assertThatThrownBy(() ->
            draft.publish(() -> assertThat(draft.path().toFile().delete()).isTrue(), _ -> true))
        .hasMessageContaining("a.js cannot be written");
    draft.close();
    assertThat(set.resolve("TraceFile0")).hasContent("earlier");
    assertThat(dir.toFile().list()).containsExactly("a.js");
  }
}
