package org.stoneley.formats;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_16;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.stoneley.formats.internal.table.Table;

class TableTest {
  private static final List<String> CLEAN = List.of("A 1200.5", "B -3.0");

  @TempDir Path dir;

  @ParameterizedTest
  @ValueSource(
      strings = {
        "name,x\nA,1200.5\nB,-3\n",
        "\ufeffname,x\r\nA,1200.5\r\nB,-3",
        "name;x\nA;1200,5\nB;-3\n",
        "name;x\nA;1.200,5\nB;\u22123\n",
        "name\tx\nA\t1.2005E+03\nB\t-3\n",
        "name,x\nA,\"1,200.5\"\nB,-3\n",
        "Survey of May\n\n X (m) , Name ,,\n 1200.5 , \"A\" ,,\n,,,\n#a note\n# 7,C\n# moved in June, see notes\n-3,B,,\n",
        "sep=;\nname;x\nA;1200.5\nB;-3\n",
        "# name,x\nA,1200.5\nB,-3\n",
        "name,x\nA,1200.5\nB,-3\n\nTotal,1197.5\n",
        "x;name;gain\n1200,5;A;2\n-3;B;3\n;Grand total:;5\n"
      })
  void readsAsPeopleSave(String text) throws IOException {
    assertThat(read(Files.writeString(dir.resolve("a.csv"), text))).isEqualTo(CLEAN);
  }

  @Test
  void aRowCalledTotalStaysUnlessItEndsTheTableWithTheSums() throws IOException {
    assertThat(read(Files.writeString(dir.resolve("a.csv"), "name,x\nA,1\nB,2\nTotal,4\n")))
        .containsExactly("A 1.0", "B 2.0", "Total 4.0");
    assertThat(read(Files.writeString(dir.resolve("a.csv"), "name,x\nA,1\nTotal,1\nB,2\n")))
        .containsExactly("A 1.0", "Total 1.0", "B 2.0");
  }

  @Test
  void aNameMayBeSpeltInWordsButItsExactSpellingWins() throws IOException {
    Path file =
        Files.writeString(
            dir.resolve("a.csv"), "Event Lat,Event-Lon,Event Depth (km),event_lat\n1,2,3,4\n");
    Table table = Table.open(file, "event_lon", "event_depth_km");
    assertThat(List.of("event_lat", "event_lon", "event_depth_km"))
        .map(table::index)
        .containsExactly(3, 1, 2);
  }

  @Test
  void aColumnInWordsGivesWayToARivalWithItsExactName() throws IOException {
    Path file =
        Files.writeString(dir.resolve("a.csv"), "Arrival Time,Sigma (s),travel_time_s\n1,2,3\n");
    Table table = Table.open(file);
    table.preferExact("arrival_time", "travel_time_s");
    table.preferExact("sigma_s", "weight");
    assertThat(List.of("arrival_time", "sigma_s", "travel_time_s"))
        .map(table::has)
        .containsExactly(false, true, true);
  }

  @Test
  void followsAByteOrderMark() throws IOException {
    assertThat(read(Files.writeString(dir.resolve("a.csv"), "name\tx\nA\t1200.5\nB\t-3\n", UTF_16)))
        .isEqualTo(CLEAN);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      value = {
        "name;x/A;1.200|line 2: '1.200' in column x is ambiguous",
        "name,x/A,1200,5|line 2: the row has 3 cells",
        "name,x/A,1/B,|line 3: column x is empty",
        "name,x/A,12 km|has '12 km'",
        "name,y/A,1|no column x",
        "A,1/B,2|no header row",
        "name,x,note/A,1,\"old/B,2,new|Close any quote",
        "name,x,X/A,1,2|exactly one column called x",
        "name,x/Z\u00fcrich,1|not UTF-8"
      })
  void namesTheCause(String text, String cause) throws IOException {
    Path file = Files.writeString(dir.resolve("a.csv"), text.replace('/', '\n'), ISO_8859_1);
    assertThatThrownBy(() -> read(file))
        .isInstanceOf(BadInputException.class)
        .hasMessageContaining(cause);
  }

  private static List<String> read(Path file) {
    return Table.open(file, "name", "x").rows().stream()
        .map(row -> row.text("name") + " " + row.number("x"))
        .toList();
  }
}
