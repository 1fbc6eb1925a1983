package org.stoneley.formats.internal.segy;

import java.io.Serializable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.geometry.FieldGeometry;
import org.stoneley.formats.internal.geometry.FieldRecord;
import org.stoneley.formats.internal.geometry.FieldRecord.Group;
import org.stoneley.formats.internal.geometry.FieldRecord.Point;
import org.stoneley.formats.internal.geometry.FieldRecord.Sensor;

/**
 * A survey's geometry from the trace headers of SEG-Y or Seismic Unix files, in any order of
 * traces. The traces of one shot share their field record number and their source's position.
 */
public final class HeaderGeometry implements FieldGeometry {
  private static final long serialVersionUID = 1;

  private record Key(int number, Point source) implements Serializable {}

  /** A shot's traces, as rows of numbers, since a survey may have millions. */
  private static final class Traces implements Serializable {
    private static final long serialVersionUID = 1;
    private static final int WIDTH = 5;
    private static final List<Sensor> SENSORS = List.of(Sensor.values());

    private final Key key;
    private double[] rows = new double[WIDTH];
    private int used;

    Traces(Key key) {
      this.key = key;
    }

    void add(int channel, Point at, Sensor sensor) {
      rows = used < rows.length ? rows : Arrays.copyOf(rows, 2 * used);
      double[] row = {channel, at.x(), at.y(), at.elevation(), SENSORS.indexOf(sensor)};
      System.arraycopy(row, 0, rows, used, WIDTH);
      used += WIDTH;
    }

    FieldRecord record() {
      List<Group> groups = new ArrayList<>();
      Set<Group> moving = new HashSet<>();
      for (int at = 0; at < used; at += WIDTH) {
        Point position = new Point(rows[at + 1], rows[at + 2], rows[at + 3]);
        Sensor sensor = SENSORS.get((int) rows[at + 4]);
        // The components of motion at one place are one receiver.
        if (sensor == Sensor.UNKNOWN
            || sensor == Sensor.PRESSURE
            || moving.add(new Group(0, position, sensor))) {
          groups.add(new Group((int) rows[at], position, sensor));
        }
      }
      return new FieldRecord(key.number, key.source, groups);
    }
  }

  private final ArrayList<Traces> shots;

  private HeaderGeometry(Collection<Traces> shots) {
    this.shots = new ArrayList<>(shots);
  }

  /** Reads the headers of some files, each of which is opened as its dialect says. */
  public static HeaderGeometry read(Map<Path, Dialect> files) {
    Map<Key, Traces> shots = new LinkedHashMap<>();
    files.forEach((path, dialect) -> {
      try (SegyFile file = dialect.open(path)) {
        read(file, shots);
      }
    });
    shots.values().forEach(shot -> shot.rows = Arrays.copyOf(shot.rows, shot.used));
    return new HeaderGeometry(shots.values());
  }

  private static void read(SegyFile file, Map<Key, Traces> shots) {
    int live = 0;
    boolean sourcePlaced = false;
    boolean groupPlaced = false;
    boolean offsetsAgree = true;
    for (int trace = 0; trace < file.traceCount(); trace++) {
      SegyHeader header = file.header(trace);
      if (!isSeismic(header.int16(SegyHeader.TRACE_KIND))) {
        continue;
      }
      if (header.int16(SegyHeader.COORDINATE_UNITS) > 1) {
        throw new BadInputException(
            "%s, trace %s: bytes 89-90 say that its coordinates are angles. Project them to metres, as UTM does."
                .formatted(file.path(), trace + 1));
      }
      Point source = SegyTraces.source(file, header);
      Point group = SegyTraces.group(file, header);
      live++;
      sourcePlaced |= source.x() != 0 || source.y() != 0;
      groupPlaced |= group.x() != 0 || group.y() != 0;
      double apart = Math.hypot(group.x() - source.x(), group.y() - source.y());
      double offset = SegyTraces.metres(file) * Math.abs((double) header.int32(SegyHeader.OFFSET));
      offsetsAgree &= Math.abs(offset - apart) <= 1;
      shots
          .computeIfAbsent(new Key(header.int32(SegyHeader.FIELD_RECORD), source), Traces::new)
          .add(header.int32(SegyHeader.CHANNEL), group, sensor(header));
    }
    if (live == 0) {
      throw new BadInputException(
          file.path() + ": bytes 29-30 mark all its traces as dead or auxiliary. Check the file.");
    }
    // A shot may truly stand at 0, 0, and so may a well, but then the offsets say so too.
    boolean neither = !sourcePlaced && !groupPlaced;
    if (neither || (sourcePlaced != groupPlaced && !offsetsAgree)) {
      throw new BadInputException(
          "%s: its headers have no coordinates%s are 0 in every trace%s. Write the geometry into them, or give it as SPS files."
              .formatted(
                  file.path(),
                  neither
                      ? ": bytes 73 to 88"
                      : sourcePlaced
                          ? " of receivers: bytes 81 to 88"
                          : " of sources: bytes 73 to 80",
                  neither ? "" : ", which the offsets in bytes 37 to 40 do not bear out"));
    }
  }

  /** Not dead, a dummy, or an auxiliary trace such as a time break or a sweep. */
  private static boolean isSeismic(int kind) {
    return kind <= 1 || (kind >= 11 && kind <= 17) || kind > 21;
  }

  private static Sensor sensor(SegyHeader header) {
    int kind = header.int16(SegyHeader.TRACE_KIND);
    if (kind < 12 || kind > 17) {
      return kind == 11 ? Sensor.PRESSURE : Sensor.UNKNOWN;
    }
    return switch (header.int16(SegyHeader.VALUE_UNIT)) {
      case 5 -> Sensor.DISPLACEMENT;
      case 7 -> Sensor.ACCELERATION;
      default -> Sensor.VELOCITY;
    };
  }

  @Override
  public int count() {
    return shots.size();
  }

  @Override
  public FieldRecord record(int index) {
    return shots.get(index).record();
  }

  @Override
  public boolean isOnMap() {
    return false;
  }
}
