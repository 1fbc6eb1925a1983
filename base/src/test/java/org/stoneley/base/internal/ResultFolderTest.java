package org.stoneley.base.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ResultFolderTest {
  private static final List<String> RESULT = List.of("record.json", "a.csv", "more/b.csv");

  @TempDir Path dir;

  @Test
  void aKillAfterAnyNumberOfMovesLeavesAResultThatIsPutTogetherAgain() throws IOException {
    for (int moved = 0; moved <= RESULT.size(); moved++) {
      Path folder = dir.resolve("after-" + moved);
      write(folder.resolve(".stoneley-moving"), RESULT.subList(0, moved), "earlier");
      write(folder, RESULT.subList(moved, RESULT.size()), "earlier");
      ResultFolder.recover(folder);
      RESULT.forEach(name -> assertThat(folder.resolve(name)).hasContent("earlier"));
      assertThat(Folders.names(folder)).containsExactly("a.csv", "more", "record.json");
    }
  }

  @Test
  void theEarlierResultComesBackUnlessTheNewOneCanBeResumed() throws IOException {
    write(dir, RESULT, "earlier");
    write(dir, List.of("more/mine.csv"), "mine");
    for (boolean resumable : List.of(false, true)) {
      try (ResultFolder folder = ResultFolder.claim(dir)) {
        folder.begin(this::present, RESULT, () -> resumable);
        write(dir, List.of("a.csv"), "later");
        assertThatThrownBy(() -> ResultFolder.claim(dir)).hasMessageContaining("Another run");
      }
      Path place = resumable ? ResultFolder.earlierIn(dir).getFirst() : dir;
      RESULT.forEach(name -> assertThat(place.resolve(name)).hasContent("earlier"));
      assertThat(ResultFolder.unfinishedIn(dir).isPresent()).isEqualTo(resumable);
    }
    try (ResultFolder folder = ResultFolder.claim(dir)) {
      folder.finish();
    }
    assertThat(Folders.names(dir)).containsExactly("a.csv", "more");
    assertThat(Folders.names(dir.resolve("more"))).containsExactly("mine.csv");
  }

  @Test
  void aSuccessorTakesThePlaceOfEveryEarlierFile() throws IOException {
    write(dir, RESULT, "earlier");
    write(dir.resolve("next"), RESULT.subList(0, 2), "later");
    try (ResultFolder folder = ResultFolder.claim(dir)) {
      folder.replace(RESULT, dir.resolve("next"));
    }
    assertThat(Folders.names(dir)).containsExactly("a.csv", "record.json");
    assertThat(dir.resolve("a.csv")).hasContent("later");
  }

  private List<String> present() {
    return RESULT.stream().filter(name -> Files.exists(dir.resolve(name))).toList();
  }

  private static void write(Path folder, List<String> names, String text) throws IOException {
    for (String name : names) {
      Files.createDirectories(folder.resolve(name).getParent());
      Files.writeString(folder.resolve(name), text);
    }
  }
}
