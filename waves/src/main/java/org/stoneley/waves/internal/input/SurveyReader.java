package org.stoneley.waves.internal.input;

import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Vec3;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.internal.geometry.FieldGeometry;
import org.stoneley.formats.internal.geometry.FieldRecord;
import org.stoneley.propagation.Receiver.Recording;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.TimeAxis;
import org.stoneley.waves.internal.survey.FieldLine;
import org.stoneley.waves.internal.survey.FieldShots;
import org.stoneley.waves.internal.survey.LaidOutShots;
import org.stoneley.waves.internal.survey.MapFrame;
import org.stoneley.waves.internal.survey.Mounted;
import org.stoneley.waves.internal.survey.SurveyLayout;
import org.stoneley.waves.internal.survey.SurveyShots;

/** Reads {@code [survey]}, with the sources and receivers that its shots carry. */
final class SurveyReader {
  /** The keys that say how field geometry is taken into the model. */
  private static final List<String> FOR_GEOMETRY =
      List.of("origin", "azimuth", "max_crossline", "source_depth", "receiver_depth", "record");

  /** In metres: about the error of a surveyed peg. */
  static final double MAX_CROSSLINE = 1;

  private SurveyReader() {}

  /** Makes every shot once, so that any point with no place in the model is refused now. */
  static SurveyLayout read(TomlTable root, Placement placement, TimeAxis sampling) {
    TomlTable table =
        root.table("survey")
            .allow(
                List.of("line", "grid", "file", "geometry", "below_surface", "bin"), FOR_GEOMETRY);
    String form = table.oneOf("line", "grid", "file", "geometry");
    List<Mounted<Source>> sources = SourceReader.readCarried(root, placement, sampling);
    boolean field = form.equals("geometry");
    SurveyShots shots =
        field
            ? fromField(root, table, placement, sources)
            : laidOut(root, table, form, placement, sources);
    List<String> doubts = List.of();
    for (int index = 0; index < shots.count(); index++) {
      try {
        List<String> own = placement.siting().doubts(shots.get(index).shot());
        doubts = own.size() > doubts.size() ? own : doubts;
      } catch (BadInputException e) {
        throw table.error(
            form,
            e.getMessage()
                + (field
                    ? " Map coordinates need an origin, and source_depth and receiver_depth replace the file's elevations."
                    : ""));
      }
    }
    doubts.forEach(doubt -> table.warn(form, doubt));
    return new SurveyLayout(
        shots,
        table.has("bin")
            ? Arrays.stream(table.pair("bin", "a size in metres, or [along x, along y]"))
                .boxed()
                .toList()
            : List.of());
  }

  private static SurveyShots laidOut(
      TomlTable root,
      TomlTable table,
      String form,
      Placement placement,
      List<Mounted<Source>> sources) {
    table.refuse(FOR_GEOMETRY, "this key is for a file of geometry. Remove it.");
    List<Vec3> given =
        form.equals("file")
            ? StationFile.shots(table, SurveyShots.MOST, placement.isUneven())
            : placement.positions(table, form, SurveyShots.MOST);
    boolean buried = table.has("below_surface") && table.flag("below_surface");
    List<Vec3> points = buried ? given.stream().map(placement::belowSurface).toList() : given;
    return new LaidOutShots(
        placement.siting(),
        points,
        sources,
        ReceiverReader.readForSurvey(root, placement, points.getFirst()));
  }

  private static SurveyShots fromField(
      TomlTable root, TomlTable table, Placement placement, List<Mounted<Source>> sources) {
    root.refuse(List.of("receivers"), "the survey's geometry gives the receivers. Remove these.");
    table.refuse(
        List.of("below_surface"), "a file of geometry takes source_depth and receiver_depth.");
    FieldGeometry geometry = table.files("geometry", FieldShots::read);
    if (geometry.count() > SurveyShots.MOST) {
      throw table.error(
          "geometry",
          "there are %s shots, and the limit is %s.".formatted(geometry.count(), SurveyShots.MOST));
    }
    MapFrame frame = frame(table, geometry.isOnMap());
    if (table.is2D()) {
      double allowed = table.byDefault("max_crossline", MAX_CROSSLINE).positive("max_crossline");
      table.at(
          "geometry",
          () -> {
            FieldLine.requireAlongX(geometry, frame, allowed);
            return true;
          });
    } else {
      table.refuse(List.of("max_crossline"), "this key is for a 2D case. Remove it.");
    }
    boolean repeats = FieldShots.repeatsRecords(geometry);
    if (repeats) {
      table.warn("geometry", "shots share field record numbers, so they are numbered from 1.");
    }
    Recording recording =
        table.has("record")
            ? Recording.named(table.choice("record", Recording.KEYS.toArray(String[]::new)))
            : null;
    return new FieldShots(
        placement.siting(),
        geometry,
        frame,
        new FieldShots.Overrides(
            depth(table, "source_depth"), depth(table, "receiver_depth"), recording, repeats),
        sources);
  }

  static MapFrame frame(TomlTable table, boolean onMap) {
    if (!onMap && !table.has("origin") && !table.has("azimuth")) {
      return MapFrame.AS_GIVEN;
    }
    FieldRecord.Point origin = MapFrame.AS_GIVEN.origin();
    if (table.has("origin")) {
      TomlTable at = table.table("origin").allow("easting", "northing", "elevation");
      origin =
          new FieldRecord.Point(
              at.number("easting"),
              at.number("northing"),
              at.byDefault("elevation", 0).number("elevation"));
    }
    return new MapFrame(origin, table.byDefault("azimuth", 0).between("azimuth", -360, 360), true);
  }

  static @Nullable Double depth(TomlTable table, String key) {
    return table.has(key) ? table.number(key) : null;
  }
}
