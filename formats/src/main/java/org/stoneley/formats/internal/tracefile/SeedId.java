package org.stoneley.formats.internal.tracefile;

import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.stoneley.formats.internal.trace.Component;
import org.stoneley.formats.internal.trace.ShortCodes;
import org.stoneley.formats.internal.trace.TraceHeader;

/**
 * The four codes that name a trace in miniSEED and SAC. Simulated traces are in network SY, and
 * since miniSEED has no units their location code says what they measure.
 */
record SeedId(String network, String station, String location, String channel) {
  private static final String SYNTHETIC = "SY";
  private static final Pattern RECORDED =
      Pattern.compile("(\\w{0,2})\\.([\\w-]{1,5})\\.([\\w-]{0,2})\\.(\\w{1,3})");

  /** The station code for each name. Recorded traces keep their own codes and have no entry. */
  static Map<String, String> stations(List<TraceHeader> headers, ShortCodes codes) {
    return codes.assign(
        headers.stream().filter(h -> recorded(h).isEmpty()).map(SeedId::key).toList());
  }

  static SeedId of(TraceHeader h, Map<String, String> stations) {
    return recorded(h)
        .orElseGet(() ->
            new SeedId(
                SYNTHETIC,
                stations.getOrDefault(key(h), h.name()),
                h.known().map(SeedId::location).orElse(""),
                band(1 / h.interval()) + h.known().map(SeedId::sensor).orElse("XU")));
  }

  /** The component, if Stoneley wrote these codes. */
  Optional<Component> simulated() {
    return Arrays.stream(Component.values())
        .filter(c -> network.equals(SYNTHETIC) && location.equals(location(c)))
        .filter(c -> channel.length() == 3 && channel.endsWith(sensor(c)))
        .findAny();
  }

  String name() {
    return simulated().isPresent() ? station : network + "." + station + "." + location;
  }

  String component() {
    return simulated().map(Component::label).orElse(channel);
  }

  /** Turns a simulated z, which points down, into Z, which points up, or back. */
  float[] turned(float[] samples) {
    if (simulated().filter(c -> c.orientation() == 'Z').isEmpty()) {
      return samples;
    }
    float[] turned = new float[samples.length];
    for (int i = 0; i < samples.length; i++) {
      turned[i] = -samples[i];
    }
    return turned;
  }

  String dotted() {
    return String.join(".", network, station, location, channel);
  }

  private static Optional<SeedId> recorded(TraceHeader h) {
    Matcher codes = RECORDED.matcher(h.column());
    return h.known().isEmpty() && codes.matches()
        ? Optional.of(new SeedId(codes.group(1), codes.group(2), codes.group(3), codes.group(4)))
        : Optional.empty();
  }

  /** Unknown components all get one channel code, so each needs a station of its own. */
  private static String key(TraceHeader h) {
    return h.known().isPresent() ? h.name() : h.column();
  }

  private static String location(Component component) {
    return switch (component) {
      case P -> "PA";
      case VX, VY, VZ -> "VE";
      case UX, UY, UZ -> "DI";
      case AX, AY, AZ -> "AC";
      case STRAIN_RATE -> "SR";
    };
  }

  /** SEED's instrument codes: D measures pressure, S strain, and X is a generated channel. */
  private static String sensor(Component component) {
    return (component.isMotion() ? "X" : component == Component.P ? "D" : "S")
        + component.orientation();
  }

  /** SEED's broadband codes by samples a second. */
  private static String band(double rate) {
    double[] lowest = {1000, 250, 80, 10, 1.001, 0.5, 0.05};
    int band = 0;
    while (band < lowest.length && rate < lowest[band] * (1 - 1e-9)) {
      band++;
    }
    return "FCHBMLVU".substring(band, band + 1);
  }
}
