package org.stoneley.waves.internal.ranks;

import java.io.Serializable;
import org.stoneley.compute.internal.kernel.Box;

/** What rank 0 tells the others to do. Fields go by the order of their allocation. */
sealed interface Order extends Serializable {
  record Start() implements Order {}

  record Run(int program, int firstStep, int steps) implements Order {}

  record Scan(int field) implements Order {}

  record Read(int field, Box part) implements Order {}

  record Write(int field, Box part) implements Order {}

  record Samples() implements Order {}

  record Waits() implements Order {}

  record Sum(int number) implements Order {}

  record End() implements Order {}
}
