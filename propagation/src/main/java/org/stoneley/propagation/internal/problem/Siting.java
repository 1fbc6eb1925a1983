package org.stoneley.propagation.internal.problem;

import static org.stoneley.base.internal.Numbers.show;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.DoublePredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.earth.internal.GriddedModel;
import org.stoneley.earth.internal.MeshModel;
import org.stoneley.formats.BadValueException;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Shot;
import org.stoneley.propagation.Source;

/**
 * Decides where a source or receiver stands in a model.
 *
 * <p>A point on an interface is moved by a billionth of the domain to the side that it belongs to,
 * so that a method which looks up its material cannot round to the other side.
 */
public record Siting(Domain domain, EarthModel model) implements Serializable {
  private static final int SOUNDINGS = 2000;

  /** The farthest that a point is moved onto a grid's seabed, over the size of the box. */
  private static final double SLIGHT = 0.002;

  /** The position whose depth below the surface is given in place of z. */
  public Vec3 belowSurface(Vec3 given) {
    double surface =
        model instanceof MeshModel mesh
            ? topOf(mesh, given)
            : domain.surfaceAt(given.x(), given.y());
    return new Vec3(given.x(), given.y(), surface + given.z());
  }

  /** Refuses a position outside the domain, and puts one on an interface in the layer below. */
  public Vec3 place(Vec3 given) {
    Vec3 position = domain.inside("position", given);
    if (!holds(position)) {
      throw new BadValueException(
          "position",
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

  /** A source on the side of an interface where it can act. One in the wrong medium is refused. */
  public Source place(Source source) {
    Vec3 position = place(source.position());
    if (source instanceof Source.Pressure) {
      return source.at(
          inFluid(position)
              .orElseThrow(() ->
                  new BadValueException(
                      "type",
                      "a pressure source needs a fluid, and %s is in a solid. Move it, or make an explosion: type = \"moment\" with equal xx, yy and zz."
                          .formatted(domain.describe(position)))));
    }
    Vec3 grounded = onSolid(position);
    if (source instanceof Source.Moment && isFluid(grounded)) {
      throw new BadValueException(
          "type",
          "a moment source needs a solid, and %s is in a fluid. Move it, give the model a vs, or use type = \"pressure\"."
              .formatted(domain.describe(grounded)));
    }
    if (domain.is2D() && Problem.makesSh(source) && isFluid(grounded)) {
      throw new BadValueException(
          "force",
          "in 2D a force along y makes SH waves, which need a solid, and %s is in a fluid. Move it, or give the force as [x, z]."
              .formatted(domain.describe(grounded)));
    }
    return source.at(grounded);
  }

  /** On a seabed, a hydrophone lies in the water and a geophone on the rock. */
  public Receiver place(Receiver receiver) {
    Vec3 position = place(receiver.position());
    Vec3 side =
        receiver.recording() == Receiver.Recording.PRESSURE
            ? inFluid(position).orElse(position)
            : onSolid(position);
    List<Vec3> gauge = receiver.gauge().stream().map(point -> onSolid(place(point))).toList();
    return side.equals(receiver.position()) && gauge.equals(receiver.gauge())
        ? receiver
        : new Receiver(receiver.name(), side, receiver.recording(), gauge);
  }

  /** Pressure in a fluid, and else velocity, as also where no receiver can be placed. */
  public Receiver.Recording usualRecording(Vec3 given) {
    try {
      return isFluid(place(given)) ? Receiver.Recording.PRESSURE : Receiver.Recording.VELOCITY;
    } catch (BadValueException outside) {
      return Receiver.Recording.VELOCITY;
    }
  }

  /** A shot with each of its points placed. A refusal names the point. */
  public Shot place(Shot shot) {
    List<Source> sources = new ArrayList<>();
    List<Receiver> receivers = new ArrayList<>();
    try {
      shot.sources().forEach(source -> sources.add(place(source)));
      shot.receivers().forEach(receiver -> receivers.add(place(receiver)));
    } catch (BadValueException e) {
      throw new BadValueException(
          sources.size() < shot.sources().size()
              ? "source " + (sources.size() + 1)
              : "receiver " + shot.receivers().get(receivers.size()).name(),
          e.reason());
    }
    return new Shot(sources, receivers);
  }

  /** What looks like a mistake in a placed shot, once of each kind. */
  public List<String> doubts(Shot shot) {
    return Stream.concat(
            shot.sources().stream().flatMap(source -> doubt(source).stream()).limit(1),
            shot.receivers().stream()
                .flatMap(r -> doubt(r, this::isOnFluidSurface).stream())
                .limit(1))
        .toList();
  }

  /** The warning for a placed source that can send out no wave. */
  public Optional<String> doubt(Source source) {
    return source instanceof Source.Pressure && isOnFluidSurface(source.position())
        ? Optional.of("a pressure source on a free surface radiates nothing. Put it deeper.")
        : Optional.empty();
  }

  /** The warning for a placed receiver that can record nothing. */
  public static Optional<String> doubt(Receiver receiver, Predicate<Vec3> isOnFluidSurface) {
    return receiver.recording() == Receiver.Recording.PRESSURE
            && isOnFluidSurface.test(receiver.position())
        ? Optional.of(
            "the pressure at "
                + receiver.name()
                + ", on a free surface, is always zero. Put it deeper.")
        : Optional.empty();
  }

  public Optional<Vec3> inFluid(Vec3 position) {
    return isFluid(position)
        ? Optional.of(position)
        : Optional.of(shifted(position, -2)).filter(this::isFluid).or(() -> acrossSeabed(position));
  }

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

  public boolean isFluid(Vec3 position) {
    return model.at(position).isFluid();
  }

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
