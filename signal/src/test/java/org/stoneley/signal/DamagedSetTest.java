package org.stoneley.signal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stoneley.formats.Damage;
import org.stoneley.parallel.Communicator;

class DamagedSetTest {
  @ParameterizedTest
  @ValueSource(
      strings = {
        "FileProperties.xml",
        "TraceMap",
        "TraceFile.xml",
        "TraceHeaders.xml",
        "TraceFile0",
        "TraceHeaders0",
        "VirtualFolders.xml",
        "Status.properties"
      })
  void eachFileOfASetIsReadOrRefused(String name, @TempDir Path dir) throws Exception {
    Path set = dir.resolve("a.js");
    Sets.write(Communicator.alone(), set, 4, 3, 3, at -> (double) at[0]);
    Damage.to(set.resolve(name), _ -> Sets.traces(set)).isReadOrRefused();
  }

  @Test
  void withNoMapTheExtentsVouchForTheFrames(@TempDir Path dir) throws Exception {
    Path set = dir.resolve("a.js");
    Sets.write(Communicator.alone(), set, 4, 3, 3, at -> (double) at[0]);
    Path file = set.resolve("FileProperties.xml");
    String unmapped = Files.readString(file).replace("> true <", "> false <");
    Files.writeString(file, unmapped);
    assertThat(Sets.traces(set)).hasSize(9);
    Files.writeString(file, unmapped.replace("> 4 3 3 <", "> 4 3 200000000 <"));
    assertThatThrownBy(() -> Sets.traces(set)).hasMessageContaining("AxisLengths says");
  }
}
