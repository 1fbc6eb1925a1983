package org.stoneley.formats;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.formats.internal.bulletin.Isf;

class IsfTest {
  /** An event with a reading for each set of flags: time, azimuth and slowness. */
  private static String event(int number, String... flags) {
    StringBuilder text =
        new StringBuilder(
            """
            Event      %s Somewhere
               Date       Time        Err   RMS Latitude Longitude  Smaj  Smin  Az Depth
            2020/01/31 23:59:57.00   0.15        38.2550   14.7910 4.091 2.719  49   6.0f

            Sta     Dist  EvAz Phase        Time      TRes  Azim AzRes   Slow   SRes Def
            """
                .formatted(number));
    for (int i = 0; i < flags.length; i++) {
      String start = "E%sS%s    0.60 194.0 P        00:00:08.6".formatted(number, i);
      text.append("%-73s%s\n".formatted(start, flags[i]));
    }
    return text + "\n";
  }

  @Test
  void aReadingThatIsNotTimeDefiningIsLeftOutWhereOthersOfItsPhaseAre(@TempDir Path dir)
      throws IOException {
    String text =
        event(1, "___", "T__", "_AS", "") + event(2, "___", "___") + event(3, "TA_", "___");
    text += event(4, "T__", "___").replace("S1    0.60 194.0 P", "S1    0.60 194.0 S");
    List<String> warnings = new ArrayList<>();
    assertThat(Isf.read(Files.writeString(dir.resolve("a.isf"), text), warnings::add))
        .extracting(reading -> reading.station().station())
        .containsExactly("E1S1", "E1S3", "E2S0", "E2S1", "E3S0", "E4S0", "E4S1");
    assertThat(warnings).singleElement().asString().startsWith("3 readings are not time-defining");
  }
}
