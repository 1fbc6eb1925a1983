package org.stoneley.cli;

import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.backends.Backends;
import org.stoneley.formats.BadInputException;
import org.stoneley.waves.Checks;
import org.stoneley.waves.internal.run.Devices;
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
    description = "Runs small exact cases on each back end, and says which are active.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class CheckCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Option(names = "--backend", paramLabel = "NAME", description = "Default: each in turn.")
  @Nullable String backend;

  @Mixin Threads threads;

  @Option(names = "--json", description = "Prints JSON, for scripts.")
  boolean json;

  @Override
  public Integer call() {
    PrintWriter out = spec.commandLine().getOut();
    int count = threads.orZero();
    ObjectNode report = JsonMapper.shared().createObjectNode().put("version", 1);
    ArrayNode backends = report.putArray("backends");
    List<String> names =
        backend == null
            ? Backends.names().stream().filter(name -> !name.equals("auto")).toList()
            : List.of(backend);
    for (String name : names) {
      ObjectNode entry = backends.addObject().put("backend", name);
      check(name, count, entry);
      if (!json) {
        print(out, entry);
      }
    }
    List<JsonNode> cases =
        backends.valueStream().flatMap(entry -> entry.path("cases").valueStream()).toList();
    boolean passed = !cases.isEmpty() && cases.stream().allMatch(c -> c.path("passed").asBoolean());
    report.put("passed", passed);
    out.println(
        json ? report.toPrettyString() : passed ? "All cases passed." : "The check FAILED.");
    return passed ? Main.DONE : Main.FAILED;
  }

  private void check(String name, int count, ObjectNode entry) {
    try (Backend device = Devices.open(name, count)) {
      entry.put("active", true).put("description", device.description());
    } catch (BadInputException absent) {
      if (backend != null) {
        throw absent;
      }
      entry.put("active", false).put("description", absent.getMessage());
      return;
    }
    ArrayNode cases = entry.putArray("cases");
    for (Checks.Result result : Checks.run(name, count)) {
      cases
          .addObject()
          .put("name", result.name())
          .put("misfit", result.misfit())
          .put("limit", result.limit())
          .put("passed", result.passed());
    }
  }

  private static void print(PrintWriter out, JsonNode entry) {
    out.println(
        entry.path("backend").asString()
            + (entry.path("active").asBoolean() ? " is active: " : " is not active: ")
            + entry.path("description").asString());
    Map<String, String> lines = new LinkedHashMap<>();
    for (JsonNode result : entry.path("cases")) {
      lines.put(
          "  " + result.path("name").asString(),
          "%s  misfit %s, limit %s"
              .formatted(
                  result.path("passed").asBoolean() ? "ok" : "FAILED",
                  Show.digits(result.path("misfit").asDouble(), 2),
                  Show.digits(result.path("limit").asDouble(), 2)));
    }
    Show.facts(out, lines);
  }
}
