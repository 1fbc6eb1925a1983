package org.stoneley.propagation.internal.run;

import java.util.List;
import org.stoneley.propagation.internal.method.Scheme;
import org.stoneley.propagation.internal.signal.Band;

/**
 * A method's plan for a case, with the memory and the time that it is expected to take on one back
 * end.
 *
 * @param factor that of the plan's refinement
 * @param band that of the direct waves, to the tolerance
 * @param verified whether a coarser pass checks it. The heap and the seconds then include that one
 * @param partition the ranks along x, y and z, or nothing if the cut is not along axes
 * @param fieldBytes on all ranks together
 * @param heapBytes what raw samples, traces and snapshots take on the Java heap
 * @param seconds from the plan to the last file
 */
public record Forecast(
    String method,
    double factor,
    String reason,
    Scheme scheme,
    double tolerance,
    Band.Edges band,
    boolean verified,
    String backend,
    String backendDescription,
    int threads,
    int ranks,
    List<Integer> partition,
    long fieldBytes,
    long heapBytes,
    double seconds,
    List<String> warnings) {
  /** The same plan with another shot or model. */
  public Forecast with(Scheme other, List<String> doubts) {
    return with(reason, other, doubts);
  }

  /** The same, with another reason for its method. */
  public Forecast with(String why, Scheme other, List<String> doubts) {
    return new Forecast(
        method,
        factor,
        why,
        other,
        tolerance,
        band,
        verified,
        backend,
        backendDescription,
        threads,
        ranks,
        partition,
        fieldBytes,
        heapBytes,
        seconds,
        doubts);
  }
}
