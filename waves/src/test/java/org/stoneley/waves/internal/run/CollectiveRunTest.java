package org.stoneley.waves.internal.run;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.base.Vec3;
import org.stoneley.compute.internal.Backend;
import org.stoneley.earth.internal.CellShape;
import org.stoneley.formats.internal.io.RawFloats;
import org.stoneley.parallel.Communicator;
import org.stoneley.parallel.Ranks;
import org.stoneley.propagation.internal.method.Accumulator;
import org.stoneley.propagation.internal.method.Lattice;
import org.stoneley.propagation.internal.method.MeshCells;
import org.stoneley.propagation.internal.method.Scheme;
import org.stoneley.propagation.internal.method.Solver;
import org.stoneley.propagation.internal.ranks.Collective;
import org.stoneley.propagation.internal.run.Outcome;
import org.stoneley.waves.internal.input.CaseFile;
import org.stoneley.waves.internal.input.Cases;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** A toy whose every call needs all ranks, with maps and a mesh. */
class CollectiveRunTest {
  private static final String CASE =
      Cases.SEABED + "[maps]\nquantities = [\"pgv\", \"peak_pressure\"]\nmesh = true";

  @TempDir Path directory;

  private interface Both extends Scheme, Collective {}

  @Test
  void ranksFollowEveryCallAndResumeToTheSameBits() {
    float[] alone = run(1, "alone", false, -1).traces().trace("WET.p");
    assertThatThrownBy(() -> run(3, "three", false, 200)).hasMessageContaining("stopped");
    assertThat(directory.resolve("three/checkpoint.bin")).exists();
    assertThat(run(3, "three", true, -1).traces().trace("WET.p")).isEqualTo(alone);
    assertThat(directory.resolve("three/mesh.vtu"))
        .hasSameBinaryContentAs(directory.resolve("alone/mesh.vtu"));
  }

  @Test
  void mapsAreWrittenWithTheirPlaces() throws IOException {
    run(1, "out", false, -1);
    Path out = directory.resolve("out");
    assertThat(Files.readAllLines(out.resolve("map-pgv.csv")))
        .hasSize(7)
        .startsWith("x,y,z,pgv", "0,0,0,0.0", "200,0,0,1.0")
        .endsWith("400,200,0,5.0");
    assertThat(RawFloats.read(out.resolve("map-peak_pressure.f32"), 12))
        .startsWith(0, 6, 3, 9, 1, 7);
    JsonNode summary =
        JsonMapper.shared().readTree(out.resolve("run.json")).at("/maps/peak_pressure");
    assertThat(summary.path("largest").asDouble()).isEqualTo(11);
    assertThat(summary.path("largest_at").toString()).isEqualTo("[400.0,200.0,300.0]");
    // VTK goes round the lower face's edges first, and has the faces x, y and z in turn.
    byte[] mesh = Files.readAllBytes(out.resolve("mesh.vtu"));
    ByteBuffer data = ByteBuffer.wrap(mesh).order(ByteOrder.LITTLE_ENDIAN);
    int points =
        new String(mesh, StandardCharsets.ISO_8859_1).indexOf("\"raw\">_") + 7 + Long.BYTES;
    int nodes = points + 27 * 3 * Double.BYTES + Long.BYTES;
    Map.of(
            9,
            List.of(1.0, 0.0, -1.0),
            16,
            List.of(-1.0, -1.0, 0.0),
            20,
            List.of(-1.0, 0.0, 0.0),
            24,
            List.of(0.0, 0.0, -1.0))
        .forEach((node, place) ->
            assertThat(
                    IntStream.range(0, 3)
                        .mapToObj(axis ->
                            data.getDouble(
                                points
                                    + Double.BYTES * (3 * data.getInt(nodes + 4 * node) + axis))))
                .isEqualTo(place));
  }

  private Outcome run(int size, String name, boolean resume, int stopAt) {
    CaseFile file = Cases.parse(CASE + "\n[solver]\ncheckpoint_every = 100");
    RunObserver observer =
        new RunObserver() {
          @Override
          public void progress(Advance advance) {
            if (advance.step() == stopAt) {
              throw new IllegalStateException("stopped");
            }
          }
        };
    return Ranks.call(
        size,
        ranks -> {
          try (Job job = ToyScheme.job(file, "sem", scheme(), ranks)) {
            assertThat(job.forecast().ranks()).isEqualTo(size);
            return job.run(new RunDestination(directory.resolve(name), false, resume), observer);
          }
        });
  }

  private static Scheme scheme() {
    return proxy(
        Both.class,
        (_, method, arguments) ->
            switch (method.getName()) {
              case "partition" -> List.of();
              case "bytes" -> 1000L;
              case "start" ->
                  solver(
                      (Backend) arguments[0],
                      arguments.length > 1 ? (Communicator) arguments[1] : Communicator.alone());
              default -> method.invoke(ToyScheme.SOUND, arguments);
            });
  }

  private static Solver solver(Backend backend, Communicator ranks) {
    Solver toy = ToyScheme.SOUND.start(backend);
    return proxy(
        Solver.class,
        (_, method, arguments) -> {
          if (!method.getName().equals("close")) {
            assertThat(ranks.gatherObjects(method.getName())).containsOnly(method.getName());
          }
          return switch (method.getName()) {
            case "accumulate" -> null;
            case "accumulated" -> map(arguments[0].equals("pgv") ? 1 : 2);
            case "cells" -> Optional.of(cube());
            default -> method.invoke(toy, arguments);
          };
        });
  }

  private static Accumulator.Values map(int nz) {
    return new Accumulator.Values(
        new Lattice(new Vec3(0, 0, 0), new Vec3(200, 200, 300), 3, 2, nz),
        Arrays.copyOf(new float[] {0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11}, 6 * nz));
  }

  private static MeshCells cube() {
    CellShape shape = CellShape.CURVED_HEXAHEDRON;
    return new MeshCells(
        shape,
        IntStream.range(0, 81).mapToDouble(n -> shape.reference(n / 3, n % 3)).toArray(),
        IntStream.range(0, 27).toArray(),
        new LinkedHashMap<>(Map.of("vp", new float[] {1500})));
  }

  private static <T> T proxy(Class<T> type, InvocationHandler handler) {
    return type.cast(Proxy.newProxyInstance(type.getClassLoader(), new Class<?>[] {type}, handler));
  }
}
