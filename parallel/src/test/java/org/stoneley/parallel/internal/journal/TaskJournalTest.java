package org.stoneley.parallel.internal.journal;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.base.Listener;
import org.stoneley.parallel.task.Tasks;

class TaskJournalTest {
  @TempDir Path out;

  @Test
  void aJournalCutAtAnyByteGivesItsWholeRecordsAndOnlyTheRestIsComputed() throws IOException {
    Path file = out.resolve("a.checkpoint");
    assertThat(squares(file)).containsExactly(0, 1, 2, 0, 1, 2);
    byte[] whole = Files.readAllBytes(file);
    int recordBytes = (whole.length - Long.BYTES) / 6;
    for (int length = Long.BYTES; length <= whole.length; length++) {
      Files.write(file, Arrays.copyOf(whole, length));
      assertThat(squares(file)).hasSize(6 - (length - Long.BYTES) / recordBytes);
      assertThat(file).hasBinaryContent(whole);
    }
    whole[whole.length - recordBytes - 1] ^= 1;
    assertThat(squares(Files.write(file, whole))).containsExactly(1, 2);
  }

  /** Runs two rounds of three tasks, and lists those that were made. */
  private static List<Integer> squares(Path file) {
    List<Integer> made = new ArrayList<>();
    try (TaskJournal journal = new TaskJournal(file);
        Tasks tasks = new JournalledTasks(Tasks.sequential(), journal)) {
      for (int round = 0; round < 2; round++) {
        List<Integer> results =
            tasks.map(
                3,
                i -> {
                  made.add(i);
                  return () -> i * i;
                });
        assertThat(results).containsExactly(0, 1, 4);
      }
    }
    return made;
  }

  @Test
  void aJournalFromBeforeItsClassesMovedIsComputedAgain() throws IOException {
    String stored =
"""
U1ROTFlUU0sAAAEA6VY9VaztAAVzcgAkb3JnLnN0b25lbGV5LmNsaS5SZXN1bWFibGVKb2IkSGVh
ZGVyAAAAAAAAAAACAANMAAVidWlsZHQAEkxqYXZhL2xhbmcvU3RyaW5nO0wAA2pvYnEAfgABTAAI
cmVwbGFjZWR0ABBMamF2YS91dGlsL0xpc3Q7eHB0ACQ2ZmYxNzYzNS00NTlmLTMxOWQtODc2YS05
OTIwZDA2ZjIyMTV0ACRjNmQ5MDZiNS02NzY3LTMwMmItOWVjMi1hODc1OGVjZjg5ZmVzcgARamF2
YS51dGlsLkNvbGxTZXJXjqu2OhuoEQMAAUkAA3RhZ3hwAAAABHcEAAAAAHg=
""";
    Path checkpoint =
        Files.write(out.resolve("a.csv.checkpoint"), Base64.getMimeDecoder().decode(stored));
    ResumableJob job =
        new ResumableJob(List.of(out.resolve("a.csv")), List.of(), false, true, Listener.SILENT);
    List<Integer> results =
        job.run(
            () -> "any",
            TaskJournal.class,
            Tasks.sequential(),
            tasks -> tasks.map(2, i -> () -> i));
    assertThat(results).containsExactly(0, 1);
    assertThat(checkpoint).doesNotExist();
  }
}
