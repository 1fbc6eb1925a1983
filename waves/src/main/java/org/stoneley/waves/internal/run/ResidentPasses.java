package org.stoneley.waves.internal.run;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.stoneley.parallel.Ranks;
import org.stoneley.propagation.internal.run.PlanKey;
import org.stoneley.propagation.internal.run.Plans;
import org.stoneley.waves.internal.input.CaseFile;
import org.stoneley.waves.internal.input.SolverOptions;

/**
 * The {@link ResidentPass}es of a propagator that are in memory: its plan's, and perhaps that of
 * the check. A pass that was freed is built again when it is next wanted.
 */
final class ResidentPasses implements AutoCloseable {
  private final CaseFile file;
  private final SolverOptions options;
  private final Plans plans;
  private final Map<PlanKey, ResidentPass> resident = new HashMap<>();

  ResidentPasses(CaseFile file, SolverOptions options, Plans plans) {
    this.file = file;
    this.options = options;
    this.plans = plans;
  }

  /** Puts a question about plans to all ranks. It allocates no field. */
  <T> T ask(Function<Passes, T> question) {
    return Ranks.call(
        Job.threads(options),
        ranks -> {
          Job.requireRanks(file, options, ranks);
          try (Passes passes = new Passes(file, options, plans, ranks)) {
            return Job.named(file, () -> question.apply(passes));
          }
        });
  }

  /** Frees the others first, if this one does not fit beside them. */
  ResidentPass get(PlanKey key) {
    ResidentPass pass = resident.get(key);
    if (pass == null) {
      if (!resident.isEmpty() && ask(passes -> passes.obstacle(key)).isPresent()) {
        close();
      }
      pass = new ResidentPass(file, options, plans, key);
      resident.put(key, pass);
    }
    return pass;
  }

  void free(PlanKey key) {
    ResidentPass pass = resident.remove(key);
    if (pass != null) {
      pass.close();
    }
  }

  void freeAllBut(List<PlanKey> kept) {
    List.copyOf(resident.keySet()).stream().filter(key -> !kept.contains(key)).forEach(this::free);
  }

  @Override
  public void close() {
    freeAllBut(List.of());
  }
}
