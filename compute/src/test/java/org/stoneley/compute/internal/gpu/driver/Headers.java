package org.stoneley.compute.internal.gpu.driver;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.stoneley.compute.internal.Needs;

/** Has a C++ compiler read bindings against a vendor's header. */
public final class Headers {
  private static final String READER =
      """
      #include <cstdio>
      #include <type_traits>
      template <class T> char letter() {
        if (std::is_pointer<T>::value) return 'p';
        if (!std::is_integral<T>::value && !std::is_enum<T>::value) return '?';
        return sizeof(T) == 8 ? 'l' : sizeof(T) == 4 ? 'i' : sizeof(T) == 1 ? 'b' : '?';
      }
      template <class R, class... P> void show(const char *name, R (**)(P...)) {
        char letters[] = {letter<R>(), letter<P>()..., 0};
        printf("%s %s\\n", name, letters);
      }
      #define TEXT(name) #name
      #define FUNCTION(name) show(TEXT(name), (decltype(&name) *) 0);
      #define VALUE(name) printf("%s %lld\\n", #name, (long long) (name));
      """;

  private Headers() {}

  /** A function is looked up by its plain name, so the header also confirms its version. */
  public static void check(
      Path scratch, String header, Library.Symbol[] functions, Library.Named[] values)
      throws IOException, InterruptedException {
    StringBuilder source =
        new StringBuilder("#include <" + header + ">\n" + READER + "int main() {\n");
    List<String> expected = new ArrayList<>();
    for (Library.Symbol function : functions) {
      source.append("FUNCTION(" + function.name().replace("_v2", "") + ")\n");
      expected.add(function.name() + " " + function.signature());
    }
    for (Library.Named value : values) {
      source.append("VALUE(" + value.name() + ")\n");
      expected.add(value.name() + " " + value.value());
    }
    Path file = Files.writeString(scratch.resolve("read.cpp"), source + "}\n");
    String program = scratch.resolve("read").toString();
    Needs.outputOf(
        Needs.program("g++"),
        "-DCL_TARGET_OPENCL_VERSION=120",
        "-I" + Needs.folderOf(header),
        file.toString(),
        "-o",
        program);
    // CUDA 12 gave this name to a version with a longer structure. Drivers still export the first.
    String read =
        Needs.outputOf(program).replace("cuGraphAddKernelNode_v2", "cuGraphAddKernelNode");
    assertThat(read.lines()).containsExactlyElementsOf(expected);
  }
}
