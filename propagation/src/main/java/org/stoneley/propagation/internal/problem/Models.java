package org.stoneley.propagation.internal.problem;

import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.stoneley.base.Plane;
import org.stoneley.base.Surface;
import org.stoneley.earth.Property;
import org.stoneley.earth.RegularGrid;
import org.stoneley.earth.VelocityModel;
import org.stoneley.earth.internal.ArrayModels;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.formats.BadValueException;
import org.stoneley.propagation.Domain;

/**
 * Turns a {@link VelocityModel} from the Java API into the solvers' model of a domain, as the
 * reader of a case file does for its own.
 */
public final class Models {
  private Models() {}

  /** Refuses a grid that does not cover the domain, and layers that are out of order in it. */
  public static EarthModel within(VelocityModel model, Domain domain, Consumer<String> warnings) {
    RegularGrid grid = model.grid().orElse(null);
    if (grid != null) {
      if (domain.is2D() && grid.ny() > 1) {
        throw new BadValueException(
            "model",
            "its grid has %s samples along y, and the domain is 2D. Give one section."
                .formatted(grid.ny()));
      }
      return ArrayModels.gridded(
          grid.origin(),
          grid.spacing(),
          new int[] {grid.nx(), grid.ny(), grid.nz()},
          byKey(model, model::samples),
          domain.low(),
          domain.high());
    }
    List<Surface> tops = model.tops();
    for (int n = 0; n < tops.size(); n++) {
      String layer = "layer " + (n + 2);
      if (domain.is2D() && tops.get(n) instanceof Plane plane && plane.normal().y() != 0) {
        throw new BadValueException(
            layer + ", top", "it dips along y, and the domain is 2D. Make its normal's y 0.");
      }
      try {
        LayerOrder.check(tops.get(n), tops.subList(0, n), domain)
            .ifPresent(doubt -> warnings.accept(layer + ", top: " + doubt));
      } catch (BadValueException e) {
        throw new BadValueException(layer + ", top", e.reason());
      }
    }
    return ArrayModels.layered(tops, byKey(model, model::layers));
  }

  private static <T> Map<String, T> byKey(VelocityModel model, Function<Property, T> values) {
    return model.properties().stream().collect(Collectors.toMap(Property::toString, values));
  }
}
