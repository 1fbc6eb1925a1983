package org.stoneley.waves.internal.input;

import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.stoneley.base.Vec3;
import org.stoneley.formats.BadInputException;
import org.stoneley.propagation.Receiver;
import org.stoneley.waves.internal.survey.Mounted.Mount;

/**
 * Reads receivers that move with a survey's shots. Their positions stay offsets, and each shot
 * places them. The medium at the first shot decides what they record by default.
 */
record MovingPlacement(Placement ground, Mount mount, Vec3 firstShot) implements ReceiverPlacement {
  @Override
  public List<Vec3> positions(TomlTable table, String form, int limit) {
    return form.equals("position")
        ? List.of(ground.typed(table, form))
        : ground.positions(table, form, limit);
  }

  @Override
  public List<Station> stations(TomlTable table, int limit) {
    return ground.stations(table, limit);
  }

  @Override
  public Vec3 belowSurface(Vec3 given) {
    return given;
  }

  @Override
  public Vec3 place(Vec3 given, Function<String, BadInputException> error) {
    return given;
  }

  @Override
  public Optional<Vec3> inFluid(Vec3 position) {
    return Optional.empty();
  }

  @Override
  public boolean isFluid(Vec3 position) {
    return ground.siting().usualRecording(mount.at(position, firstShot, ground.siting()))
        == Receiver.Recording.PRESSURE;
  }

  @Override
  public boolean isOnFluidSurface(Vec3 position) {
    return false;
  }

  @Override
  public Object written(Vec3 position) {
    return ground.written(position);
  }
}
