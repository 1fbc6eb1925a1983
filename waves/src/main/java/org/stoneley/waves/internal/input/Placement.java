package org.stoneley.waves.internal.input;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.earth.internal.MeshModel;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.BadValueException;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.internal.problem.Siting;

/**
 * Reads the positions of sources and receivers in a box or a mesh. {@link Siting} decides where
 * each stands in the model.
 */
record Placement(Domain domain, EarthModel model) implements ReceiverPlacement {
  Siting siting() {
    return new Siting(domain, model);
  }

  /** A position given as {@code [x, y, z]}, or as {@code {x, y, depth}} below the surface. */
  Vec3 given(TomlTable table, String key) {
    return table.isTable(key) ? belowSurface(typed(table, key)) : typed(table, key);
  }

  /** The same, with any depth left as it is. */
  Vec3 typed(TomlTable table, String key) {
    if (!table.isTable(key)) {
      return table.vector(key);
    }
    TomlTable at = table.table(key).allow("x", "y", "depth");
    if (domain.is2D()) {
      at.refuse(List.of("y"), "the domain has no y, so the case is 2D. Remove this key.");
    }
    double y = domain.is2D() ? 0 : at.number("y");
    return new Vec3(at.number("x"), y, at.number("depth"));
  }

  /** Whether a depth below the surface may differ from z. */
  boolean isUneven() {
    return domain.topography() != null || model instanceof MeshModel;
  }

  @Override
  public Vec3 belowSurface(Vec3 given) {
    return siting().belowSurface(given);
  }

  @Override
  public List<Vec3> positions(TomlTable table, String form, int limit) {
    return switch (form) {
      case "line" -> Layouts.line(table.table(form), limit);
      case "grid" -> Layouts.grid(table.table(form), limit);
      default -> List.of(given(table, form));
    };
  }

  @Override
  public List<Station> stations(TomlTable table, int limit) {
    return StationFile.read(table, limit, isUneven());
  }

  @Override
  public Object written(Vec3 position) {
    return domain.coordinates(position);
  }

  @Override
  public Vec3 place(Vec3 given, Function<String, BadInputException> error) {
    try {
      return siting().place(given);
    } catch (BadValueException e) {
      throw error.apply(e.reason());
    }
  }

  @Override
  public Receiver place(Receiver channel) {
    return siting().place(channel);
  }

  @Override
  public Optional<Vec3> inFluid(Vec3 position) {
    return siting().inFluid(position);
  }

  @Override
  public Vec3 onSolid(Vec3 position) {
    return siting().onSolid(position);
  }

  @Override
  public boolean isFluid(Vec3 position) {
    return siting().isFluid(position);
  }

  @Override
  public boolean isOnFluidSurface(Vec3 position) {
    return siting().isOnFluidSurface(position);
  }
}
