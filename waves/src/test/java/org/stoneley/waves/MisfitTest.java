package org.stoneley.waves;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.entry;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.formats.BadInputException;

class MisfitTest {
  private static final String REFERENCE = "time,A.1.vx,A.1.vz,B.p\n0,3,0,1\n0.5,0,4,0\n";

  @TempDir Path directory;

  @Test
  void poolsAReceiversComponentsAndMatchesColumnsByName() throws IOException {
    Misfit misfit =
        Misfit.of(read("time,B.p,A.1.vz,A.1.vx,C.p\n0,-1,0,3,9\n0.5,0,4,1,9\n"), read(REFERENCE));
    assertThat(misfit.byReceiver()).containsExactly(entry("A.1", 0.2), entry("B", 2.0));
    assertThat(misfit.worst()).isEqualTo(2);
  }

  @Test
  void aNanIsNeverHiddenByAGoodReceiver() throws IOException {
    assertThat(Misfit.of(read(REFERENCE.replace("3,", "nan,")), read(REFERENCE)).worst()).isNaN();
  }

  @Test
  void refusesOtherTimesAndMissingTraces() {
    assertThatThrownBy(() -> Misfit.of(read(REFERENCE.replace("0.5", "0.6")), read(REFERENCE)))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("times differ");
    assertThatThrownBy(() -> Misfit.of(read(REFERENCE.replace("B.p", "C.p")), read(REFERENCE)))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("B.p");
  }

  @Test
  void seismogramsNeedOneTimeAxis() {
    assertThatThrownBy(() -> read("time,A.p,B.p\n0,1,\n1,2,3\n2,2,3\n"))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining("one time axis");
  }

  private Seismograms read(String csv) throws IOException {
    return Seismograms.read(Files.writeString(directory.resolve("t.csv"), csv));
  }
}
