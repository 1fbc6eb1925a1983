package org.stoneley.waves.internal.input;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.stoneley.base.Vec3;
import org.stoneley.formats.BadInputException;
import org.stoneley.propagation.Receiver;

/** Where receivers can stand: in a box or a mesh, or on a globe. */
interface ReceiverPlacement {
  /** The places that a table's {@code position}, {@code line} or {@code grid} gives. */
  List<Vec3> positions(TomlTable table, String form, int limit);

  /** The receivers in a table's {@code file}. */
  List<Station> stations(TomlTable table, int limit);

  /** The position whose depth below the surface is given in place of z. */
  Vec3 belowSurface(Vec3 given);

  /** Refuses a position outside the domain, and puts one on an interface in the layer below. */
  Vec3 place(Vec3 given, Function<String, BadInputException> error);

  /** The same for a channel of a fibre, which throws a {@code BadValueException}. */
  default Receiver place(Receiver channel) {
    return channel;
  }

  /** The position in a fluid that it lies in or touches, if there is one. */
  Optional<Vec3> inFluid(Vec3 position);

  /** The position in a solid that it touches as closely as the model can tell, or else itself. */
  default Vec3 onSolid(Vec3 position) {
    return position;
  }

  boolean isFluid(Vec3 position);

  /** Whether the pressure here is zero at all times. */
  boolean isOnFluidSurface(Vec3 position);

  /** A position as a case file would write it. */
  Object written(Vec3 position);
}
