package org.stoneley.waves.internal.kwave;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.zip.CRC32C;
import org.stoneley.base.internal.Channels;
import org.stoneley.base.internal.Inputs;
import org.stoneley.compute.internal.kernel.Axis;
import org.stoneley.compute.internal.kernel.Box;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.formats.internal.hdf5.Hdf5Array;
import org.stoneley.formats.internal.hdf5.Hdf5Output.Entry;
import org.stoneley.formats.internal.kwave.KwaveFile;
import org.stoneley.formats.internal.kwave.KwaveWriter;

/**
 * The state between two legs of a run, in an HDF5 file. It does not depend on the ranks or the back
 * end. Every rank makes the same calls, and rank 0 has the file.
 *
 * @param run a digest of the input and of the flags that shape the output
 */
record KwaveCheckpoint(Path path, String run, boolean root) {
  private static final String VERSION = "stoneley_checkpoint_version";
  private static final String RUN = "stoneley_run";

  static KwaveCheckpoint of(KwaveRequest request, Path path, int steps, boolean root) {
    CRC32C digest = new CRC32C();
    if (root) {
      try (FileChannel input = FileChannel.open(request.input())) {
        for (ByteBuffer bytes = ByteBuffer.allocate(1 << 16); input.read(bytes.clear()) >= 0; ) {
          digest.update(bytes.flip());
        }
      } catch (IOException e) {
        throw Inputs.unreadable(request.input(), e);
      }
    }
    // Checkpoints store this text, which is spelt as k-Wave's own command line.
    String flags =
        request.products().stream()
            .map(product -> "--" + product.key())
            .sorted()
            .collect(Collectors.joining(" "));
    return new KwaveCheckpoint(
        path,
        "input %08x, Nt %s, -s %s %s%s"
            .formatted(
                digest.getValue(),
                steps,
                request.firstRecorded() + 1,
                flags,
                request.copiesMask() ? " --copy_sensor_mask" : ""),
        root);
  }

  /** Marks an output file as this run's. */
  void mark(KwaveWriter output) {
    output.attribute(RUN, run);
  }

  /** On rank 0: the steps that have been taken, or 0 if there is no checkpoint. */
  int stepsTaken(Path output) {
    if (!Files.exists(path)) {
      return 0;
    }
    try (KwaveFile file = new KwaveFile(path)) {
      if (!file.attribute(VERSION).equals(Optional.of("1"))) {
        throw file.refusal(
            "it is not a checkpoint that this version of Stoneley wrote. Finish the run with the program that did, or delete it.");
      }
      String other = file.attribute(RUN).orElse("");
      if (!other.equals(run)) {
        throw file.refusal(
            "it is from another run (%s), and this one has %s. Give the same input and settings, or delete it."
                .formatted(other, run));
      }
      int taken = file.integer("t_index", 1, Integer.MAX_VALUE);
      if (!Files.exists(output) || !holds(output, taken)) {
        throw file.refusal(
            "%s does not hold the earlier legs of its run. Restore that file, or delete this one to start again."
                .formatted(output));
      }
      return taken;
    }
  }

  private boolean holds(Path output, int taken) {
    try (KwaveFile file = new KwaveFile(output)) {
      return file.attribute(RUN).equals(Optional.of(run))
          && file.integer("t_index", 0, Integer.MAX_VALUE) >= taken;
    }
  }

  void save(List<Field> state, int taken) {
    try (KwaveWriter file = new KwaveWriter("checkpoint", "The state of a run of stoneley kwave")) {
      file.attribute(VERSION, "1");
      mark(file);
      file.integer("t_index", taken);
      List<Entry> entries = new ArrayList<>();
      for (Field field : state) {
        Box box = field.shape().box();
        entries.add(file.floats("state_" + entries.size(), 1, rows(box), box.size(Axis.X)));
      }
      if (root) {
        file.create(path);
      }
      for (int i = 0; i < state.size(); i++) {
        Field field = state.get(i);
        Entry entry = entries.get(i);
        overPlanes(
            field,
            (plane, row, values) -> {
              field.read(plane, values);
              if (root) {
                file.write(entry, row * plane.size(Axis.X), values, values.length);
              }
            });
      }
      if (root) {
        file.finish(0);
      }
    }
  }

  void restore(List<Field> state) {
    try (KwaveFile file = root ? new KwaveFile(path) : null) {
      for (int i = 0; i < state.size(); i++) {
        Field field = state.get(i);
        Box box = field.shape().box();
        Hdf5Array array = file == null ? null : file.real("state_" + i);
        if (file != null
            && array != null
            && !KwaveFile.hasShape(array, box.size(Axis.X), rows(box), 1)) {
          throw file.misshapen("state_" + i, "(%s, %s, 1)".formatted(box.size(Axis.X), rows(box)));
        }
        overPlanes(
            field,
            (plane, row, values) -> {
              if (array != null) {
                array.read(
                    new long[] {0, row, 0},
                    new int[] {1, plane.size(Axis.Y), plane.size(Axis.X)},
                    values);
              }
              field.write(plane, values);
            });
      }
    }
  }

  void delete() {
    try {
      Files.deleteIfExists(path);
    } catch (IOException e) {
      throw Channels.unwritable(path, e);
    }
  }

  private static long rows(Box box) {
    return (long) box.size(Axis.Y) * box.size(Axis.Z);
  }

  private interface PlaneVisitor {
    void visit(Box plane, long firstRow, float[] values);
  }

  private static void overPlanes(Field field, PlaneVisitor visitor) {
    Box box = field.shape().box();
    float[] values = new float[box.size(Axis.X) * box.size(Axis.Y)];
    for (int z = box.z0(); z < box.z1(); z++) {
      visitor.visit(box.with(Axis.Z, z, z + 1), (long) (z - box.z0()) * box.size(Axis.Y), values);
    }
  }
}
