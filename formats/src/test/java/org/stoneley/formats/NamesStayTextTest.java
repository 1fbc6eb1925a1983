package org.stoneley.formats;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stoneley.base.internal.AtomicFile;
import org.stoneley.formats.internal.bulletin.QuakeMl;
import org.stoneley.formats.internal.bulletin.Reading;
import org.stoneley.formats.internal.dataset.Parset;
import org.stoneley.formats.internal.io.Xml;
import org.stoneley.formats.internal.table.Row;
import org.stoneley.formats.internal.table.Table;
import org.stoneley.formats.internal.table.TableWriter;
import org.stoneley.formats.internal.vtk.Vtk;

class NamesStayTextTest {
  @TempDir Path dir;

  @ParameterizedTest
  @ValueSource(strings = {"=1+1", "+A1", "-A1", "@SUM(A1)", "'=x", "=\"a\",\n=b"})
  void aFormulaGetsAnApostropheAndIsReadBackWithout(String name) {
    Path file = dir.resolve("a.csv");
    TableWriter.write(file, List.of("name", "value", name), rows -> rows.add(name, "-1.5", "x"));
    Table table = Table.open(file, "name", "value");
    Row row = table.rows().getFirst();
    assertThat(List.of(row.text("name"), table.header().getLast())).containsOnly("'" + name);
    assertThat(TableWriter.unguarded(row.text("name"))).isEqualTo(name);
    assertThat(row.text("value")).isEqualTo("-1.5");
  }

  /** The last is cut to eight characters as a station's code, in the middle of a pair. */
  @ParameterizedTest
  @ValueSource(strings = {"<a b=\"c\">&amp;", "]]><!--", "a\u0001\uffffb", "1234567\ud83c\udf0b"})
  void markupStaysTextInXml(String name) {
    Path file = dir.resolve("a.xml");
    QuakeMl.write(
        file,
        List.of(
            new QuakeMl.Event(
                new Reading.Origin("", name, 1, 2, 3, Examples.ORIGIN),
                true,
                "",
                false,
                new QuakeMl.Errors(95, 1, 1, 1, 1, 1),
                1,
                1,
                List.of(new QuakeMl.Arrival(name, name, Examples.ORIGIN, 0, 1, 1, 1)))));
    String kept = name.replace("\u0001\uffff", "  ");
    for (String element : List.of("text", "phaseHint", "phase")) {
      assertThat(Xml.root(file, "XML", "").getElementsByTagName(element).item(0).getTextContent())
          .isEqualTo(kept);
    }
    AtomicFile.write(file, Parset.named("set").with("label", "string", name).toXml());
    assertThat(Parset.read(file).values("label")).containsExactly(kept);
    Vtk.writeSeries(file, List.of(new Vtk.Frame(0, name)));
    assertThat(
            Xml.root(file, "XML", "")
                .getElementsByTagName("DataSet")
                .item(0)
                .getAttributes()
                .getNamedItem("file")
                .getNodeValue())
        .isEqualTo(kept);
  }
}
