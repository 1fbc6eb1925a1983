package org.stoneley.parallel;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Random;
import java.util.function.BiConsumer;

/** Seeded properties that hold on any number of ranks. The same ones run on threads and on MPI. */
final class Suite {
  /** Each is given a generator in the same state on every rank. */
  static final Map<String, BiConsumer<Communicator, Random>> PROPERTIES = new LinkedHashMap<>();

  static {
    PROPERTIES.put("messages", MessageProperties::messages);
    PROPERTIES.put("objects", MessageProperties::objects);
    PROPERTIES.put("collectives", MessageProperties::collectives);
    PROPERTIES.put("transposes", ArrayProperties::transposes);
    PROPERTIES.put("transformTranspose", ArrayProperties::transformTranspose);
    PROPERTIES.put("transposeReduce", ArrayProperties::transposeReduce);
    PROPERTIES.put("transposeOverlap", ArrayProperties::transposeOverlap);
    PROPERTIES.put("sort", RowProperties::sort);
    PROPERTIES.put("raggedTranspose", RowProperties::transpose);
    PROPERTIES.put("fourier", FourierProperties::transforms);
  }

  private Suite() {}

  static void check(String name, Communicator ranks, int seeds) {
    for (int seed = 0; seed < seeds; seed++) {
      try {
        PROPERTIES.get(name).accept(ranks, new Random(7919L * seed + ranks.size()));
      } catch (AssertionError e) {
        throw new AssertionError(name + " fails with seed " + seed + " on rank " + ranks.rank(), e);
      }
    }
  }

  /** What an MPI launcher runs: "all", or a way for rank 1 to go wrong. */
  public static void main(String[] args) {
    Ranks.run(
        1,
        ranks -> {
          if (args[0].equals("all")) {
            PROPERTIES.keySet().forEach(name -> check(name, ranks, Integer.parseInt(args[1])));
            System.out.println("passed on rank " + ranks.rank() + " of " + ranks.size());
          } else if (args[0].equals("throw") && ranks.rank() == 1) {
            throw new IllegalStateException("the disk of rank 1 is full");
          }
          ranks.barrier();
        });
    if (args[0].equals("leave") && Ranks.call(1, Communicator::rank) != 1) {
      Ranks.run(1, Communicator::barrier);
    }
  }
}
