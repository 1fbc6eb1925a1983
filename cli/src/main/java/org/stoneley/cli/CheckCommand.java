package org.stoneley.cli;

import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.OptionalDouble;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.stoneley.waves.Checks;
import org.stoneley.waves.MachineCheck;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * The command {@code stoneley check}, which tests each back end and device on cases with exact
 * answers.
 */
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
    MachineCheck check = MachineCheck.ofAll().threads(threads.orZero());
    check = backend == null ? check : check.backend(backend);
    check = device.number == null ? check : check.device(device.number);
    MachineCheck.Report report = (json ? check : check.onDevice(each -> print(out, each))).run();
    out.println(json ? json(report) : report.passed() ? "All cases passed." : "The check FAILED.");
    return report.passed() ? Main.DONE : Main.FAILED;
  }

  private static String json(MachineCheck.Report report) {
    ObjectNode root = JsonMapper.shared().createObjectNode().put("version", 1);
    ArrayNode backends = root.putArray("backends");
    for (MachineCheck.DeviceResult device : report.devices()) {
      ObjectNode entry = backends.addObject().put("backend", device.backend());
      device.number().ifPresent(n -> entry.put("device", n));
      if (device.active() || device.failure().isEmpty()) {
        entry.put("active", device.active()).put("description", Flags.worded(device.description()));
      }
      if (device.active()) {
        ArrayNode cases = entry.putArray("cases");
        device.cases().forEach(result -> fill(cases.addObject(), result));
      }
      device.failure().ifPresent(failure -> entry.put("failure", Flags.worded(failure)));
    }
    return root.put("passed", report.passed()).toPrettyString();
  }

  private static void fill(ObjectNode row, Checks.Result result) {
    row.put("name", result.name())
        .put("misfit", result.misfit())
        .put("limit", result.limit())
        .put("passed", result.passed());
    result.differenceFromCpu().ifPresent(value -> row.put("difference_from_cpu", value));
  }

  private static void print(PrintWriter out, MachineCheck.DeviceResult device) {
    out.println(
        device.backend()
            + (device.active() ? " is active: " : " is not active: ")
            + Flags.worded(device.description()));
    device.failure().ifPresent(failure -> out.println("  FAILED: " + Flags.worded(failure)));
    Map<String, String> lines = new LinkedHashMap<>();
    for (Checks.Result result : device.cases()) {
      OptionalDouble difference = result.differenceFromCpu();
      lines.put(
          "  " + result.name(),
          "%s  misfit %s, limit %s%s"
              .formatted(
                  result.passed() ? "ok" : "FAILED",
                  Show.digits(result.misfit(), 2),
                  Show.digits(result.limit(), 2),
                  difference.isPresent()
                      ? "; differs from cpu by " + Show.digits(difference.getAsDouble(), 2)
                      : ""));
    }
    Show.facts(out, lines);
  }
}
