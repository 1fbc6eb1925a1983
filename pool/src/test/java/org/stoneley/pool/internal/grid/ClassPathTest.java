package org.stoneley.pool.internal.grid;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.jar.Attributes;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ClassPathTest {
  @TempDir Path folder;

  private Path jar(String name, String classPath) throws IOException {
    Manifest manifest = new Manifest();
    manifest.getMainAttributes().put(Attributes.Name.MANIFEST_VERSION, "1.0");
    manifest.getMainAttributes().put(Attributes.Name.CLASS_PATH, classPath);
    new JarOutputStream(Files.newOutputStream(folder.resolve(name)), manifest).close();
    return folder.resolve(name);
  }

  @Test
  void aManifestsLibrariesTravelWhateverElseItLists() throws IOException {
    Path library = jar("rays[2].jar", "");
    Path program = jar("program.jar", "${libraries} C:/old.jar rays[2].jar");
    try (URLClassLoader loader = new URLClassLoader(new URL[] {program.toUri().toURL()})) {
      assertThat(ClassPath.of(loader).hashes())
          .endsWith(
              ClassPath.hash(Files.readAllBytes(program)),
              ClassPath.hash(Files.readAllBytes(library)));
    }
  }
}
