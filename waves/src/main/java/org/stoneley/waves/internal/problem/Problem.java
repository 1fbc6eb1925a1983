package org.stoneley.waves.internal.problem;

import java.io.Serializable;
import java.util.List;
import org.stoneley.earth.internal.EarthModel;

/**
 * The physics of a case.
 *
 * @param referenceFrequency where the model's speeds are phase speeds, in Hz; unused without Q
 */
public record Problem(
    Domain domain,
    Sampling sampling,
    EarthModel model,
    double referenceFrequency,
    List<Source> sources,
    List<Receiver> receivers)
    implements Serializable {
  public Problem {
    sources = List.copyOf(sources);
    receivers = List.copyOf(receivers);
  }

  /** The name of each trace, in the receivers' order. */
  public List<String> traceNames() {
    return receivers.stream()
        .flatMap(r -> r.recording().components().stream().map(part -> r.name() + "." + part))
        .toList();
  }
}
