package org.stoneley.imaging.internal.shots;

import java.io.Serializable;
import org.stoneley.waves.DifferentiablePropagator;

/** Work on one shot, which may be sent to another process. Its result must be serialisable. */
@FunctionalInterface
public interface ShotTask<R> extends Serializable {
  R run(DifferentiablePropagator waves);
}
