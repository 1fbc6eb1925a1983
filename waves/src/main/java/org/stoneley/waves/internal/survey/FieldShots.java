package org.stoneley.waves.internal.survey;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Bounds;
import org.stoneley.base.Vec3;
import org.stoneley.base.internal.Inputs;
import org.stoneley.base.internal.Targets;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.BadValueException;
import org.stoneley.formats.internal.geometry.FieldGeometry;
import org.stoneley.formats.internal.geometry.FieldRecord;
import org.stoneley.formats.internal.geometry.SpsGeometry;
import org.stoneley.formats.internal.io.KnownFormat;
import org.stoneley.formats.internal.segy.Dialect;
import org.stoneley.formats.internal.segy.HeaderGeometry;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Receiver.Recording;
import org.stoneley.propagation.Shot;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.internal.problem.Siting;

/**
 * The shots of field geometry, taken into a model. In 2D each point is moved along y onto the
 * section, so {@link FieldLine} should first have found the line straight enough.
 *
 * @param sources those that are fired at each record's source position
 */
public record FieldShots(
    Siting siting,
    FieldGeometry geometry,
    MapFrame frame,
    Overrides overrides,
    List<Mounted<Source>> sources)
    implements SurveyShots {
  /**
   * What takes the place of the files' own word, where it is not null.
   *
   * @param sourceDepth below the model's surface, in place of the elevations
   * @param receiverDepth likewise
   * @param renumbered whether field records count from 1
   */
  public record Overrides(
      @Nullable Double sourceDepth,
      @Nullable Double receiverDepth,
      @Nullable Recording recording,
      boolean renumbered)
      implements Serializable {}

  /** Reads the headers of SEG-Y and Seismic Unix files, or else SPS files. */
  public static FieldGeometry read(List<Path> files) {
    Map<Path, Dialect> binary = new LinkedHashMap<>();
    for (Path file : files) {
      String extension = Targets.extension(file);
      if (extension.equals("su")) {
        binary.put(file, Dialect.SU);
      } else if (extension.matches("se?gy") || KnownFormat.SEGY.fits(file)) {
        binary.put(file, Dialect.SEGY);
      } else if (Inputs.head(file).indexOf(0) >= 0) {
        KnownFormat.refuse(file, "SEG-Y, Seismic Unix or SPS");
      }
    }
    if (!binary.isEmpty() && !binary.keySet().containsAll(files)) {
      throw new BadInputException("give files of traces or SPS files, and not both.");
    }
    return binary.isEmpty() ? SpsGeometry.read(files) : HeaderGeometry.read(binary);
  }

  /** Whether two shots have the same field record number. */
  public static boolean repeatsRecords(FieldGeometry geometry) {
    return IntStream.range(0, geometry.count())
            .map(index -> geometry.record(index).number())
            .distinct()
            .count()
        < geometry.count();
  }

  @Override
  public int count() {
    return geometry.count();
  }

  @Override
  public SurveyShot get(int index) {
    FieldRecord record = geometry.record(index);
    List<Integer> channels = record.groups().stream().map(FieldRecord.Group::channel).toList();
    if (channels.stream().distinct().count() < channels.size()) {
      channels = IntStream.rangeClosed(1, channels.size()).boxed().toList();
    }
    try {
      List<Receiver> receivers = new ArrayList<>();
      for (FieldRecord.Group group : record.groups()) {
        Vec3 position = position(group.position(), overrides.receiverDepth);
        receivers.add(
            new Receiver(
                "R" + channels.get(receivers.size()),
                position,
                recording(group.sensor(), position)));
      }
      Vec3 point = position(record.source(), overrides.sourceDepth);
      Shot shot = siting.place(new Shot(Mounted.sourcesAt(sources, point, siting), receivers));
      return new SurveyShot(overrides.renumbered ? index + 1 : record.number(), shot, channels);
    } catch (BadValueException e) {
      throw new BadInputException(
          "shot %s (field record %s), %s".formatted(index + 1, record.number(), e.getMessage()), e);
    }
  }

  private Vec3 position(FieldRecord.Point point, @Nullable Double depth) {
    Vec3 at = frame.toDomain(point);
    at = siting.domain().is2D() ? Bounds.with(at, 1, 0) : at;
    return depth == null ? at : siting.belowSurface(Bounds.with(at, 2, depth));
  }

  private Recording recording(FieldRecord.Sensor sensor, Vec3 position) {
    if (overrides.recording != null) {
      return overrides.recording;
    }
    return sensor == FieldRecord.Sensor.UNKNOWN
        ? siting.usualRecording(position)
        : Recording.valueOf(sensor.name());
  }
}
