package org.stoneley.propagation.internal.ranks;

import java.io.Serializable;
import org.stoneley.compute.internal.kernel.Box;

/** What rank 0 tells the others to do. Fields go by the order of their allocation. */
sealed interface RankCommand extends Serializable {
  record Start() implements RankCommand {}

  record Run(int program, int firstStep, int steps) implements RankCommand {}

  record Scan(int field) implements RankCommand {}

  record Read(int field, Box part) implements RankCommand {}

  record Write(int field, Box part) implements RankCommand {}

  record Samples() implements RankCommand {}

  record Waits() implements RankCommand {}

  record Sum(int number) implements RankCommand {}

  record End() implements RankCommand {}
}
