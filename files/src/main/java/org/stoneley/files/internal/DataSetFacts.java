package org.stoneley.files.internal;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SequencedMap;
import org.stoneley.base.internal.Numbers;
import org.stoneley.formats.internal.dataset.BinGrid;
import org.stoneley.formats.internal.dataset.Dimension;
import org.stoneley.formats.internal.dataset.Framework;
import org.stoneley.formats.internal.dataset.HeaderField;
import org.stoneley.formats.internal.dataset.Schema;
import org.stoneley.formats.internal.dataset.TraceSource;
import org.stoneley.parallel.Communicator;
import org.stoneley.signal.internal.sets.TraceSources;

/** Describes a seismic data set, with its axes and headers, for {@code stoneley info}. */
final class DataSetFacts {
  private static final List<String> AXES =
      List.of("sample", "trace", "frame", "volume", "hypercube");

  private DataSetFacts() {}

  /** Reads every trace, and so shows that the set is whole. */
  static void print(Page out, Path path) {
    try (TraceSource source = TraceSources.open(path)) {
      Schema schema = source.schema();
      Framework framework = source.framework().orElseThrow();
      SequencedMap<String, String> facts = new LinkedHashMap<>();
      facts.put("format", "JavaSeis, " + schema.encoding());
      facts.put("traces", Numbers.count(source.traces()));
      long live = Arrays.stream(framework.folds()).filter(fold -> fold > 0).count();
      facts.put(
          "frames",
          Numbers.count(framework.frames()) + ", of which " + Numbers.count(live) + " hold traces");
      facts.put("sample axis", axis(schema.samples()));
      for (int axis = 0; axis < framework.axes().size(); axis++) {
        facts.put(AXES.get(axis + 1) + " axis", axis(framework.axes().get(axis)));
      }
      facts.put(
          "bin grid",
          BinGrid.of(schema.custom())
              .map(grid -> grid(grid, BinGrid.inFeet(schema.custom()) ? "ft" : "m"))
              .orElse("none"));
      contents(source, facts);
      out.facts(facts);
    }
  }

  private static void contents(TraceSource source, Map<String, String> facts) {
    Schema schema = source.schema();
    ValueRange values = new ValueRange();
    float[] samples = new float[schema.sampleCount()];
    SequencedMap<HeaderField, DoubleSummaryStatistics> headers = new LinkedHashMap<>();
    schema.fields().stream()
        .filter(field -> field.count() == 1)
        .forEach(field -> headers.put(field, new DoubleSummaryStatistics()));
    TraceSources.scan(
        Communicator.alone(),
        source,
        true,
        (_, count, records) -> {
          for (int i = 0; i < count; i++) {
            int start = i * schema.recordBytes();
            schema.encoding().decode(records, start + schema.headerBytes(), samples);
            values.add(samples);
            headers.forEach((field, range) -> range.accept(field.get(records, start)));
          }
        });
    facts.put("values", values.toString());
    facts.put("headers", schema.fields().size() + ", of which these are not all 0:");
    headers.forEach((field, range) -> {
      if (range.getCount() > 0 && (range.getMin() != 0 || range.getMax() != 0)) {
        facts.put("  " + field.label(), span(range.getMin(), range.getMax()));
      }
    });
  }

  private static String axis(Dimension axis) {
    long last = axis.length() - 1;
    String numbers =
        "%s, %s long, numbered %s"
            .formatted(
                axis.label(),
                axis.length(),
                span((double) axis.first(), (double) axis.logical(last)));
    return axis.unit().equals("unknown")
        ? numbers
        : "%s, %s %s apart from %s"
            .formatted(
                numbers,
                Numbers.show(axis.delta(), 6),
                axis.unit(),
                Numbers.show(axis.origin(), 6));
  }

  private static String grid(BinGrid grid, String unit) {
    return "inlines %s, %s %s apart; crosslines %s, %s %s apart; the first bin is at (%s, %s)"
        .formatted(
            span((double) grid.inlines().min(), (double) grid.inlines().max()),
            Numbers.show(grid.perInline().length(), 4),
            unit,
            span((double) grid.crosslines().min(), (double) grid.crosslines().max()),
            Numbers.show(grid.perCrossline().length(), 4),
            unit,
            Numbers.show(grid.origin().x(), 8),
            Numbers.show(grid.origin().y(), 8));
  }

  private static String span(double from, double to) {
    return Numbers.show(from, 9) + (from == to ? "" : " to " + Numbers.show(to, 9));
  }
}
