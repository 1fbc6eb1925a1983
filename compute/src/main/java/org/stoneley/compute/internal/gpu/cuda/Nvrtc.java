package org.stoneley.compute.internal.gpu.cuda;

import static java.lang.foreign.ValueLayout.JAVA_LONG;

import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.stoneley.compute.internal.DeviceException;
import org.stoneley.compute.internal.gpu.driver.Library;
import org.stoneley.compute.internal.gpu.driver.OutParameters;

/** NVIDIA's compiler library. It needs neither a GPU nor a driver. */
public final class Nvrtc {
  /** Machine code or PTX, and the log, in which ptxas reports registers and spills. */
  @SuppressWarnings("ArrayRecordComponent") // Never compared.
  public record Compiled(byte[] image, String log) {}

  /** The functions that are used. */
  enum Api implements Library.Symbol {
    nvrtcVersion("ipp"),
    nvrtcGetErrorString("pi"),
    nvrtcGetNumSupportedArchs("ip"),
    nvrtcGetSupportedArchs("ip"),
    nvrtcCreateProgram("ipppipp"),
    nvrtcCompileProgram("ipip"),
    nvrtcGetProgramLogSize("ipp"),
    nvrtcGetProgramLog("ipp"),
    nvrtcGetCUBINSize("ipp"),
    nvrtcGetCUBIN("ipp"),
    nvrtcGetPTXSize("ipp"),
    nvrtcGetPTX("ipp"),
    nvrtcDestroyProgram("ip");

    private final String signature;

    Api(String signature) {
      this.signature = signature;
    }

    @Override
    public String signature() {
      return signature;
    }
  }

  /** The newest major version of CUDA that is known. */
  public static final int NEWEST = 13;

  private static final int OLDEST = 11;
  private static final Pattern SPILLS = Pattern.compile("[1-9]\\d* bytes spill");

  private final Library library;
  private final String version;
  private final int[] architectures;

  /**
   * A hit in its cache returns no log of ptxas, which would hide a spill. Older ones refuse the
   * flag.
   */
  private final boolean hasCache;

  private Nvrtc(Library library, Path file) {
    this.library = library;
    int[] numbers = OutParameters.ints(2, out -> call(Api.nvrtcVersion, out, out + Integer.BYTES));
    version = numbers[0] + "." + numbers[1];
    hasCache = Arrays.compare(numbers, new int[] {12, 9}) >= 0;
    int count = OutParameters.int32(out -> call(Api.nvrtcGetNumSupportedArchs, out));
    architectures = OutParameters.ints(count, out -> call(Api.nvrtcGetSupportedArchs, out));
    // NVRTC opens this by its bare name, and that of a Python package does not look beside itself.
    var _ =
        Library.open(
            Stream.of(
                    "libnvrtc-builtins.so." + version,
                    "nvrtc-builtins64_" + numbers[0] + numbers[1] + ".dll")
                .map(name -> file.resolveSibling(name).toString())
                .toList());
  }

  /**
   * The first NVRTC that supports a compute capability such as 90, among those whose code a driver
   * of this major version can load.
   */
  public static Nvrtc installed(int driverMajor, int architecture) {
    return open(candidates(System.getenv(), driverMajor), driverMajor, architecture);
  }

  /** Folder by folder, with the newest first in each, and then the loader's own search. */
  static List<String> candidates(Map<String, String> variables, int driverMajor) {
    List<String> files = new ArrayList<>();
    for (int major = driverMajor; major >= OLDEST; major--) {
      files.addAll(
          major == OLDEST
              ? List.of("libnvrtc.so.11.2", "nvrtc64_112_0.dll")
              : List.of("libnvrtc.so." + major, "nvrtc64_" + major + "0_0.dll"));
    }
    Stream<String> inFolders =
        Stream.of(
                variables.getOrDefault("CUDA_HOME", ""),
                variables.getOrDefault("CUDA_PATH", ""),
                variables.getOrDefault("CONDA_PREFIX", ""),
                "/usr/local/cuda")
            .filter(home -> !home.isEmpty())
            .flatMap(home ->
                Stream.of("lib64", "lib", "bin", "bin/x64").map(folder -> Path.of(home, folder)))
            .flatMap(folder -> files.stream().map(file -> folder.resolve(file).toString()));
    return Stream.concat(inFolders, files.stream()).toList();
  }

  /** One that knows only older cards serves if there is no other, since the driver finishes PTX. */
  static Nvrtc open(List<String> candidates, int driverMajor, int architecture) {
    List<Nvrtc> others = new ArrayList<>();
    for (String file : candidates) {
      Optional<Library> library = Library.open(List.of(file));
      if (library.isPresent()) {
        Nvrtc nvrtc = new Nvrtc(library.get(), Path.of(file));
        if (nvrtc.newestUpTo(architecture).equals(OptionalInt.of(architecture))) {
          return nvrtc;
        }
        others.add(nvrtc);
      }
    }
    if (others.isEmpty()) {
      throw new DeviceException(
          ("NVRTC, the CUDA compiler library, was not found in a version from 11.2 to the driver's %1$d."
                  + " Install the CUDA %2$d toolkit or conda-forge's cuda-nvrtc=%2$d, and set CUDA_HOME to its folder."
                  + " That of a Python package serves too: site-packages/nvidia/cu13 or nvidia/cuda_nvrtc."
                  + " `backend = opencl` needs only the driver.")
              .formatted(driverMajor, Math.min(driverMajor, lastMajorFor(architecture))));
    }
    return others.stream()
        .filter(nvrtc -> nvrtc.newestUpTo(architecture).isPresent())
        .findFirst()
        .orElseThrow(() -> others.getFirst().tooNewFor(architecture));
  }

  /** CUDA 12 dropped Kepler, and CUDA 13 all before Turing. */
  private static int lastMajorFor(int architecture) {
    return architecture < 50 ? 11 : architecture < 75 ? 12 : Integer.MAX_VALUE;
  }

  /** The version and the options, for a compute capability such as 90. */
  String describe(int architecture) {
    return "NVRTC " + version + " " + String.join(" ", options(architecture));
  }

  /**
   * Compiles a source, with its prelude, for a compute capability such as 90. ptxas keeps registers
   * few so that many blocks run at once; where that spills, it is let take all.
   */
  public Compiled compile(String source, int architecture) {
    Compiled lean = compileOnce(source, architecture);
    return SPILLS.matcher(lean.log()).find()
        ? compileOnce("#define ANY_REGISTERS\n" + source, architecture)
        : lean;
  }

  private Compiled compileOnce(String source, int architecture) {
    try (Arena arena = Arena.ofConfined()) {
      long[] options =
          options(architecture).stream()
              .mapToLong(option -> arena.allocateFrom(option).address())
              .toArray();
      MemorySegment slot = arena.allocate(JAVA_LONG);
      call(
          Api.nvrtcCreateProgram, slot.address(), arena.allocateFrom(source).address(), 0, 0, 0, 0);
      long program = slot.get(JAVA_LONG, 0);
      try {
        long status =
            library.call(
                Api.nvrtcCompileProgram,
                program,
                options.length,
                arena.allocateFrom(JAVA_LONG, options).address());
        String log =
            OutParameters.text(
                size(Api.nvrtcGetProgramLogSize, program),
                out -> call(Api.nvrtcGetProgramLog, program, out));
        check(Api.nvrtcCompileProgram, status, log);
        byte[] image =
            target(architecture) == architecture
                ? OutParameters.bytes(
                    size(Api.nvrtcGetCUBINSize, program),
                    out -> call(Api.nvrtcGetCUBIN, program, out))
                : OutParameters.bytes(
                    size(Api.nvrtcGetPTXSize, program), out -> call(Api.nvrtcGetPTX, program, out));
        return new Compiled(image, log);
      } finally {
        call(Api.nvrtcDestroyProgram, slot.address());
      }
    }
  }

  /** A GPU newer than this compiler gets PTX, which its driver finishes. */
  private List<String> options(int architecture) {
    int target = target(architecture);
    List<String> options =
        new ArrayList<>(
            target == architecture
                ? List.of("--gpu-architecture=sm_" + target, "--fmad=false", "--ptxas-options=-v")
                : List.of("--gpu-architecture=compute_" + target, "--fmad=false"));
    if (hasCache) {
      options.add("--no-cache");
    }
    return options;
  }

  private int target(int architecture) {
    return newestUpTo(architecture).orElseThrow(() -> tooNewFor(architecture));
  }

  private OptionalInt newestUpTo(int architecture) {
    return Arrays.stream(architectures).filter(known -> known <= architecture).max();
  }

  private DeviceException tooNewFor(int architecture) {
    return new DeviceException(
        "NVRTC %s no longer compiles for this GPU (sm_%d). Use an older NVRTC, such as conda-forge's cuda-nvrtc=%d with CUDA_HOME set to its folder, or `backend = opencl`."
            .formatted(version, architecture, Math.min(NEWEST, lastMajorFor(architecture))));
  }

  private long size(Api function, long program) {
    return OutParameters.int64(out -> call(function, program, out));
  }

  private void call(Api function, long... arguments) {
    check(function, library.call(function, arguments), "");
  }

  private void check(Api function, long status, String log) {
    if (status != 0) {
      String name = Library.string(library.call(Api.nvrtcGetErrorString, status));
      throw new DeviceException((function + " failed with " + name + ". " + log).strip());
    }
  }
}
