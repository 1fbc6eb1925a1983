package org.stoneley.waves.internal.input;

import static org.stoneley.base.internal.Numbers.show;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.IntStream;
import org.stoneley.compute.internal.backends.Backends;
import org.stoneley.earth.ModelBounds;
import org.stoneley.earth.Property;
import org.stoneley.earth.RegularGrid;
import org.stoneley.earth.VelocityModel;
import org.stoneley.earth.internal.GriddedModel;
import org.stoneley.earth.internal.Samples;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.internal.problem.Feature;
import org.stoneley.propagation.internal.problem.Models;
import org.stoneley.waves.internal.survey.FieldShots;

/** Reads a case whose {@code [data]} stands for its time axis, its sources and its receivers. */
final class ImagingReader {
  private static final List<String> PARAMETERS = List.of("vp", "vs", "density");
  private static final int MOST_ITERATIONS = 10_000;

  private ImagingReader() {}

  static ImagingFile read(Path file) {
    String toml = Texts.read(file);
    Document document = new Document(file.toString(), toml, file.resolveSibling(""));
    TomlTable root =
        CaseReader.versioned(new TomlTable(CaseReader.tree(toml, file.toString()), "", document));
    if (!root.has("data")) {
      throw root.error(
          "data",
          "missing. Give a [data] table with the file of recorded shots and their wavelet.");
    }
    root.refuse(
        List.of("time", "sources", "receivers", "survey"),
        "the recorded data give the times, the sources and the receivers. Remove this table.");
    root.allow("version", "domain", "model", "data", "inversion", "migration", "solver");
    root.table("domain")
        .refuse(List.of("topography"), "imaging needs a level top. Remove this key.");
    Domain domain = DomainReader.box(root.table("domain"));
    VelocityModel model = model(root.table("model"), domain);
    TomlTable solver = optional(root, "solver").allow("backend", "refinement");
    return new ImagingFile(
        domain,
        model,
        data(root.table("data"), document.place("data")),
        inversion(optional(root, "inversion")),
        migration(optional(root, "migration")),
        solver.has("backend")
            ? solver.choice("backend", Backends.names().toArray(String[]::new))
            : null,
        solver.has("refinement") ? solver.between("refinement", 0.5, 8) : null,
        document.warnings(),
        document.files());
  }

  private static TomlTable optional(TomlTable root, String key) {
    return root.byDefault(key, Map.of()).table(key);
  }

  private static VelocityModel model(TomlTable table, Domain domain) {
    GriddedModel read = ModelReader.readWholeGrid(table, domain);
    TomlTable keys = table.table("grid");
    keys.refuse(
        List.of("nonlinearity", "absorption", "tilt", "azimuth"),
        "imaging takes linear materials with constant Q, isotropic or VTI. Remove this key.");
    int[] shape =
        keys.has("shape") ? keys.shape("shape", Integer.MAX_VALUE - 8) : new int[] {1, 1, 1};
    Arrays.setAll(shape, axis -> read.count(axis) > 1 ? read.count(axis) : shape[axis]);
    if (domain.axes().stream().anyMatch(axis -> shape[axis] == 1)) {
      throw keys.error(
          "shape",
          "the result lies on this grid, so it needs two or more samples along each axis.");
    }
    RegularGrid grid =
        keys.make(
            () -> new RegularGrid(read.origin(), read.spacing(), shape[0], shape[1], shape[2]));
    Map<Property, Samples> given = new EnumMap<>(Property.class);
    given.putAll(Map.of(Property.VP, read.vp(), Property.DENSITY, read.density()));
    if (read.vs().max() > 0) {
      given.put(Property.VS, read.vs());
    }
    Map.of(Property.QP, read.qp(), Property.QS, read.qs())
        .forEach((quality, samples) ->
            given.compute(quality, (_, _) -> Double.isFinite(samples.min()) ? samples : null));
    GriddedModel.GriddedAnisotropy vti = read.anisotropy();
    if (vti != null) {
      given.putAll(
          Map.of(
              Property.EPSILON,
              vti.epsilon(),
              Property.DELTA,
              vti.delta(),
              Property.GAMMA,
              vti.gamma()));
    }
    VelocityModel.Builder model = VelocityModel.gridded(grid).surelySi();
    given.forEach((property, samples) -> model.set(property, values(samples, grid)));
    double reference = ModelReader.referenceFrequency(table, Feature.of(read, domain).keySet());
    VelocityModel built =
        keys.make(() -> (reference > 0 ? model.referenceFrequency(reference) : model).build());
    table.check(() -> Models.within(built, domain, _ -> {}));
    return built;
  }

  private static float[] values(Samples samples, RegularGrid grid) {
    float[] values = new float[grid.size()];
    for (int n = 0; n < values.length; n++) {
      values[n] = samples.get(n / grid.nz() / grid.ny(), n / grid.nz() % grid.ny(), n % grid.nz());
    }
    return values;
  }

  private static ImagingFile.Data data(TomlTable table, String place) {
    table.allow(
        List.of("file", "wavelet", "source", "spreading", "stack", "offsets", "times"),
        List.of("origin", "azimuth", "max_crossline", "source_depth", "receiver_depth", "record"));
    if (!table.is2D()) {
      table.refuse(List.of("spreading", "max_crossline"), "this key is for a 2D case. Remove it.");
    }
    if (!table.has("wavelet")) {
      throw table.error("wavelet", "missing. Give it as for a source, or \"estimate\".");
    }
    boolean estimated = table.isText("wavelet") && !table.choice("wavelet", "estimate").isEmpty();
    return new ImagingFile.Data(
        place,
        table.paths("file", true),
        estimated ? null : WaveletReader.read(table.table("wavelet")),
        table.has("source") ? table.choice("source", "pressure", "force", "explosion") : null,
        table.has("spreading") ? table.choice("spreading", "point", "line").equals("point") : null,
        table.has("stack") ? table.flag("stack") : null,
        SurveyReader.frame(table, false),
        table.byDefault("max_crossline", SurveyReader.MAX_CROSSLINE).positive("max_crossline"),
        new FieldShots.Overrides(
            SurveyReader.depth(table, "source_depth"),
            SurveyReader.depth(table, "receiver_depth"),
            table.has("record")
                ? Receiver.Recording.named(
                    table.choice("record", Receiver.Recording.KEYS.toArray(String[]::new)))
                : null,
            false),
        table.has("offsets") ? range(table, "offsets") : List.of(),
        table.has("times") ? range(table, "times") : List.of());
  }

  private static List<Double> range(TomlTable table, String key) {
    double[] ends = table.numbers(key, 2, "two numbers in SI units, [low, high]");
    if (!(ends[0] >= 0 && ends[0] < ends[1])) {
      throw table.error(
          key,
          "found [%s, %s]. Give [low, high], from 0 up.".formatted(show(ends[0]), show(ends[1])));
    }
    return List.of(ends[0], ends[1]);
  }

  private static ImagingFile.Inversion inversion(TomlTable table) {
    table.allow(
        "parameters",
        "bounds",
        "fixed_above",
        "bands",
        "iterations",
        "misfit",
        "hold_back",
        "smoothing",
        "total_variation");
    TomlTable limits = optional(table, "bounds").allow(PARAMETERS, List.of());
    Map<Property, ModelBounds.Interval> ranges = new EnumMap<>(Property.class);
    for (String key : PARAMETERS.stream().filter(limits::has).toList()) {
      List<Double> ends = range(limits, key);
      ranges.put(property(key), new ModelBounds.Interval(ends.getFirst(), ends.getLast()));
    }
    if (table.isEmptyList("parameters")) {
      throw table.error("parameters", "there are none. Give some of vp, vs and density.");
    }
    return new ImagingFile.Inversion(
        table.has("parameters")
            ? table.choices("parameters", PARAMETERS).stream().map(ImagingReader::property).toList()
            : List.of(),
        limits.make(() -> new ModelBounds(ranges)),
        table.has("fixed_above") ? table.number("fixed_above") : null,
        table.has("bands") ? bands(table) : List.of(),
        table.has("iterations") ? table.integer("iterations", 1, MOST_ITERATIONS) : null,
        table.has("misfit") ? table.choice("misfit", "least_squares", "robust", "adaptive") : null,
        table.has("hold_back") ? table.integer("hold_back", 0, Integer.MAX_VALUE) : null,
        table.has("smoothing")
            ? Arrays.stream(table.pair("smoothing", "a length in metres, or [level, vertical]"))
                .boxed()
                .toList()
            : List.of(),
        table.has("total_variation") ? table.between("total_variation", 0, 1000) : null);
  }

  private static List<Double> bands(TomlTable table) {
    double[] edges = table.numbers("bands", 0, "the upper edge of each band in Hz, as [3, 5, 10]");
    if (IntStream.range(0, edges.length).anyMatch(n -> edges[n] <= (n == 0 ? 0 : edges[n - 1]))) {
      throw table.error("bands", "give rising frequencies above 0, as [3, 5, 10].");
    }
    return Arrays.stream(edges).boxed().toList();
  }

  private static Property property(String key) {
    return Property.valueOf(key.toUpperCase(Locale.ROOT));
  }

  private static ImagingFile.Migration migration(TomlTable table) {
    table.allow("max_frequency", "smoothing", "iterations");
    return new ImagingFile.Migration(
        table.has("max_frequency") ? table.positive("max_frequency") : null,
        table.has("smoothing") ? table.between("smoothing", 0, 1e9) : null,
        table.has("iterations") ? table.integer("iterations", 0, MOST_ITERATIONS) : null);
  }
}
