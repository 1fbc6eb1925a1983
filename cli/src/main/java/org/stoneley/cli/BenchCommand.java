package org.stoneley.cli;

import java.io.PrintWriter;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.concurrent.Callable;
import org.stoneley.waves.Benchmarks;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

@Command(name = "bench", description = "Measures how fast a back end steps a heterogeneous cube.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class BenchCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Option(names = "--backend", paramLabel = "NAME", description = "Default: auto.")
  String backend = "auto";

  @Mixin Threads threads;

  @Option(
      names = "--size",
      paramLabel = "N",
      description = "Cells along each side, before absorbing layers. Default: 256.")
  int size = 256;

  @Option(names = "--json", description = "Prints JSON, for scripts.")
  boolean json;

  @Override
  public Integer call() {
    Benchmarks.Report report = Benchmarks.run(backend, threads.orZero(), size);
    PrintWriter out = spec.commandLine().getOut();
    if (json) {
      out.println(asJson(report).toPrettyString());
    } else {
      Show.facts(out, asFacts(report));
    }
    return Main.DONE;
  }

  private ObjectNode asJson(Benchmarks.Report report) {
    ObjectNode root =
        JsonMapper.shared()
            .createObjectNode()
            .put("version", 1)
            .put("description", report.backendDescription())
            .put("size", size)
            .put("streaming_bytes_per_second", report.streamingBytesPerSecond());
    ArrayNode results = root.putArray("results");
    for (Benchmarks.Result result : report.results()) {
      results
          .addObject()
          .put("name", result.name())
          .put("points", result.points())
          .put("steps", result.steps())
          .put("interior_points_per_second", result.interiorPointsPerSecond())
          .put("whole_points_per_second", result.wholePointsPerSecond())
          .put("bytes_per_point", result.bytesPerPoint());
    }
    return root;
  }

  private Map<String, String> asFacts(Benchmarks.Report report) {
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put("back end", report.backendDescription());
    facts.put("cube", size + " cells a side");
    facts.put("streaming", Show.digits(report.streamingBytesPerSecond() / 1e9, 3) + " GB/s");
    for (Benchmarks.Result result : report.results()) {
      facts.put(
          result.name(),
          "interior %s GPts/s, whole run %s GPts/s, %s bytes a point"
              .formatted(
                  Show.digits(result.interiorPointsPerSecond() / 1e9, 3),
                  Show.digits(result.wholePointsPerSecond() / 1e9, 3),
                  Show.digits(result.bytesPerPoint(), 3)));
    }
    return facts;
  }
}
