package org.stoneley.cli;

import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.Callable;
import org.jspecify.annotations.Nullable;
import org.stoneley.waves.Benchmarks;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** The command {@code stoneley bench}, which measures a back end's speed. */
@Command(name = "bench", description = "Measures how fast a back end steps a heterogeneous cube.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class BenchCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Option(names = "--backend", paramLabel = "NAME", description = "Default: auto.")
  String backend = "auto";

  @Mixin DeviceNumber device;
  @Mixin Threads threads;

  @Option(
      names = "--size",
      paramLabel = "N",
      description =
          "Cells along each side, before absorbing layers. Default: 256, or 512 on a GPU.")
  @Nullable Integer size;

  @Option(names = "--json", description = "Prints JSON, for scripts.")
  boolean json;

  @Override
  public Integer call() {
    Benchmarks bench = Benchmarks.ofAll().backend(backend).threads(threads.orZero());
    bench = device.number == null ? bench : bench.device(device.number);
    Benchmarks.Report report = (size == null ? bench : bench.size(size)).run();
    PrintWriter out = spec.commandLine().getOut();
    if (json) {
      out.println(asJson(report).toPrettyString());
    } else {
      print(out, report);
    }
    return Main.DONE;
  }

  private ObjectNode asJson(Benchmarks.Report report) {
    ObjectNode root =
        JsonMapper.shared()
            .createObjectNode()
            .put("version", 1)
            .put("description", report.backendDescription())
            .put("size", report.size())
            .put("streaming_bytes_per_second", report.streamingBytesPerSecond());
    ArrayNode results = root.putArray("results");
    for (Benchmarks.Result result : report.results()) {
      ArrayNode kernels =
          results
              .addObject()
              .put("name", result.name())
              .put("points", result.points())
              .put("steps", result.steps())
              .put("interior_points_per_second", result.interiorPointsPerSecond())
              .put("whole_points_per_second", result.wholePointsPerSecond())
              .put("bytes_per_point", result.bytesPerPoint())
              .putArray("kernels");
      result.kernels().forEach(kernel -> put(kernels.addObject(), kernel));
    }
    ArrayNode methods = root.putArray("methods");
    report
        .methods()
        .forEach(result ->
            methods
                .addObject()
                .put("method", result.method().toString())
                .put("points", result.points())
                .put("steps", result.steps())
                .put("points_per_second", result.pointsPerSecond()));
    put(
        root.putObject("spectral_elements").put("seconds_per_element", report.secondsPerElement()),
        report.elementKernel());
    return root;
  }

  private static void put(ObjectNode node, Benchmarks.KernelResult kernel) {
    node.put("name", kernel.name())
        .put("seconds", kernel.seconds())
        .put("bytes", kernel.bytes())
        .put("share_of_bandwidth", kernel.shareOfBandwidth());
  }

  private static void print(PrintWriter out, Benchmarks.Report report) {
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put("back end", report.backendDescription());
    facts.put("cube", report.size() + " cells a side");
    facts.put("copy bandwidth", Show.digits(report.streamingBytesPerSecond() / 1e9, 3) + " GB/s");
    Show.facts(out, facts);
    for (Benchmarks.Result result : report.results()) {
      out.printf(
          "%n%s: interior %s GPts/s, whole run %s GPts/s, %s bytes a point%n",
          result.name(),
          Show.digits(result.interiorPointsPerSecond() / 1e9, 3),
          Show.digits(result.wholePointsPerSecond() / 1e9, 3),
          Show.digits(result.bytesPerPoint(), 3));
      print(out, result.kernels());
    }
    for (Benchmarks.MethodResult result : report.methods()) {
      out.printf(
          "%n%s, two layers: %s million points or elements a second, of %s%n",
          result.method(),
          Show.digits(result.pointsPerSecond() / 1e6, 3),
          Show.count(result.points()));
    }
    out.printf(
        "%nspectral elements, degree 4: %s microseconds an element%n",
        Show.digits(report.secondsPerElement() * 1e6, 3));
    print(out, List.of(report.elementKernel()));
  }

  private static void print(PrintWriter out, List<Benchmarks.KernelResult> kernels) {
    Map<String, String> facts = new LinkedHashMap<>();
    for (Benchmarks.KernelResult kernel : kernels) {
      facts.put(
          "  " + kernel.name(),
          "%s ms, %s%% of the copy bandwidth"
              .formatted(
                  Show.digits(kernel.seconds() * 1e3, 3),
                  Math.round(100 * kernel.shareOfBandwidth())));
    }
    Show.facts(out, facts);
  }
}
