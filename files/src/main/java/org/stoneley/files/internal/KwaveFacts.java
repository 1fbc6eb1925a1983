package org.stoneley.files.internal;

import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.Map;
import org.stoneley.base.internal.Numbers;
import org.stoneley.formats.internal.hdf5.Hdf5Array;
import org.stoneley.formats.internal.kwave.KwaveFile;

/** Describes k-Wave's input, output and checkpoint files for {@code stoneley info}. */
final class KwaveFacts {
  private static final int BLOCK = 1 << 16;

  private KwaveFacts() {}

  /** Reads every value, and so shows that the file is whole. */
  static Map<String, String> of(Path path) {
    try (KwaveFile file = new KwaveFile(path)) {
      String type =
          file.attribute("file_type")
              .orElseThrow(() ->
                  file.refusal(
                      "it has no attribute file_type, so it is not one of k-Wave's files. NetCDF needs the extension .nc."));
      Map<String, String> facts = new LinkedHashMap<>();
      facts.put(
          "format",
          "k-Wave %s file, version %s.%s"
              .formatted(
                  type,
                  file.attribute("major_version").orElse("?"),
                  file.attribute("minor_version").orElse("?")));
      file.attribute("created_by").ifPresent(program -> facts.put("written by", program));
      for (String name : file.names()) {
        facts.put(name, file.has(name) ? ofArray(file.array(name)) : "a dataset for each cuboid");
      }
      return facts;
    }
  }

  private static String ofArray(Hdf5Array array) {
    long[] n = array.lengths();
    if (KwaveFile.hasShape(array, 1, 1, 1)) {
      return Numbers.show(array.readAll()[0], 7);
    }
    ValueRange values = new ValueRange();
    int rows = (int) Math.max(1, BLOCK / Math.max(1, n[2]));
    for (long k = 0; k < n[0]; k++) {
      for (long j = 0; j < n[1]; j += rows) {
        for (long i = 0; i < n[2]; i += BLOCK) {
          int[] count = {1, (int) Math.min(rows, n[1] - j), (int) Math.min(BLOCK, n[2] - i)};
          float[] block = new float[count[1] * count[2]];
          array.read(new long[] {k, j, i}, count, block);
          values.add(block);
        }
      }
    }
    return "(%s, %s, %s), %s".formatted(n[2], n[1], n[0], values);
  }
}
