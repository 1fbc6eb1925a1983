package org.stoneley.cli;

import static com.tngtech.archunit.base.DescribedPredicate.describe;
import static com.tngtech.archunit.core.domain.JavaClass.Predicates.resideInAPackage;
import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static java.util.Map.entry;
import static java.util.stream.Collectors.groupingBy;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.base.DescribedPredicate;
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

  /** Each module's foundations. It may also use what they may use. */
  private static final Map<String, List<String>> BUILT_ON =
      Map.ofEntries(
          entry("base", List.of()),
          entry("compute", List.of()),
          entry("parallel", List.of("base", "compute")),
          entry("formats", List.of("base")),
          entry("earth", List.of("formats")),
          entry("propagation", List.of("parallel", "earth")),
          entry("waves", List.of("propagation")),
          entry("signal", List.of("parallel", "formats")),
          entry("tomography", List.of("parallel", "earth")),
          entry("pool", List.of("parallel")),
          entry("imaging", List.of("waves", "signal")),
          entry("plot", List.of("imaging", "tomography")),
          entry("files", List.of("plot")),
          entry("cli", List.of("files", "pool")));

  /** The package {@code org.stoneley.formats} itself lies in base's jar. */
  private static String moduleOf(JavaClass type) {
    String name = type.getPackageName();
    return name.equals("org.stoneley.formats") ? "base" : name.split("\\.", -1)[2];
  }

  private static boolean mayUse(String module, String other) {
    return module.equals(other)
        || BUILT_ON.get(module).stream().anyMatch(below -> mayUse(below, other));
  }

  private static DescribedPredicate<JavaClass> in(String module) {
    return describe(
        "lie in " + module,
        type -> type.getPackageName().startsWith("org.stoneley.") && moduleOf(type).equals(module));
  }

  @Test
  void modulesUseOnlyThoseBelowThem() {
    assertThat(CLASSES.stream().map(ArchitectureTest::moduleOf).distinct())
        .containsExactlyInAnyOrderElementsOf(BUILT_ON.keySet());
    for (String module : BUILT_ON.keySet()) {
      BUILT_ON.keySet().stream()
          .filter(other -> !mayUse(module, other))
          .forEach(other ->
              noClasses().that(in(module)).should().dependOnClassesThat(in(other)).check(CLASSES));
    }
  }

  @Test
  void propagationKnowsNoFileFormat() {
    noClasses().that(in("propagation")).should().dependOnClassesThat(in("formats")).check(CLASSES);
  }

  @Test
  void fewClassesShareASimpleName() {
    Map<String, List<JavaClass>> byName =
        CLASSES.stream()
            .filter(type -> type.isTopLevelClass() && !type.getSimpleName().equals("package-info"))
            .collect(groupingBy(JavaClass::getSimpleName));
    Stream<String> sharing =
        byName.values().stream()
            .filter(same -> same.size() > 1)
            .flatMap(List::stream)
            .map(JavaClass::getName);
    assertThat(sharing).hasSizeLessThanOrEqualTo(20);
  }

  /** It counts what each source file uses, so a wildcard or a qualified name hides nothing. */
  @Test
  void theCommandsStandOnPublicClasses() {
    List<String> used =
        CLASSES.stream()
            .filter(in("cli"))
            .flatMap(type -> type.getDirectDependenciesFromSelf().stream())
            .filter(use ->
                use.getTargetClass()
                    .getBaseComponentType()
                    .getName()
                    .matches("org\\.stoneley\\.(?!cli\\.).*"))
            .map(use ->
                topLevel(use.getOriginClass())
                    + " uses "
                    + topLevel(use.getTargetClass().getBaseComponentType()))
            .distinct()
            .toList();
    assertThat(used.stream().filter(use -> use.contains(".internal.")))
        .hasSizeLessThanOrEqualTo(used.size() / 5);
  }

  private static String topLevel(JavaClass type) {
    return type.getName().replaceFirst("\\$.*", "");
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
