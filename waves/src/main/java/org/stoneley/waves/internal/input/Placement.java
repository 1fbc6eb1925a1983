package org.stoneley.waves.internal.input;

import static org.stoneley.base.internal.Numbers.number;
import static org.stoneley.base.internal.Numbers.show;

import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.DoublePredicate;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.earth.internal.GriddedModel;
import org.stoneley.earth.internal.MeshModel;
import org.stoneley.formats.BadInputException;
import org.stoneley.propagation.internal.problem.Domain;

/**
 * Decides where a source or receiver stands.
 *
 * <p>A point on an interface is moved by a billionth of the domain to the side that it belongs to,
 * so that a method which looks up its material cannot round to the other side.
 */
record Placement(Domain domain, EarthModel model) implements ReceiverPlacement {
  private static final int SOUNDINGS = 2000;

  /** The farthest that a point is moved onto a grid's seabed, over the size of the box. */
  private static final double SLIGHT = 0.002;

  /** A position given as {@code [x, y, z]}, or as {@code {x, y, depth}} below the surface. */
  Vec3 given(TomlTable table, String key) {
    if (!table.isTable(key)) {
      return table.vector(key);
    }
    TomlTable at = table.table(key).allow("x", "y", "depth");
    return belowSurface(new Vec3(at.number("x"), at.number("y"), at.number("depth")));
  }

  @Override
  public Vec3 belowSurface(Vec3 given) {
    double surface =
        model instanceof MeshModel mesh
            ? topOf(mesh, given)
            : domain.surfaceAt(given.x(), given.y());
    return new Vec3(given.x(), given.y(), surface + given.z());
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
    return StationFile.read(
        table, limit, domain.topography() != null || model instanceof MeshModel);
  }

  @Override
  public Object written(Vec3 position) {
    return List.of(position.x(), position.y(), position.z());
  }

  @Override
  public Vec3 place(Vec3 given, Function<String, BadInputException> error) {
    double surface = domain.surfaceAt(given.x(), given.y());
    double[] p = new double[3];
    for (int axis = 0; axis < 3; axis++) {
      double low = axis == 2 ? surface : domain.low().get(axis);
      double high = domain.high().get(axis);
      p[axis] = Math.min(Math.max(given.get(axis), low), high);
      if (Math.abs(p[axis] - given.get(axis)) <= 1e-12 * (Math.abs(low) + Math.abs(high))) {
        continue;
      }
      throw error.apply(
          axis == 2 && domain.topography() != null && given.z() < surface
              ? "%s is %s m above the ground, whose z is %s m there. Move it down, or place it by its depth below the surface; z points down."
                  .formatted(show(given), show(surface - given.z(), 4), number(surface))
              : "%s is outside the domain, whose %s runs from %s to %s m. Move it or widen the domain; x is north, y east and z down."
                  .formatted(show(given), "xyz".charAt(axis), number(low), number(high)));
    }
    Vec3 position = new Vec3(p[0], p[1], p[2]);
    if (!holds(position)) {
      throw error.apply(
          "%s is in no cell of the mesh. Move it inside, or place it by its depth below the surface; z points down."
              .formatted(show(given)));
    }
    Vec3 below = shifted(position, 1);
    boolean onInterface =
        model instanceof GriddedModel
            ? isFluid(below) != isFluid(position)
            : !model.at(below).equals(model.at(position));
    return onInterface ? below : position;
  }

  @Override
  public Optional<Vec3> inFluid(Vec3 position) {
    return isFluid(position)
        ? Optional.of(position)
        : Optional.of(shifted(position, -2)).filter(this::isFluid).or(() -> acrossSeabed(position));
  }

  @Override
  public Vec3 onSolid(Vec3 position) {
    return isFluid(position) ? acrossSeabed(position).orElse(position) : position;
  }

  /**
   * The place just across a grid's seabed, from a position that stands on it. A grid holds its
   * seabed only to half a sample, so a position within that counts, if the move is also slight.
   */
  private Optional<Vec3> acrossSeabed(Vec3 position) {
    if (!(model instanceof GriddedModel grid)) {
      return Optional.empty();
    }
    double size = Math.max(domain.size(0), Math.max(domain.size(1), domain.size(2)));
    double reach = Math.min(grid.spacing().z() / 2, SLIGHT * size) + 1e-9 * size;
    return Arrays.stream(grid.interfaces().crossings(position.x(), position.y()))
        .filter(z -> Math.abs(z - position.z()) <= reach)
        .mapToObj(z -> new Vec3(position.x(), position.y(), z))
        .flatMap(on -> Stream.of(shifted(on, 1), shifted(on, -1)))
        .filter(across -> isFluid(across) != isFluid(position))
        .findFirst();
  }

  @Override
  public boolean isFluid(Vec3 position) {
    return model.at(position).isFluid();
  }

  @Override
  public boolean isOnFluidSurface(Vec3 position) {
    return domain.freeTop()
        && position.z() == domain.surfaceAt(position.x(), position.y())
        && isFluid(position);
  }

  private boolean holds(Vec3 position) {
    return !(model instanceof MeshModel mesh) || mesh.cellAt(position) >= 0;
  }

  private Vec3 shifted(Vec3 p, int hairs) {
    // A mesh's cells reach a little past their faces, so there a hair is thicker.
    double z = p.z() + hairs * (model instanceof MeshModel ? 1e-6 : 1e-9) * domain.size(2);
    Vec3 moved =
        new Vec3(
            p.x(), p.y(), Math.min(Math.max(z, domain.surfaceAt(p.x(), p.y())), domain.high().z()));
    return holds(moved) ? moved : p;
  }

  /** The z of the highest cell at a place, or of the box's top if there is none. */
  private double topOf(MeshModel mesh, Vec3 place) {
    DoublePredicate inside = z -> mesh.cellAt(new Vec3(place.x(), place.y(), z)) >= 0;
    double top = domain.low().z();
    double step = domain.size(2) / SOUNDINGS;
    double z =
        IntStream.rangeClosed(0, SOUNDINGS)
            .mapToDouble(n -> top + n * step)
            .filter(inside)
            .findFirst()
            .orElse(top);
    for (double rise = step / 2; z > top && rise > 1e-4 * step; rise /= 2) {
      z -= inside.test(z - rise) ? rise : 0;
    }
    return z;
  }
}
