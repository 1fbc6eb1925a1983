package org.stoneley.formats.internal.geotess;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.stoneley.base.internal.Inputs;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.geotess.GeoTessModel.Layer;
import org.stoneley.formats.internal.geotess.GeoTessModel.Profile;
import org.stoneley.formats.internal.io.TextLine;

/** Reads GeoTess models of formats 1 to 3, and grids, in binary or ASCII. */
public final class GeoTessReader {
  static final String MODEL = "GEOTESSMODEL";
  static final String GRID = "GEOTESSGRID";
  private static final Set<String> TYPES =
      Set.of("DOUBLE", "FLOAT", "LONG", "INT", "SHORT", "BYTE");

  private record NamedGrid(String id, GeoTessGrid grid) {}

  private interface Part<T> {
    T read(GeoTessValues in) throws IOException;
  }

  private GeoTessReader() {}

  public static boolean isModel(Path file) {
    return startsWith(file, MODEL);
  }

  public static boolean isGrid(Path file) {
    return startsWith(file, GRID);
  }

  public static GeoTessModel readModel(Path file) {
    if (isGrid(file)) {
      throw new BadInputException(file + " is a bare GeoTess grid, with no values. Give a model.");
    }
    return read(file, MODEL, in -> model(file, in));
  }

  public static GeoTessGrid readGrid(Path file) {
    return read(file, GRID, GeoTessReader::grid).grid();
  }

  /** A byte-order mark or blank lines may come first. */
  private static boolean startsWith(Path file, String magic) {
    return Inputs.head(file).matches("(?s)\\W*" + magic + ".*");
  }

  private static <T> T read(Path file, String magic, Part<T> part) {
    GeoTessValues in = null;
    try (var stream = new DataInputStream(new BufferedInputStream(Files.newInputStream(file)))) {
      long size = Files.size(file);
      in =
          Inputs.head(file).startsWith(magic + "\0")
              ? new GeoTessValues.Binary(stream, size)
              : new GeoTessValues.Ascii(TextLine.read(file), size);
      return part.read(in);
    } catch (IOException e) {
      if (in == null) {
        throw Inputs.unreadable(file, e);
      }
      throw new BadInputException(
          "%s%s: this GeoTess file cannot be read: %s. Copy or export it again."
              .formatted(
                  file, in.place(), e instanceof EOFException ? "it ends early" : e.getMessage()),
          e);
    }
  }

  private static int version(GeoTessValues in, String magic) throws IOException {
    String found =
        in instanceof GeoTessValues.Binary binary
            ? new String(binary.in().readNBytes(magic.length()), ISO_8859_1)
            : in.text();
    require(found.equals(magic), magic + " is missing");
    return in.count();
  }

  private static GeoTessModel model(Path file, GeoTessValues in) throws IOException {
    int version = version(in, MODEL);
    require(version >= 1 && version <= 3, "its format is " + version + ", not 1, 2 or 3");
    Map<String, String> header = version == 3 ? properties(in) : header(in, version);
    List<String> attributes = names(header, "attributeNames");
    List<String> units = new ArrayList<>(names(header, "attributeUnits"));
    while (units.size() < attributes.size()) {
      units.add("");
    }
    String type = header.getOrDefault("dataType", "").toUpperCase(Locale.ROOT);
    require(TYPES.contains(type), "its data type '" + type + "' is not one of numbers");
    int vertices = in.count();
    List<Layer> layers = new ArrayList<>();
    for (String name : names(header, "layerNames")) {
      layers.add(new Layer(name, in.count()));
    }
    require(vertices > 0 && !layers.isEmpty() && !attributes.isEmpty(), "it is empty");
    Profile[][] profiles = new Profile[vertices][];
    for (int vertex = 0; vertex < vertices; vertex++) {
      profiles[vertex] = new Profile[layers.size()];
      for (int layer = 0; layer < layers.size(); layer++) {
        profiles[vertex][layer] = profile(in, type, attributes.size());
      }
    }
    GeoTessGrid grid = gridOf(file, in, header);
    require(grid.vertexCount() == vertices, "its grid has another number of vertices");
    for (Layer layer : layers) {
      require(layer.tessellation() < grid.tessellations().size(), "a layer has no tessellation");
    }
    return new GeoTessModel(
        header.getOrDefault("modelDescription", "").replace("<NEWLINE>", "\n").strip(),
        header.getOrDefault("earthShape", "WGS84"),
        attributes,
        units,
        layers,
        grid,
        profiles);
  }

  private static GeoTessGrid gridOf(Path file, GeoTessValues in, Map<String, String> header)
      throws IOException {
    String name = in.text();
    String id = in.text();
    NamedGrid named;
    if (name.equals("*")) {
      named = grid(in);
    } else {
      Path beside = file.resolveSibling(name);
      Path other = file.resolveSibling(header.getOrDefault("gridRelativePath", name));
      if (!Files.isRegularFile(beside) && !Files.isRegularFile(other)) {
        throw new BadInputException(
            "%s keeps its grid in %s, which is missing. Put it there.".formatted(file, beside));
      }
      named = read(Files.isRegularFile(beside) ? beside : other, GRID, GeoTessReader::grid);
    }
    require(named.id().equals(id), "its grid has the ID " + named.id() + ", not " + id);
    String euler = header.getOrDefault("eulerRotationAngles", "null");
    if (euler.equalsIgnoreCase("null")) {
      return named.grid();
    }
    List<String> words = List.of(euler.split("[,\\s]+", -1));
    require(
        words.size() == 3 && words.stream().allMatch(TextLine::isNumber),
        "its Euler angles are '" + euler + "'");
    double[] angles = words.stream().mapToDouble(TextLine::parse).toArray();
    return named.grid().rotated(angles[0], angles[1], angles[2]);
  }

  private static Map<String, String> properties(GeoTessValues in) throws IOException {
    Map<String, String> properties = new HashMap<>();
    in.text(); // The Java class that wrote it.
    if (in instanceof GeoTessValues.Ascii ascii) {
      for (String line = ascii.line(); !line.isEmpty(); line = ascii.line()) {
        String[] pair = line.split("=", 2);
        properties.put(pair[0].strip(), pair[pair.length - 1].strip());
      }
    } else {
      for (int left = in.count(); left > 0; left--) {
        properties.put(in.text(), in.text().strip());
      }
    }
    return properties;
  }

  /** The fixed header of formats 1 and 2, under the names that format 3 gives its parts. */
  private static Map<String, String> header(GeoTessValues in, int version) throws IOException {
    Map<String, String> header = new HashMap<>();
    in.text(); // The program, then the date.
    in.text();
    if (version == 2) {
      header.put("earthShape", in.text());
    }
    String description = in.text();
    if (in instanceof GeoTessValues.Ascii ascii) {
      require(description.equals("<model_description>"), "<model_description> is missing");
      StringBuilder lines = new StringBuilder();
      for (String line = ascii.line(); !line.equals("</model_description>"); line = ascii.line()) {
        lines.append(line).append('\n');
      }
      description = lines.toString();
    }
    header.put("modelDescription", description);
    for (String key : List.of("attributeNames", "attributeUnits", "layerNames", "dataType")) {
      header.put(key, in.text().replaceFirst("^(attributes|units|layers):", ""));
    }
    return header;
  }

  private static List<String> names(Map<String, String> header, String key) {
    return Pattern.compile(";")
        .splitAsStream(header.getOrDefault(key, ""))
        .map(String::strip)
        .toList();
  }

  private static Profile profile(GeoTessValues in, String type, int attributes) throws IOException {
    int kind = (int) in.number("BYTE");
    return switch (kind) {
      case 0 -> new Profile(numbers(in, "FLOAT", 2), new float[0]);
      case 1, 2 -> uniform(numbers(in, "FLOAT", kind), numbers(in, type, attributes));
      case 3 -> nodes(in, type, attributes);
      case 4, 5 -> new Profile(new float[0], numbers(in, type, kind == 4 ? attributes : 0));
      default -> throw new IOException("a profile has the type " + kind);
    };
  }

  /** A thin or a constant profile, as two nodes. */
  private static Profile uniform(float[] radii, float[] values) {
    float[] twice = Arrays.copyOf(values, 2 * values.length);
    System.arraycopy(values, 0, twice, values.length, values.length);
    return new Profile(new float[] {radii[0], radii[radii.length - 1]}, twice);
  }

  private static Profile nodes(GeoTessValues in, String type, int attributes) throws IOException {
    int count = in.count();
    require(
        count > 0 && (long) count * attributes < in.size(), "a profile has " + count + " nodes");
    float[] radii = new float[count];
    float[] values = new float[count * attributes];
    for (int i = 0; i < count; i++) {
      radii[i] = (float) in.number("FLOAT");
      System.arraycopy(numbers(in, type, attributes), 0, values, i * attributes, attributes);
    }
    return new Profile(radii, values);
  }

  private static float[] numbers(GeoTessValues in, String type, int count) throws IOException {
    float[] numbers = new float[count];
    for (int i = 0; i < count; i++) {
      numbers[i] = (float) in.number(type);
    }
    return numbers;
  }

  private static NamedGrid grid(GeoTessValues in) throws IOException {
    int version = version(in, GRID);
    require(version == 2, "its grid's format is " + version + ", not 2");
    in.text(); // The program, then the date.
    in.text();
    String id = in.text();
    int[] sizes = indices(in, 4, (int) Math.min(in.size(), Integer.MAX_VALUE) / 3);
    int[] levelsOf = indices(in, 2 * sizes[0], sizes[1]);
    int[] trianglesOf = indices(in, 2 * sizes[1], sizes[2]);
    double[] vertices = new double[3 * sizes[3]];
    for (int i = 0; i < vertices.length; i++) {
      vertices[i] = in.number("DOUBLE");
      require(Math.abs(vertices[i]) < 1.001, "a vertex is not a unit vector");
    }
    int[] corners = indices(in, 3 * sizes[2], sizes[3] - 1);
    List<int[]> finest = new ArrayList<>();
    for (int i = 0; i < sizes[0]; i++) {
      int level = levelsOf[2 * i + 1] - 1;
      require(
          level >= 0 && trianglesOf[2 * level] < trianglesOf[2 * level + 1], "a level is empty");
      finest.add(
          Arrays.copyOfRange(corners, 3 * trianglesOf[2 * level], 3 * trianglesOf[2 * level + 1]));
    }
    return new NamedGrid(id, new GeoTessGrid(vertices, finest));
  }

  private static int[] indices(GeoTessValues in, int count, int largest) throws IOException {
    int[] indices = new int[count];
    for (int i = 0; i < count; i++) {
      indices[i] = in.count();
      require(indices[i] <= largest, "its grid has a number out of range");
    }
    return indices;
  }

  private static void require(boolean sound, String problem) throws IOException {
    if (!sound) {
      throw new IOException(problem);
    }
  }
}
