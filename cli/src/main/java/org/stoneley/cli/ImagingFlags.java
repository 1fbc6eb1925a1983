package org.stoneley.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.Map;
import java.util.Objects;
import java.util.SequencedMap;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Listener;
import org.stoneley.formats.BadInputException;
import org.stoneley.imaging.ImagingCase;
import org.stoneley.imaging.ImagingJob;
import org.stoneley.parallel.task.Tasks;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The case and the flags that {@code fwi} and {@code rtm} share. */
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class ImagingFlags {
  @Spec(Spec.Target.MIXEE)
  CommandSpec spec;

  @Parameters(paramLabel = "CASE", description = "A case file with a [data] table.")
  Path caseFile;

  @Option(
      names = "--out",
      paramLabel = "DIR",
      description = "Gets the result, report.json and the pictures.")
  @Nullable Path out;

  @Option(names = "--dry-run", description = "Prints the grids and the memory, and writes nothing.")
  boolean dryRun;

  @Option(names = "--resume", description = "Goes on from the last iteration or shot in DIR.")
  boolean resume;

  @Option(names = "--force", description = "Replaces earlier results in DIR.")
  boolean force;

  @Option(
      names = "--refinement",
      paramLabel = "F",
      description = "Makes the solver's grids F times as fine. Default: 1.")
  @Nullable Double refinement;

  @Option(
      names = "--backend",
      paramLabel = "NAME",
      description = "auto (default), cpu, opencl or cuda.")
  @Nullable String backend;

  @Option(
      names = "--memory",
      paramLabel = "SIZE",
      converter = ByteSize.class,
      description = "For the shots of each rank or node, as 4G. Default: half of what is free.")
  @Nullable Long memory;

  @Mixin Threads threads;
  @Mixin RankFlags ranks;
  @Mixin ModeFlags mode;

  ImagingCase read() {
    if (out == null && !dryRun) {
      throw new BadInputException("Say where the results go with --out DIR, or give --dry-run.");
    }
    return ImagingCase.read(caseFile);
  }

  /** Shows a job's plan, or else runs it and shows the facts of its result. */
  <J extends ImagingJob<J, R>, R> int run(
      ImagingCase subject, J given, Function<R, Map<String, String>> facts) {
    Listener console = new ConsoleListener(spec.commandLine().getErr());
    String where = mode.checked();
    J job = given.listener(console).force(force).resume(resume);
    job = refinement == null ? job : job.refinement(refinement);
    job = backend == null ? job : job.backend(backend);
    job = memory == null ? job : job.memory(memory);
    job = ranks.count == null ? job : job.ranks(ranks.count);
    job =
        where.equals("sequential")
            ? job.threads(1)
            : threads.count == null ? job : job.threads(threads.orZero());
    PrintWriter text = spec.commandLine().getOut();
    if (dryRun) {
      SequencedMap<String, String> plan = subject.describe();
      plan.putAll(job.plan());
      Show.facts(text, plan);
      subject.warnings().forEach(console::warning);
      return Main.DONE;
    }
    job = job.output(Objects.requireNonNull(out));
    try (Tasks pool = mode.open(1)) {
      Show.facts(text, facts.apply(where.equals("distributed") ? job.runOn(pool) : job.run()));
    }
    console.notice("Results are in " + out);
    return Main.DONE;
  }
}
