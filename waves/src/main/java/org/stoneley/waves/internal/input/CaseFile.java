package org.stoneley.waves.internal.input;

import static org.stoneley.earth.internal.Numbers.show;

import java.nio.file.Path;
import java.time.Instant;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Optional;
import java.util.SequencedMap;
import org.stoneley.earth.internal.GriddedModel;
import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.waves.internal.problem.Domain;
import org.stoneley.waves.internal.problem.Problem;
import org.stoneley.waves.internal.problem.Sampling;
import tools.jackson.databind.node.ObjectNode;

/**
 * All that a case file says.
 *
 * @param name what messages call the file
 * @param origin the instant of time 0
 * @param resolved the same case with defaults filled in, and receivers and tensors spelled out
 */
public record CaseFile(
    String name,
    Problem problem,
    Instant origin,
    SolverOptions options,
    Optional<SnapshotRequest> snapshots,
    ObjectNode resolved,
    List<String> warnings) {

  public static CaseFile read(Path file) {
    return CaseReader.read(file);
  }

  public static CaseFile parse(String toml, String name, Path directory) {
    return CaseReader.parse(toml, name, directory);
  }

  public SequencedMap<String, String> describe() {
    Domain domain = problem.domain();
    Sampling sampling = problem.sampling();
    SequencedMap<String, String> facts = new LinkedHashMap<>();
    facts.put("format", "Stoneley case, version " + CaseReader.VERSION);
    facts.put(
        "domain",
        "%s to %s m, %s top"
            .formatted(
                show(domain.low()), show(domain.high()), domain.freeTop() ? "free" : "absorbing"));
    facts.put(
        "time",
        "%s samples %s s apart, from %s"
            .formatted(sampling.count(), show(sampling.interval()), origin));
    facts.put(
        "model",
        switch (problem.model()) {
          case LayeredModel model ->
              model.layers().size() == 1 ? "uniform" : model.layers().size() + " layers";
          case GriddedModel model ->
              "a grid, with vp from %s to %s m/s in the domain"
                  .formatted(show(model.vp().min()), show(model.vp().max()));
        });
    facts.put("sources", Integer.toString(problem.sources().size()));
    facts.put("receivers", Integer.toString(problem.receivers().size()));
    snapshots.ifPresent(
        request -> facts.put("snapshots", Integer.toString(request.times().size())));
    return facts;
  }
}
