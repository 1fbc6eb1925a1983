package org.stoneley.parallel.internal.transport;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * This process's place in a job step of Slurm, from the variables that srun(1) lists. Only those of
 * the step count: SLURM_NTASKS and SLURM_TASKS_PER_NODE are set in a batch script too.
 *
 * @param onHost how many of the tasks run on this node
 */
record SlurmStep(int task, int tasks, int onHost) {
  /** One item of a list such as "2(x3),1": three nodes with two tasks, and then one with one. */
  private static final Pattern NODES = Pattern.compile("(\\d+)(?:\\(x(\\d+)\\))?");

  static Optional<SlurmStep> of(Map<String, String> variables) {
    String task = variables.get("SLURM_PROCID");
    String tasks = variables.get("SLURM_STEP_NUM_TASKS");
    if (task == null || tasks == null) {
      return Optional.empty();
    }
    int onHost =
        tasksOn(
            Integer.parseInt(variables.getOrDefault("SLURM_NODEID", "0")),
            variables.getOrDefault("SLURM_STEP_TASKS_PER_NODE", tasks));
    return Optional.of(new SlurmStep(Integer.parseInt(task), Integer.parseInt(tasks), onHost));
  }

  private static int tasksOn(int node, String list) {
    Matcher item = NODES.matcher(list);
    int tasks = 1;
    for (int passed = 0; passed <= node && item.find(); ) {
      tasks = Integer.parseInt(item.group(1));
      passed += item.group(2) == null ? 1 : Integer.parseInt(item.group(2));
    }
    return tasks;
  }

  /**
   * Whether the process that Slurm started runs its commands alone, whatever step its variables
   * name. That is so of the shell of {@code srun --pty bash}, whose fellows exit at once, and of a
   * batch script, which inherits the variables of any step that it was submitted from. No variable
   * tells these apart, since a step started from either inherits them all in turn.
   *
   * @param process its folder in /proc
   */
  static boolean runsAlone(Path process) {
    try {
      byte[] line = Files.readAllBytes(process.resolve("cmdline"));
      List<String> words = List.of(new String(line, StandardCharsets.ISO_8859_1).split("\0", 0));
      return words.stream().anyMatch(word -> word.endsWith("/slurm_script"))
          || (words.stream().skip(1).allMatch(word -> word.startsWith("-"))
              && Files.readSymbolicLink(process.resolve("fd/0")).startsWith("/dev/pts"));
    } catch (IOException _) {
      // It is hidden, as from inside a container.
      return false;
    }
  }
}
