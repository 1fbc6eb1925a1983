package org.stoneley.earth.internal.modelfile;

import java.nio.file.Path;
import org.stoneley.base.internal.AtomicFile;
import org.stoneley.earth.internal.model.Profile;
import org.stoneley.earth.internal.model.TessellatedModel;
import org.stoneley.earth.internal.model.Zones;
import org.stoneley.formats.internal.table.TableWriter;

/** Writes a model that varies only with depth as a TauP {@code .nd} table, with no density. */
public final class RadialExport {
  private RadialExport() {}

  public static void write(TessellatedModel model, Path file) {
    Zones zones = Zones.of(model);
    StringBuilder table = new StringBuilder();
    for (int layer = model.layers().size() - 1; layer >= 0; layer--) {
      if (layer + 1 < zones.layers()) {
        table.append(
            layer + 1 == zones.crust()
                ? "mantle\n"
                : layer + 1 == zones.mantle()
                    ? "outer-core\n"
                    : layer + 1 == zones.outerCore() ? "inner-core\n" : "");
      }
      Profile profile = model.layers().get(layer).profiles().getFirst();
      for (int node = profile.radii().length - 1; node >= 0; node--) {
        table.append(
            String.join(
                " ",
                TableWriter.fixed(model.ellipsoid().radius() - profile.radii()[node], 3),
                TableWriter.fixed(1 / profile.p()[node], 5),
                profile.s()[node] > 0 ? TableWriter.fixed(1 / profile.s()[node], 5) : "0"));
        table.append('\n');
      }
    }
    AtomicFile.write(file, table.toString());
  }
}
