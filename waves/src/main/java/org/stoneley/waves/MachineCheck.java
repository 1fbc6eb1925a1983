package org.stoneley.waves;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.function.Consumer;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.internal.Options;
import org.stoneley.compute.internal.Backend;
import org.stoneley.compute.internal.DeviceException;
import org.stoneley.compute.internal.backends.Backends;
import org.stoneley.formats.BadInputException;
import org.stoneley.propagation.internal.run.Devices;

/**
 * Runs the {@link Checks} on each back end and device of this machine, and tells which are active.
 * It is immutable: each setter returns a new one.
 *
 * <pre>{@code
 * MachineCheck.Report report = MachineCheck.ofAll().run();
 * report.devices().forEach(device -> System.out.println(device.description()));
 * boolean sound = report.passed();
 * }</pre>
 */
public final class MachineCheck {
  /**
   * How one device came out.
   *
   * @param number as {@link Simulation#device} takes it, for a GPU
   * @param active whether it could be opened
   * @param description what it is or, if it is not active, why
   * @param failure what its driver said, if that failed
   */
  public record DeviceResult(
      String backend,
      OptionalInt number,
      boolean active,
      String description,
      List<Checks.Result> cases,
      Optional<String> failure) {}

  /** How all the devices came out. */
  public record Report(List<DeviceResult> devices) {
    /** Whether some case ran, all that ran passed, and no driver failed. */
    public boolean passed() {
      List<Checks.Result> cases =
          devices.stream().flatMap(device -> device.cases.stream()).toList();
      return !cases.isEmpty()
          && cases.stream().allMatch(Checks.Result::passed)
          && devices.stream().allMatch(device -> device.failure.isEmpty());
    }
  }

  private static final class Chosen extends Options<Chosen> {
    @Nullable String backend;
    OptionalInt device = OptionalInt.empty();
    int threads;
    Consumer<DeviceResult> onDevice = _ -> {};
  }

  private final Chosen chosen;

  private MachineCheck(Chosen chosen) {
    this.chosen = chosen;
  }

  /** A check of every back end in turn. */
  public static MachineCheck ofAll() {
    return new MachineCheck(new Chosen());
  }

  /** The names that {@link Simulation#backend} takes. */
  public static List<String> backends() {
    return Backends.names();
  }

  /** Checks one back end alone, which must then be able to run here. */
  public MachineCheck backend(String name) {
    return with(copy -> copy.backend = name);
  }

  /** Checks one of that back end's devices alone. */
  public MachineCheck device(int number) {
    return with(copy -> copy.device = OptionalInt.of(number));
  }

  /** How many threads to use. The default, 0, is one on each core. */
  public MachineCheck threads(int threads) {
    return with(copy -> copy.threads = threads);
  }

  /** Is given each device's result as soon as it is known. */
  public MachineCheck onDevice(Consumer<DeviceResult> results) {
    return with(copy -> copy.onDevice = results);
  }

  /**
   * Runs the cases.
   *
   * @throws BadInputException if a back end or a device was named, and cannot run here
   */
  public Report run() {
    if (chosen.backend == null && chosen.device.isPresent()) {
      throw new BadInputException(
          "Each back end numbers its own devices. Add `backend = cuda` or `backend = opencl`.");
    }
    List<String> names =
        chosen.backend == null
            ? backends().stream().filter(name -> !name.equals("auto")).toList()
            : List.of(chosen.backend);
    List<DeviceResult> results = new ArrayList<>();
    for (String name : names) {
      for (OptionalInt number : devices(name)) {
        results.add(check(name, number));
        chosen.onDevice.accept(results.getLast());
      }
    }
    return new Report(List.copyOf(results));
  }

  /** A back end with no device gets one try all the same, which then gives the reason. */
  private List<OptionalInt> devices(String name) {
    if (chosen.device.isPresent() || !List.of("opencl", "cuda").contains(name)) {
      return List.of(chosen.device);
    }
    try {
      return IntStream.range(0, Backends.devices(name).size()).mapToObj(OptionalInt::of).toList();
    } catch (DeviceException _) {
      return List.of(OptionalInt.empty());
    }
  }

  private DeviceResult check(String name, OptionalInt number) {
    boolean active = false;
    String description = "";
    try {
      try (Backend open = Devices.open(name, chosen.threads, number)) {
        active = true;
        description = open.description();
      } catch (BadInputException absent) {
        if (chosen.backend != null) {
          throw absent;
        }
        return new DeviceResult(
            name, number, false, String.valueOf(absent.getMessage()), List.of(), Optional.empty());
      }
      return new DeviceResult(
          name,
          number,
          true,
          description,
          Checks.run(name, chosen.threads, number),
          Optional.empty());
    } catch (DeviceException e) {
      // One broken driver must not hide the devices that come after it.
      return new DeviceResult(
          name,
          number,
          active,
          description,
          List.of(),
          Optional.of(String.valueOf(e.getMessage())));
    }
  }

  private MachineCheck with(Consumer<Chosen> change) {
    return new MachineCheck(chosen.with(change));
  }
}
