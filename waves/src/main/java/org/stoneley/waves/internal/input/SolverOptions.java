package org.stoneley.waves.internal.input;

import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalDouble;
import java.util.OptionalInt;
import org.stoneley.compute.internal.backends.Backends;
import org.stoneley.formats.BadInputException;
import org.stoneley.parallel.internal.transport.Launcher;
import org.stoneley.propagation.internal.method.Accuracy;
import org.stoneley.propagation.internal.method.Refinement;
import org.stoneley.propagation.internal.run.Methods;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * A simulation's solver settings, such as the method, the back end and the tolerance: a case's
 * {@code [solver]} table, or flags on top of it. Both pass the same checks.
 */
public final class SolverOptions {
  private static final List<String> METHODS = Methods.names();

  private final ObjectNode values;
  private final Optional<String> method;
  private final String backend;
  private final OptionalInt device;
  private final OptionalInt threads;
  private final Accuracy accuracy;
  private final boolean verifies;
  private final List<String> formats;
  private final OptionalInt checkpointEvery;

  SolverOptions(ObjectNode values, TomlTable table) {
    this.values = values;
    for (String key : List.of("checkpoint_every", "time_step", "absorbing_points")) {
      table.alias(key.replace('_', '-'), key);
    }
    table.allow(
        "method",
        "backend",
        "device",
        "threads",
        "ranks",
        "tolerance",
        "verify",
        "refinement",
        "spacing",
        "order",
        "format",
        "checkpoint_every",
        "time_step",
        "absorbing_points",
        "decomposition",
        "overlap",
        "subdomains");
    method = table.has("method") ? Optional.of(table.text("method")) : Optional.empty();
    backend =
        table
            .byDefault("backend", "auto")
            .choice("backend", Backends.names().toArray(String[]::new));
    device =
        table.has("device")
            ? OptionalInt.of(table.integer("device", 0, 1023))
            : OptionalInt.empty();
    threads = count(table, "threads", 1024);
    count(table, "ranks", 1 << 20);
    accuracy =
        new Accuracy(
            table.byDefault("tolerance", 0.03).between("tolerance", 1e-4, 0.5),
            positive(table, "spacing"),
            count(table, "order", 1000),
            positive(table, "time_step"),
            count(table, "absorbing_points", 1000),
            decomposition(table),
            table.has("refinement")
                ? new Refinement(table.between("refinement", 0.25, 64))
                : Refinement.NONE);
    verifies = table.has("verify") ? table.flag("verify") : !accuracy.fixesResolution();
    formats =
        table.has("format")
            ? table.choices("format", List.of("csv", "mseed", "sac", "segy")).stream()
                .filter(name -> !name.equals("csv"))
                .toList()
            : List.of();
    checkpointEvery =
        table.has("checkpoint_every")
            ? OptionalInt.of(table.integer("checkpoint_every", 0, Integer.MAX_VALUE))
            : OptionalInt.empty();
  }

  /** The method's name in lower case, if it is known. */
  public static String methodNamed(String name) {
    String lower = name.strip().toLowerCase(Locale.ROOT);
    if (METHODS.contains(lower)) {
      return lower;
    }
    throw new BadInputException(
        "The method \"" + name + "\" is unknown. " + Spelling.suggest(name, METHODS));
  }

  public SolverOptions overriddenBy(Map<String, Object> overrides) {
    ObjectNode merged = values.deepCopy();
    merged.setAll(JsonMapper.shared().<ObjectNode>valueToTree(overrides));
    return of(merged);
  }

  public static SolverOptions of(ObjectNode values) {
    return new SolverOptions(
        values, new TomlTable(values, "", new Document("Solver options", "", Path.of(""))));
  }

  /** The method as the user named it. A flag may still override one that is unknown. */
  public Optional<String> method() {
    return method;
  }

  public String backend() {
    return backend;
  }

  public OptionalInt device() {
    return device;
  }

  /** The threads of each of so many ranks. By default those on a machine share its processors. */
  public int threads(int ranks) {
    return threads.orElse(Launcher.processorsEach(ranks));
  }

  public OptionalInt ranks() {
    return values.has("ranks") ? OptionalInt.of(values.path("ranks").asInt()) : OptionalInt.empty();
  }

  public Accuracy accuracy() {
    return accuracy;
  }

  /** Whether the run measures its error. */
  public boolean verifies() {
    return verifies;
  }

  /** Whether the check was asked for, and is not just the default. */
  public boolean insistsOnCheck() {
    return verifies && values.has("verify");
  }

  /** Whether a run whose error is over the tolerance may go on to a finer plan. */
  public boolean refines() {
    return verifies && accuracy.spacing().isEmpty() && accuracy.timeStep().isEmpty();
  }

  /** Whether no other method is named. */
  public boolean allows(String used) {
    return method.map(name -> methodNamed(name).equals(used)).orElse(true);
  }

  /**
   * Whether an earlier run's settings are these. Where these name no method any will do, and so
   * will a greater refinement.
   */
  public boolean asksFor(String used, SolverOptions earlier) {
    return allows(used)
        && earlier.accuracy.refinement().factor() >= accuracy.refinement().factor()
        && earlier.accuracy.equals(accuracy.with(earlier.accuracy.refinement()));
  }

  /** The formats to write beside CSV. */
  public List<String> formats() {
    return formats;
  }

  /** Steps, or 0 for no checkpoints. Without a value, the clock decides. */
  public OptionalInt checkpointEvery() {
    return checkpointEvery;
  }

  /** The table for the resolved case. */
  public ObjectNode resolved() {
    return values.deepCopy();
  }

  private static Accuracy.Decomposition decomposition(TomlTable table) {
    boolean local =
        table.has("decomposition")
            && table.choice("decomposition", "global", "local").equals("local");
    if (!local) {
      table.refuse(
          List.of("overlap"), "only local Fourier bases overlap. Set decomposition to local.");
    }
    return new Accuracy.Decomposition(
        local,
        table.has("overlap")
            ? OptionalInt.of(table.integer("overlap", 2, 256))
            : OptionalInt.empty(),
        table.has("subdomains")
            ? Arrays.stream(table.shape("subdomains", 1 << 20)).boxed().toList()
            : List.of());
  }

  private static OptionalInt count(TomlTable table, String key, int limit) {
    return table.has(key) ? OptionalInt.of(table.integer(key, 1, limit)) : OptionalInt.empty();
  }

  private static OptionalDouble positive(TomlTable table, String key) {
    return table.has(key) ? OptionalDouble.of(table.positive(key)) : OptionalDouble.empty();
  }
}
