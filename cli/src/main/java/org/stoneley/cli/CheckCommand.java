package org.stoneley.cli;

import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.OptionalInt;
import java.util.concurrent.Callable;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.DeviceException;
import org.stoneley.compute.internal.backends.Backends;
import org.stoneley.formats.BadInputException;
import org.stoneley.propagation.internal.run.Devices;
import org.stoneley.waves.Checks;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

@Command(
    name = "check",
    description = "Runs small exact cases on each back end and device, and says which are active.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class CheckCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Option(names = "--backend", paramLabel = "NAME", description = "Default: each in turn.")
  @Nullable String backend;

  @Mixin DeviceNumber device;
  @Mixin Threads threads;

  @Option(names = "--json", description = "Prints JSON, for scripts.")
  boolean json;

  @Override
  public Integer call() {
    PrintWriter out = spec.commandLine().getOut();
    int count = threads.orZero();
    ObjectNode report = JsonMapper.shared().createObjectNode().put("version", 1);
    ArrayNode backends = report.putArray("backends");
    if (backend == null && device.given().isPresent()) {
      throw new BadInputException(
          "Each back end numbers its own devices. Add --backend cuda or --backend opencl.");
    }
    List<String> names =
        backend == null
            ? Backends.names().stream().filter(name -> !name.equals("auto")).toList()
            : List.of(backend);
    for (String name : names) {
      for (OptionalInt number : devices(name)) {
        ObjectNode entry = backends.addObject().put("backend", name);
        number.ifPresent(n -> entry.put("device", n));
        try {
          check(name, count, number, entry);
        } catch (DeviceException e) {
          // One broken driver must not hide the devices that come after it.
          entry.put("failure", e.getMessage());
        }
        if (!json) {
          print(out, entry);
        }
      }
    }
    List<JsonNode> cases =
        backends.valueStream().flatMap(entry -> entry.path("cases").valueStream()).toList();
    boolean passed =
        !cases.isEmpty()
            && cases.stream().allMatch(c -> c.path("passed").asBoolean())
            && backends.valueStream().noneMatch(entry -> entry.has("failure"));
    report.put("passed", passed);
    out.println(
        json ? report.toPrettyString() : passed ? "All cases passed." : "The check FAILED.");
    return passed ? Main.DONE : Main.FAILED;
  }

  /** A back end with no device gets one try all the same, which then gives the reason. */
  private List<OptionalInt> devices(String name) {
    if (device.given().isPresent() || !List.of("opencl", "cuda").contains(name)) {
      return List.of(device.given());
    }
    try {
      return IntStream.range(0, Backends.devices(name).size()).mapToObj(OptionalInt::of).toList();
    } catch (DeviceException _) {
      return List.of(OptionalInt.empty());
    }
  }

  private void check(String name, int count, OptionalInt number, ObjectNode entry) {
    try (Backend open = Devices.open(name, count, number)) {
      entry.put("active", true).put("description", open.description());
    } catch (BadInputException absent) {
      if (backend != null) {
        throw absent;
      }
      entry.put("active", false).put("description", absent.getMessage());
      return;
    }
    ArrayNode cases = entry.putArray("cases");
    for (Checks.Result result : Checks.run(name, count, number)) {
      ObjectNode row =
          cases
              .addObject()
              .put("name", result.name())
              .put("misfit", result.misfit())
              .put("limit", result.limit())
              .put("passed", result.passed());
      result.differenceFromCpu().ifPresent(value -> row.put("difference_from_cpu", value));
    }
  }

  private static void print(PrintWriter out, JsonNode entry) {
    out.println(
        entry.path("backend").asString()
            + (entry.path("active").asBoolean() ? " is active: " : " is not active: ")
            + entry.path("description").asString());
    if (entry.has("failure")) {
      out.println("  FAILED: " + entry.path("failure").asString());
    }
    Map<String, String> lines = new LinkedHashMap<>();
    for (JsonNode result : entry.path("cases")) {
      lines.put(
          "  " + result.path("name").asString(),
          "%s  misfit %s, limit %s%s"
              .formatted(
                  result.path("passed").asBoolean() ? "ok" : "FAILED",
                  Show.digits(result.path("misfit").asDouble(), 2),
                  Show.digits(result.path("limit").asDouble(), 2),
                  result.has("difference_from_cpu")
                      ? "; differs from cpu by "
                          + Show.digits(result.path("difference_from_cpu").asDouble(), 2)
                      : ""));
    }
    Show.facts(out, lines);
  }
}
