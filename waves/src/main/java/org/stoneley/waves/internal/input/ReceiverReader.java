package org.stoneley.waves.internal.input;

import java.text.Normalizer;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.stoneley.base.Vec3;
import org.stoneley.formats.BadValueException;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Receiver.Recording;
import org.stoneley.propagation.Shot;
import org.stoneley.propagation.internal.problem.Siting;
import org.stoneley.waves.internal.survey.Mounted;
import org.stoneley.waves.internal.survey.Mounted.Mount;

/** Reads {@code [[receivers]]}: points, lines, grids, files and fibres. */
final class ReceiverReader {
  private static final int MAX_RECEIVERS = Shot.MOST_RECEIVERS;

  /** Where the receivers of the table in hand stand. */
  private ReceiverPlacement ground;

  private final List<Receiver> receivers = new ArrayList<>();
  private final List<Map<String, Object>> resolved = new ArrayList<>();
  private final Set<String> names = new HashSet<>();

  private ReceiverReader(ReceiverPlacement ground) {
    this.ground = ground;
  }

  static List<Receiver> read(TomlTable root, ReceiverPlacement ground) {
    ReceiverReader reader = new ReceiverReader(ground);
    for (TomlTable table : root.tables("receivers", MAX_RECEIVERS)) {
      if (isMoving(table)) {
        throw table.error("moving", "receivers move with the shots of a [survey]. Add one.");
      }
      reader.add(table);
    }
    root.set("receivers", reader.resolved);
    return reader.receivers;
  }

  /** Those of a survey. The moving ones keep their offsets, and the others are placed. */
  static List<Mounted<Receiver>> readForSurvey(TomlTable root, Placement ground, Vec3 firstShot) {
    ReceiverReader reader = new ReceiverReader(ground);
    List<Mounted<Receiver>> mounted = new ArrayList<>();
    for (TomlTable table : root.tables("receivers", MAX_RECEIVERS)) {
      boolean buried = table.isTable("position") || isBuried(table);
      Mount mount = !isMoving(table) ? Mount.FIXED : buried ? Mount.BURIED : Mount.TOWED;
      reader.ground = mount == Mount.FIXED ? ground : new MovingPlacement(ground, mount, firstShot);
      reader.add(table);
      for (int n = mounted.size(); n < reader.receivers.size(); n++) {
        mounted.add(new Mounted<>(reader.receivers.get(n), mount));
        reader.resolved.get(n).put("moving", mount != Mount.FIXED);
        if (mount == Mount.BURIED) {
          reader.resolved.get(n).put("below_surface", true);
        }
      }
    }
    root.set("receivers", reader.resolved);
    return List.copyOf(mounted);
  }

  private static boolean isMoving(TomlTable table) {
    return table.has("moving") && table.flag("moving");
  }

  private static boolean isBuried(TomlTable table) {
    return table.has("below_surface") && table.flag("below_surface");
  }

  private void add(TomlTable table) {
    table.allow(
        "name",
        "position",
        "record",
        "line",
        "grid",
        "file",
        "below_surface",
        "moving",
        "fibre",
        "channel_spacing",
        "gauge_length");
    String form = table.oneOf("position", "line", "grid", "file", "fibre");
    String label = table.has("name") ? table.text("name").strip() : "";
    if (form.equals("fibre")) {
      addFibre(table, label.isEmpty() ? "F" : label);
      return;
    }
    table.refuse(List.of("channel_spacing", "gauge_length"), "this key is for a fibre. Remove it.");
    Optional<Recording> common =
        table.has("record")
            ? Optional.of(
                Recording.named(table.choice("record", Recording.KEYS.toArray(String[]::new))))
            : Optional.empty();
    List<Station> stations =
        form.equals("file")
            ? ground.stations(table, MAX_RECEIVERS)
            : ground.positions(table, form, MAX_RECEIVERS).stream()
                .map(p ->
                    new Station(
                        form.equals("position") ? label : "",
                        p,
                        common,
                        cause -> table.error(form, cause)))
                .toList();
    requireRoom(table, form, stations.size());
    // Without a name of its own a group counts on from the receivers before it, so none clash.
    int before = receivers.size();
    boolean buried = isBuried(table) && !table.isTable("position");
    int first = label.isEmpty() ? before + 1 : 1;
    int width = Integer.toString(first + stations.size() - 1).length();
    for (int i = 0; i < stations.size(); i++) {
      Station station = stations.get(i);
      String digits = Integer.toString(first + i);
      String numbered =
          (label.isEmpty() ? "R" : label) + "0".repeat(width - digits.length()) + digits;
      String name = station.name().isEmpty() ? numbered : station.name();
      add(Normalizer.normalize(name, Normalizer.Form.NFC), station, buried, common);
    }
    receivers.subList(before, receivers.size()).stream()
        .flatMap(receiver -> Siting.doubt(receiver, ground::isOnFluidSurface).stream())
        .findFirst()
        .ifPresent(doubt -> table.warn(form, doubt));
  }

  private void addFibre(TomlTable table, String label) {
    if (ground instanceof GlobePlacement) {
      throw table.error("fibre", "a globe takes no fibre.");
    }
    table.refuse(List.of("record"), "a fibre records strain rate. Remove this key.");
    boolean buried = isBuried(table);
    List<Vec3> path =
        table.vectors("fibre").stream().map(at -> buried ? ground.belowSurface(at) : at).toList();
    double spacing = table.positive("channel_spacing");
    double length = table.positive("gauge_length");
    List<Receiver> channels = table.make(() -> Receiver.fibre(label, path, spacing, length));
    requireRoom(table, "fibre", channels.size());
    for (Receiver channel : channels) {
      if (!names.add(channel.name())) {
        throw table.error(
            "name", "two receivers are named \"" + channel.name() + "\". Rename one.");
      }
      try {
        receivers.add(ground.place(channel));
      } catch (BadValueException e) {
        throw table.error("fibre", e.reason() + " This is on the channel " + channel.name() + ".");
      }
      resolve(channel.name(), channel.position(), channel.recording());
      resolved.getLast().put("gauge", channel.gauge().stream().map(ground::written).toList());
    }
  }

  private void requireRoom(TomlTable table, String form, int more) {
    if (receivers.size() + more > MAX_RECEIVERS) {
      throw table.error(
          form, "there are too many receivers: the limit is " + MAX_RECEIVERS + " in all.");
    }
  }

  private void add(String name, Station station, boolean buried, Optional<Recording> common) {
    try {
      Receiver.requireName(name);
    } catch (BadValueException e) {
      throw station.error().apply(e.reason());
    }
    if (!names.add(name)) {
      throw station.error().apply("two receivers are named \"" + name + "\". Rename one.");
    }
    Vec3 given = buried ? ground.belowSurface(station.position()) : station.position();
    Vec3 position =
        ground.place(
            given, cause -> station.error().apply(cause + " This is the receiver " + name + "."));
    Recording recording =
        station
            .recording()
            .or(() -> common)
            .orElse(ground.isFluid(position) ? Recording.PRESSURE : Recording.VELOCITY);
    receivers.add(
        new Receiver(
            name,
            recording == Recording.PRESSURE
                ? ground.inFluid(position).orElse(position)
                : ground.onSolid(position),
            recording));
    resolve(name, given, recording);
  }

  private void resolve(String name, Vec3 given, Recording recording) {
    Map<String, Object> entry = new LinkedHashMap<>();
    entry.put("name", name);
    entry.put("position", ground.written(given));
    entry.put("record", recording.key());
    resolved.add(entry);
  }
}
