package org.stoneley.compute.internal.gpu.opencl;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.stream.LongStream;
import org.stoneley.compute.internal.DeviceException;
import org.stoneley.compute.internal.gpu.driver.Device;
import org.stoneley.compute.internal.gpu.driver.Library;
import org.stoneley.compute.internal.gpu.driver.OutParameters;

/** The OpenCL loader, with every status checked. */
public final class OpenCl {
  private static final List<String> LIBRARIES =
      List.of("libOpenCL.so.1", "OpenCL.dll", "/System/Library/Frameworks/OpenCL.framework/OpenCL");
  private static final String INSTALL =
      " Install your GPU's OpenCL driver (or pocl-opencl-icd, which runs on the CPU), or use `backend = cpu`.";

  private final Library library;

  private OpenCl(Library library) {
    this.library = library;
  }

  /** The devices of all platforms, GPUs first. Fails, with the cure, if there is none. */
  public static List<Device> devices() {
    return devices(LIBRARIES);
  }

  /** The devices of the first of these libraries that loads: a loader, or one vendor's own. */
  public static List<Device> devices(List<String> libraries) {
    OpenCl cl =
        new OpenCl(
            Library.open(libraries)
                .orElseThrow(() ->
                    new DeviceException.Absent(
                        "OpenCL is not installed ("
                            + libraries.getFirst()
                            + " was not found)."
                            + INSTALL)));
    long types =
        Cl.Value.CL_DEVICE_TYPE_CPU.value()
            | Cl.Value.CL_DEVICE_TYPE_GPU.value()
            | Cl.Value.CL_DEVICE_TYPE_ACCELERATOR.value();
    List<Device> devices = new ArrayList<>();
    for (long platform : cl.list(Cl.clGetPlatformIDs, Cl.Value.CL_PLATFORM_NOT_FOUND_KHR)) {
      for (long device :
          cl.list(Cl.clGetDeviceIDs, Cl.Value.CL_DEVICE_NOT_FOUND, platform, types)) {
        devices.add(new OpenClDevice(cl, device));
      }
    }
    if (devices.isEmpty()) {
      throw new DeviceException.Absent("OpenCL finds no device." + INSTALL);
    }
    devices.sort(Comparator.comparing(device -> !device.traits().gpu()));
    return devices;
  }

  /** Calls a function that returns its status. */
  void call(Cl function, long... arguments) {
    check(function, library.call(function, arguments));
  }

  /** Calls a function that returns a handle, and puts its status in one more argument. */
  long create(Cl function, long... arguments) {
    long[] handle = new long[1];
    check(
        function,
        OutParameters.int32(out -> handle[0] = library.call(function, join(arguments, out))));
    return handle[0];
  }

  /** Asks one of the clGet...Info functions for a string. */
  String text(Cl function, long... query) {
    long size = OutParameters.int64(out -> call(function, join(query, 0, 0, out)));
    return OutParameters.text(size, out -> call(function, join(query, size, out, 0)));
  }

  private long[] list(Cl function, Cl.Value none, long... query) {
    int count =
        OutParameters.int32(out -> {
          long status = library.call(function, join(query, 0, 0, out));
          if (status != none.value()) {
            check(function, status);
          }
        });
    return count == 0
        ? new long[0]
        : OutParameters.longs(count, out -> call(function, join(query, count, out, 0)));
  }

  private static long[] join(long[] first, long... rest) {
    return LongStream.concat(Arrays.stream(first), Arrays.stream(rest)).toArray();
  }

  private static void check(Cl function, long status) {
    if (status == Cl.Value.CL_SUCCESS.value()) {
      return;
    }
    Cl.Value known =
        Arrays.stream(Cl.Value.values())
            .filter(name -> name.value() == status)
            .findFirst()
            .orElse(null);
    String cure =
        switch (known) {
          case CL_MEM_OBJECT_ALLOCATION_FAILURE,
              CL_OUT_OF_RESOURCES,
              CL_OUT_OF_HOST_MEMORY,
              CL_INVALID_BUFFER_SIZE ->
              "The device has too little memory. Use a larger tolerance, a smaller domain, another `device` or `backend = cpu`.";
          case null, default ->
              "Update the OpenCL driver, or use another `device` or `backend = cpu`.";
        };
    throw new DeviceException(
        "%s failed with %s. %s"
            .formatted(function, known == null ? "status " + status : known, cure));
  }
}
