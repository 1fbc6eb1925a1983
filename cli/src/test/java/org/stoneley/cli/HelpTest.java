package org.stoneley.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.stoneley.cli.Ran.stoneley;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import picocli.CommandLine;

class HelpTest {
  @TempDir static Path directory;

  @BeforeAll
  static void saveTheCompletionScript() throws IOException {
    Files.writeString(directory.resolve("script"), stoneley("completion").done().out());
  }

  static Stream<String> commands() {
    return withSubcommands(Main.commandLine()).map(line -> line.getCommandSpec().qualifiedName());
  }

  private static Stream<CommandLine> withSubcommands(CommandLine command) {
    return Stream.concat(
        Stream.of(command),
        command.getSubcommands().values().stream().flatMap(HelpTest::withSubcommands));
  }

  @ParameterizedTest
  @MethodSource("commands")
  void helpEndsWithExamplesOfItsCommandThatParse(String command) {
    String help = stoneley(Typed.in(command + " --help").getFirst().arguments()).done().out();
    assertThat(help).contains("\nExamples:\n");
    List<Typed> examples = Typed.in(help.substring(help.indexOf("\nExamples:\n")));
    assertThat(examples.stream().map(Typed::parsedAs).toList())
        .anyMatch(name -> name.startsWith(command));
  }

  @Test
  void theVersionNamesTheReleaseAndJava() {
    assertThat(stoneley("--version").done().out())
        .startsWith("Stoneley ")
        .contains("Java " + Runtime.version());
  }

  @ParameterizedTest
  @CsvSource({
    "stoneley sim, simulate",
    "stoneley pool s, server status submit",
    "stoneley simulate case.toml --tol, --tolerance",
    "stoneley simulate case.toml --method k, kspace",
    "stoneley simulate scr, script",
    "stoneley invert picks.csv --mode d, distributed",
    "stoneley locate picks.csv --model scr, script",
    "stoneley check --backend c, cpu cuda",
    "stoneley kwave --p_max_, --p_max_all",
    "./stoneley example f, finite-fault focused-bowl"
  })
  void bashCompletes(String line, String words) throws IOException, InterruptedException {
    String pressTab =
        """
        source ./script
        COMP_LINE=$1 COMP_WORDS=($1)
        COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
        _complete_stoneley
        echo "${COMPREPLY[@]}"
        """;
    Process bash =
        new ProcessBuilder("bash", "-c", pressTab, "bash", line)
            .directory(directory.toFile())
            .redirectError(ProcessBuilder.Redirect.DISCARD)
            .start();
    String offered = new String(bash.getInputStream().readAllBytes(), UTF_8);
    assertThat(bash.waitFor()).isZero();
    assertThat(offered.strip().split("\\s+", -1)).containsExactlyInAnyOrder(words.split(" ", -1));
  }
}
