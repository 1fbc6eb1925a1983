package org.stoneley.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.stoneley.cli.Ran.stoneley;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** {@code detect}, {@code locate} and {@code traveltime} keep their finished tasks. */
class ResumableJobTest {
  @TempDir Path inputs;
  @TempDir Path out;

  @ParameterizedTest
  @ValueSource(strings = {"traveltime", "locate", "detect"})
  void aJobThatFailsAtItsLastFileChangesNoResultAndResumes(String name) throws IOException {
    Object[] command = command(name);
    stoneley(command).done();
    Map<Path, ByteBuffer> unbroken = Tree.read(out);
    for (Path file : unbroken.keySet()) {
      Files.writeString(out.resolve(file), "earlier");
    }
    Map<Path, ByteBuffer> earlier = Tree.read(out);

    Files.createDirectory(out.resolve(".last.csv.part"));
    Ran failed = stoneley(with(command, "--force"));
    assertThat(failed.status()).isOne();
    assertThat(failed.err()).contains("cannot be written", ".checkpoint", "--resume");
    assertThat(Tree.read(out)).containsAllEntriesOf(earlier).hasSize(earlier.size() + 1);

    assertThat(stoneley(command).err()).contains("Go on with --resume");
    Object[] other =
        name.equals("detect")
            ? new Object[] {"--threshold", 0.7}
            : new Object[] {"--model", "iasp91"};
    assertThat(stoneley(with(with(command, other), "--resume")).err())
        .contains("other inputs or settings");
    assertThat(stoneley(with(command, "--resume", "--threads=-1")).status()).isEqualTo(2);
    // The leave to replace was for the file as it stood then.
    Path last = out.resolve("last.csv");
    Path moved = Files.move(last, out.resolve("moved"));
    Files.writeString(last, "the user's own");
    assertThat(stoneley(with(command, "--resume")).err()).contains("exists already");
    Files.move(moved, last, StandardCopyOption.REPLACE_EXISTING);
    assertThat(stoneley(with(command, "--resume")).done().err()).contains("Resuming");
    assertThat(Tree.read(out)).isEqualTo(unbroken);
  }

  @Test
  void aFileOfTheUsersIsNotTakenForACheckpoint() throws IOException {
    Path mine = Files.writeString(out.resolve("first.csv.checkpoint"), "notes on the first try");
    assertThat(stoneley(with(command("locate"), "--force")).err()).contains("is not a checkpoint");
    assertThat(mine).hasContent("notes on the first try");
  }

  private Object[] command(String name) throws IOException {
    if (name.equals("detect")) {
      Random random = new Random(1);
      String rows =
          IntStream.range(0, 500)
              .mapToObj(i -> i + "," + (float) random.nextGaussian() + "\n")
              .collect(Collectors.joining());
      Path data = inputs.resolve("a.mseed");
      stoneley("convert", Files.writeString(inputs.resolve("a.csv"), "time,A.p\n" + rows), data)
          .done();
      return new Object[] {name, "--template", data, "--out", out.resolve("last.csv"), data};
    }
    Path all = Path.of(System.getProperty("stoneley.root"), "examples", "volcano-picks.csv");
    Path picks = Files.write(inputs.resolve("picks.csv"), Files.readAllLines(all).subList(0, 41));
    return new Object[] {
      name,
      picks,
      "--model",
      "ak135",
      "--out",
      out.resolve("first.csv"),
      name.equals("locate") ? "--residuals" : "--paths",
      out.resolve("last.csv")
    };
  }

  private static Object[] with(Object[] command, Object... more) {
    return Stream.concat(Stream.of(command), Stream.of(more)).toArray();
  }
}
