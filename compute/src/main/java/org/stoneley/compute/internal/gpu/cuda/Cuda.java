package org.stoneley.compute.internal.gpu.cuda;

import java.util.List;
import java.util.stream.IntStream;
import org.stoneley.compute.internal.DeviceException;
import org.stoneley.compute.internal.gpu.driver.Device;
import org.stoneley.compute.internal.gpu.driver.Library;
import org.stoneley.compute.internal.gpu.driver.OutParameters;

/** NVIDIA's driver, with every status checked. */
public final class Cuda {
  /** Finds the compiler for a driver and a compute capability. */
  interface Compilers {
    Nvrtc open(int driverMajor, int architecture);
  }

  private static final List<String> LIBRARIES = List.of("libcuda.so.1", "nvcuda.dll");

  private final Library library;

  private Cuda(Library library) {
    this.library = library;
  }

  /** The devices of the installed driver. Fails, with the cure, if there is none. */
  public static List<Device> devices() {
    return devices(LIBRARIES, Nvrtc::installed);
  }

  /** The compiler is opened when first needed. */
  static List<Device> devices(List<String> libraries, Compilers compiler) {
    Cuda cuda =
        new Cuda(
            Library.open(libraries)
                .orElseThrow(() ->
                    new DeviceException.Absent(
                        "No NVIDIA driver is installed ("
                            + libraries.getFirst()
                            + " was not found). Install one, or use `backend = cpu`.")));
    cuda.call(Cu.cuInit, 0);
    int count = OutParameters.int32(out -> cuda.call(Cu.cuDeviceGetCount, out));
    if (count == 0) {
      throw cuda.failure(Cu.cuDeviceGetCount, Cu.Value.CUDA_ERROR_NO_DEVICE.value());
    }
    return IntStream.range(0, count)
        .<Device>mapToObj(ordinal -> new CudaDevice(cuda, ordinal, compiler))
        .toList();
  }

  void call(Cu function, long... arguments) {
    long status = library.call(function, arguments);
    if (status != Cu.Value.CUDA_SUCCESS.value()) {
      throw failure(function, status);
    }
  }

  private DeviceException failure(Cu function, long status) {
    // The driver leaves a null for a status that it does not know.
    long name = OutParameters.int64(out -> library.call(Cu.cuGetErrorName, status, out));
    String failed =
        "%s failed with %s. "
            .formatted(function, name == 0 ? "status " + status : Library.string(name));
    if (status == Cu.Value.CUDA_ERROR_NO_DEVICE.value()) {
      return new DeviceException.Absent(
          failed
              + "The driver sees no GPU. Look at nvidia-smi and CUDA_VISIBLE_DEVICES, or use `backend = cpu`.");
    }
    return new DeviceException(
        failed
            + (status == Cu.Value.CUDA_ERROR_OUT_OF_MEMORY.value()
                ? "The GPU's memory is full. Use a larger tolerance, a smaller domain, another `device` or `backend = cpu`."
                : "Look at the GPU and its driver with nvidia-smi, or use `backend = cpu`."));
  }
}
