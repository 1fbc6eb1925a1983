package org.stoneley.waves.internal.input;

import static org.stoneley.base.internal.Numbers.show;

import java.nio.file.Path;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.SequencedMap;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.io.TextLine;
import org.stoneley.formats.internal.table.Row;
import org.stoneley.formats.internal.table.Table;

/** Describes the plain text files that a case may name, read as a case would read them. */
public final class TextInputs {
  private TextInputs() {}

  /** Facts by label, if the file has the header of a table of receivers. */
  public static Optional<SequencedMap<String, String>> describeReceivers(Path file) {
    Table table;
    try {
      table = StationFile.open(file);
    } catch (BadInputException _) {
      return Optional.empty();
    }
    if (table.has("time")) {
      return Optional.empty();
    }
    List<Row> rows = table.rows();
    SequencedMap<String, String> facts = new LinkedHashMap<>();
    facts.put("format", "CSV table of receivers");
    facts.put("rows", Integer.toString(rows.size()));
    for (String axis : StationFile.axes(table)) {
      DoubleSummaryStatistics range =
          rows.stream().mapToDouble(row -> row.number(axis)).summaryStatistics();
      facts.put(
          axis,
          rows.isEmpty() ? "none" : show(range.getMin()) + " to " + show(range.getMax()) + " m");
    }
    return Optional.of(facts);
  }

  /** Facts by label, if the file looks like a CMTSOLUTION or a wavelet. */
  public static Optional<SequencedMap<String, String>> describe(Path file) {
    String text = Texts.read(file);
    SequencedMap<String, String> facts = new LinkedHashMap<>();
    if (text.toLowerCase(Locale.ROOT).contains("mrr")) {
      MomentTensor m = MomentTensor.readCmtSolution(file);
      facts.put("format", "CMTSOLUTION");
      facts.put("scalar moment", show(m.scalarMoment()) + " N m");
      facts.put("xx, yy, zz", "%s, %s, %s N m".formatted(show(m.xx()), show(m.yy()), show(m.zz())));
      facts.put("xy, xz, yz", "%s, %s, %s N m".formatted(show(m.xy()), show(m.xz()), show(m.yz())));
      return Optional.of(facts);
    }
    String[] cells =
        text.lines()
            .map(line -> line.replaceFirst("#.*", "").strip())
            .filter(line -> !line.isEmpty())
            .findFirst()
            .orElse("")
            .split("\\s+", -1);
    if (cells.length > 2 || !Double.isFinite(TextLine.parse(cells[0]))) {
      return Optional.empty();
    }
    facts.put("format", cells.length == 2 ? "wavelet: times and values" : "wavelet: values alone");
    facts.put("samples", Integer.toString(WaveletFile.rows(file, cells.length).size()));
    if (cells.length == 2) {
      WaveletFile wavelet = WaveletFile.timed(file);
      facts.put(
          "times",
          "%s s apart from %s s".formatted(show(wavelet.interval()), show(wavelet.start())));
    }
    return Optional.of(facts);
  }
}
