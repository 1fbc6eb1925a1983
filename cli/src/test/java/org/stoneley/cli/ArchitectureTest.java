package org.stoneley.cli;

import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.domain.JavaModifier;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

class ArchitectureTest {
  private static final JavaClasses CLASSES =
      new ClassFileImporter()
          .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
          .withImportOption(location -> !location.contains("-tests.jar"))
          .importPackages("org.stoneley");

  private static final Map<String, List<String>> MAY_USE =
      Map.of(
          "compute",
          List.of(),
          "parallel",
          List.of("compute"),
          "formats",
          List.of(),
          "earth",
          List.of("formats"),
          "waves",
          List.of("compute", "parallel", "formats", "earth"),
          "signal",
          List.of("compute", "parallel", "formats"),
          "tomography",
          List.of("compute", "parallel", "formats", "earth"),
          "pool",
          List.of("compute", "parallel"),
          "cli",
          List.of(
              "compute", "parallel", "formats", "earth", "waves", "signal", "tomography", "pool"));

  @Test
  void modulesUseOnlyThoseBelowThem() {
    assertThat(CLASSES.stream().map(c -> c.getPackageName().split("\\.", -1)[2]).distinct())
        .containsExactlyInAnyOrderElementsOf(MAY_USE.keySet());
    MAY_USE.forEach((module, allowed) ->
        MAY_USE.keySet().stream()
            .filter(other -> !other.equals(module) && !allowed.contains(other))
            .forEach(other ->
                noClasses()
                    .that()
                    .resideInAPackage("org.stoneley." + module + "..")
                    .should()
                    .dependOnClassesThat()
                    .resideInAPackage("org.stoneley." + other + "..")
                    .check(CLASSES)));
  }

  @Test
  void packagesFormNoCycle() {
    slices().matching("org.stoneley.(**)").should().beFreeOfCycles().check(CLASSES);
  }

  @Test
  void onlyTheCpuBackEndUsesTheVectorApi() {
    noClasses()
        .that()
        .resideOutsideOfPackage("org.stoneley.compute.internal.cpu..")
        .should()
        .dependOnClassesThat()
        .resideInAPackage("jdk.incubator.vector..")
        .check(CLASSES);
  }

  @Test
  void thePublicApiShowsNoInternalType() {
    Stream<JavaClass> shown =
        CLASSES.stream()
            .filter(resideInAPackage("..internal..").negate())
            .filter(type -> type.getModifiers().contains(JavaModifier.PUBLIC))
            .flatMap(type -> type.getMembers().stream())
            .filter(member -> member.getModifiers().contains(JavaModifier.PUBLIC))
            .flatMap(member -> member.getAllInvolvedRawTypes().stream());
    assertThat(shown).isNotEmpty().noneMatch(resideInAPackage("org.stoneley..internal.."));
  }
}
