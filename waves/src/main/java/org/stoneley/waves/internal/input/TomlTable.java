package org.stoneley.waves.internal.input;

import static org.stoneley.base.internal.Numbers.show;

import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.stoneley.base.Vec3;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.BadValueException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * A table of a case file, whose getters refuse a wrong value by its place. Readers write defaults
 * and conversions back, so the tree ends up as the resolved case.
 */
final class TomlTable {
  private final ObjectNode node;
  private final String path;
  private final Document document;

  TomlTable(ObjectNode node, String path, Document document) {
    this.node = node;
    this.path = path;
    this.document = document;
  }

  /** An error at a key, or at the table itself if the key is empty. */
  BadInputException error(String key, String message) {
    return new BadInputException(document.place(Document.join(path, key)) + ": " + message);
  }

  void warn(String key, String message) {
    document.warn(document.place(Document.join(path, key)) + ": " + message);
  }

  /** Refuses every other key. */
  TomlTable allow(String... keys) {
    return allow(List.of(keys), List.of());
  }

  TomlTable allow(List<String> some, List<String> more) {
    List<String> known = Stream.concat(some.stream(), more.stream()).toList();
    for (String key : node.propertyNames()) {
      if (!known.contains(key)) {
        throw error(key, "unknown key. " + Spelling.suggest(key, known));
      }
    }
    return this;
  }

  boolean has(String key) {
    return node.has(key);
  }

  boolean isText(String key) {
    return node.path(key).isString();
  }

  boolean isNumber(String key) {
    return node.path(key).isNumber();
  }

  boolean isTable(String key) {
    return node.path(key).isObject();
  }

  boolean isEmptyList(String key) {
    return node.path(key).isArray() && node.path(key).isEmpty();
  }

  /** Which of these keys is present, where exactly one must be. */
  String oneOf(String... keys) {
    List<String> present = List.of(keys).stream().filter(this::has).toList();
    if (present.size() != 1) {
      throw error(
          present.isEmpty() ? "" : present.getLast(),
          "give exactly one of " + String.join(", ", keys) + ".");
    }
    return present.getFirst();
  }

  void set(String key, Object value) {
    node.set(key, JsonMapper.shared().valueToTree(value));
  }

  /** Moves a value from another spelling of its key, unless the table has both. */
  TomlTable alias(String other, String key) {
    if (has(other) && !has(key)) {
      node.set(key, node.remove(other));
    }
    return this;
  }

  /** Supplies a value unless the table has one. */
  TomlTable byDefault(String key, Object value) {
    if (!has(key)) {
      set(key, value);
    }
    return this;
  }

  TomlTable table(String key) {
    if (get(key, "a table") instanceof ObjectNode child) {
      return new TomlTable(child, Document.join(path, key), document);
    }
    throw wrong(key, "one table, as [" + Document.join(path, key) + "] or { key = value }");
  }

  /** The entries of an array of tables, which messages count from 1. */
  List<TomlTable> tables(String key, int limit) {
    String expected = "one or more [[" + Document.join(path, key) + "]] tables, in double brackets";
    JsonNode array = get(key, expected);
    if (!array.isArray() || array.isEmpty() || !array.valueStream().allMatch(JsonNode::isObject)) {
      throw wrong(key, expected);
    }
    if (array.size() > limit) {
      throw error(key, "there are " + array.size() + ", and the limit is " + limit + ".");
    }
    List<TomlTable> tables = new ArrayList<>();
    for (JsonNode entry : array) {
      String place = Document.join(path, key) + "[" + (tables.size() + 1) + "]";
      tables.add(new TomlTable((ObjectNode) entry, place, document));
    }
    return tables;
  }

  double number(String key) {
    JsonNode value = get(key, "a number");
    if (!isFinite(value)) {
      throw wrong(
          key, value.isString() ? "a number in SI units, without quotes" : "a finite number");
    }
    return asDouble(value);
  }

  double positive(String key) {
    double value = number(key);
    if (value <= 0) {
      throw wrong(key, "a number above 0");
    }
    return value;
  }

  double between(String key, double low, double high) {
    double value = number(key);
    if (value < low || value > high) {
      throw wrong(key, "a number from " + show(low) + " to " + show(high));
    }
    return value;
  }

  int integer(String key, int low, int high) {
    double value = number(key);
    if (value != Math.rint(value) || value < low || value > high) {
      throw wrong(key, "a whole number from " + low + " to " + high);
    }
    return (int) value;
  }

  /** A quality factor: infinite if it is absent or {@code inf}. */
  double quality(String key) {
    if (node.path(key).isNumber() && asDouble(node.path(key)) == Double.POSITIVE_INFINITY) {
      node.remove(key);
    }
    return has(key) ? number(key) : Double.POSITIVE_INFINITY;
  }

  boolean flag(String key) {
    if (!get(key, "true or false").isBoolean()) {
      throw wrong(key, "true or false");
    }
    return node.path(key).booleanValue();
  }

  /** A list of finite numbers, of any length if {@code count} is 0. */
  double[] numbers(String key, int count, String form) {
    JsonNode array = get(key, form);
    if (!array.isArray()
        || (count == 0 ? array.isEmpty() : array.size() != count)
        || !array.valueStream().allMatch(TomlTable::isFinite)) {
      throw wrong(key, form);
    }
    return array.valueStream().mapToDouble(TomlTable::asDouble).toArray();
  }

  /** Marks the whole case as 2D. */
  void become2D() {
    document.become2D();
  }

  boolean is2D() {
    return document.is2D();
  }

  /** The length of a list, or 0 for any other value. */
  int length(String key) {
    return node.path(key).isArray() ? node.path(key).size() : 0;
  }

  /** A position or a direction. In 2D its y is 0. */
  Vec3 vector(String key) {
    return Vec3.of(byAxis(key, "numbers", "", 0));
  }

  /** A list of two or more positions. */
  List<Vec3> vectors(String key) {
    String form = "a list of two or more points, each " + axesForm("numbers", "");
    JsonNode list = get(key, form);
    if (!list.isArray() || list.size() < 2 || !list.valueStream().allMatch(JsonNode::isArray)) {
      throw wrong(key, form);
    }
    return list.valueStream()
        .map(point -> new TomlTable(node.objectNode().set(key, point), path, document).vector(key))
        .toList();
  }

  /** A number for each of x, y and z. A 2D case gives none for y, which takes a stand-in. */
  double[] byAxis(String key, String kind, String prefix, double y) {
    if (length(key) == (is2D() ? 3 : 2)) {
      throw wrong(
          key,
          axesForm(kind, prefix)
              + (is2D()
                  ? ": the domain has no y, so the case is 2D"
                  : ": the domain has a y, so the case is 3D"));
    }
    double[] given = numbers(key, is2D() ? 2 : 3, axesForm(kind, prefix));
    return is2D() ? new double[] {given[0], y, given[1]} : given;
  }

  private String axesForm(String kind, String prefix) {
    return (is2D() ? "two %s, [%2$sx, %2$sz]" : "three %s, [%2$sx, %2$sy, %2$sz]")
        .formatted(kind, prefix);
  }

  /** Counts along x, y and z, whose product is at most {@code limit}. */
  int[] shape(String key, long limit) {
    String kind = "whole numbers of 1 or more";
    String form = axesForm(kind, "n");
    double[] n = byAxis(key, kind, "n", 1);
    for (double count : n) {
      if (count < 1 || count > Integer.MAX_VALUE || count != Math.rint(count)) {
        throw wrong(key, form);
      }
    }
    if (n[0] * n[1] * n[2] > limit) {
      throw error(
          key, "that is " + show(n[0] * n[1] * n[2]) + " points, and the limit is " + limit + ".");
    }
    return new int[] {(int) n[0], (int) n[1], (int) n[2]};
  }

  String text(String key) {
    if (!get(key, "text in quotes").isString()) {
      throw wrong(key, "text in quotes");
    }
    return node.path(key).stringValue();
  }

  /** One of the options, in any letter case. */
  String choice(String key, String... options) {
    get(key, "one of " + String.join(", ", options));
    String chosen = match(key, text(key), List.of(options));
    set(key, chosen);
    return chosen;
  }

  /** Some of the options, as a list or as text with commas. */
  List<String> choices(String key, List<String> options) {
    JsonNode value = get(key, "a list");
    if (!value.isString()
        && !(value.isArray() && value.valueStream().allMatch(JsonNode::isString))) {
      throw wrong(key, "a list of names in quotes, from " + String.join(", ", options));
    }
    List<String> words =
        value.isString()
            ? List.of(value.stringValue().split(",", -1))
            : value.valueStream().map(JsonNode::stringValue).toList();
    return words.stream().map(word -> match(key, word, options)).distinct().toList();
  }

  /** Names or whole numbers, one or a list, as text. */
  List<String> labels(String key) {
    String form = "a name in quotes, a number, or a list of them";
    JsonNode value = get(key, form);
    List<JsonNode> all = value.isArray() ? value.valueStream().toList() : List.of(value);
    if (!all.stream().allMatch(one -> one.isString() || one.isIntegralNumber())) {
      throw wrong(key, form);
    }
    return all.stream().map(JsonNode::asString).toList();
  }

  /** A number above 0 for each of two directions. One number stands for both. */
  double[] pair(String key, String form) {
    double[] two =
        node.path(key).isNumber() ? new double[] {number(key), number(key)} : numbers(key, 2, form);
    if (!(two[0] > 0 && two[1] > 0)) {
      throw wrong(key, form + ", above 0");
    }
    return two;
  }

  /** Two whole numbers, whose product is at most {@code limit}. */
  int[] counts(String key, String form, int limit) {
    double[] n = numbers(key, 2, form);
    if (n[0] < 1
        || n[1] < 1
        || n[0] != Math.rint(n[0])
        || n[1] != Math.rint(n[1])
        || n[0] * n[1] > limit) {
      throw wrong(key, form + ", from 1 to " + limit + " in all");
    }
    return new int[] {(int) n[0], (int) n[1]};
  }

  /** The table of a key whose value may instead be only that table's {@code file}. */
  TomlTable fileTable(String key) {
    if (isText(key)) {
      set(key, Map.of("file", text(key)));
    }
    return table(key);
  }

  /** Refuses the first of these keys that is present. */
  void refuse(List<String> keys, String message) {
    keys.stream()
        .filter(this::has)
        .findFirst()
        .ifPresent(key -> {
          throw error(key, message);
        });
  }

  /** Reads the file that a key names, and adds the key's place to what the reader refuses. */
  <T> T file(String key, Function<Path, T> reader) {
    Path file = existing(key, text(key), false);
    return at(key, () -> reader.apply(file));
  }

  /** The same, for a key that names one file or a list of them. */
  <T> T files(String key, Function<List<Path>, T> reader) {
    List<Path> files = paths(key, false);
    return at(key, () -> reader.apply(files));
  }

  /** The files that a key names. With {@code sets} they may be folders, as JavaSeis's are. */
  List<Path> paths(String key, boolean sets) {
    if (isEmptyList(key)) {
      throw wrong(key, "a file's name in quotes, or a list of them");
    }
    return labels(key).stream().map(name -> existing(key, name, sets)).distinct().toList();
  }

  private Path existing(String key, String name, boolean sets) {
    Path file = at(key, () -> document.resolve(name));
    if (!Files.isRegularFile(file) && !(sets && Files.isDirectory(file))) {
      throw error(key, "there is no file " + file + ". Paths are relative to the case file.");
    }
    return file;
  }

  Path path(String key) {
    String name = text(key);
    return at(key, () -> document.resolve(name));
  }

  /** Makes a value, which checks itself, and gives its refusal the place of the key at fault. */
  <T> T make(Supplier<T> value) {
    try {
      return value.get();
    } catch (BadValueException e) {
      throw error(e.name(), e.reason());
    }
  }

  /** The same, for a check that makes nothing. */
  void check(Runnable rule) {
    make(() -> {
      rule.run();
      return true;
    });
  }

  /** Does some work, and adds a key's place to what it refuses. */
  <T> T at(String key, Supplier<T> work) {
    try {
      return work.get();
    } catch (BadInputException | InvalidPathException e) {
      throw error(key, String.valueOf(e.getMessage()));
    }
  }

  private String match(String key, String word, List<String> options) {
    return options.stream()
        .filter(word.strip()::equalsIgnoreCase)
        .findFirst()
        .orElseThrow(
            () -> error(key, "\"" + word + "\" is unknown. " + Spelling.suggest(word, options)));
  }

  private JsonNode get(String key, String expected) {
    if (!has(key)) {
      throw error(key, "missing. Give " + expected + ".");
    }
    return node.path(key);
  }

  private BadInputException wrong(String key, String expected) {
    String found = node.path(key).toString();
    return error(
        key,
        "found %s. Give %s."
            .formatted(found.length() > 60 ? found.substring(0, 57) + "..." : found, expected));
  }

  private static boolean isFinite(JsonNode value) {
    return value.isNumber() && Double.isFinite(asDouble(value));
  }

  /** Unlike the node's own conversion, this overflows to infinity instead of throwing. */
  private static double asDouble(JsonNode value) {
    return value.numberValue().doubleValue();
  }
}
