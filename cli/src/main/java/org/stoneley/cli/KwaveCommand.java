package org.stoneley.cli;

import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.stoneley.waves.Kwave;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The command {@code stoneley kwave}, which runs k-Wave's input files with k-Wave's flags. */
@Command(
    name = "kwave",
    description = "Stands in for k-Wave's kspaceFirstOrder programs, with their files and flags.",
    modelTransformer = KwaveOutputs.class)
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class KwaveCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Option(names = "-i", required = true, paramLabel = "IN.h5", description = "The input file.")
  Path in;

  @Option(names = "-o", required = true, paramLabel = "OUT.h5", description = "The output file.")
  Path out;

  @Option(names = "--force", description = "Replace OUT.h5 if it exists.")
  boolean force;

  @Option(
      names = {"-t", "--threads"},
      paramLabel = "N",
      description =
          "For each rank. Default: OMP_NUM_THREADS, or else the ranks share all processors.")
  Optional<Integer> threads;

  @Option(
      names = "--backend",
      paramLabel = "NAME",
      description = "cpu (default, or auto with -g), auto, opencl or cuda.")
  Optional<String> backend;

  @Option(
      names = {"-g", "--device"},
      paramLabel = "N",
      description = "A GPU, by the number that check lists.")
  Optional<Integer> device;

  @Mixin RankFlags ranks;

  @Option(
      names = "--decomposition",
      paramLabel = "KIND",
      description = "global (default) or local.")
  String decomposition = "global";

  @Option(
      names = "--overlap",
      paramLabel = "POINTS",
      description = "Of the local bases. Default: 16.")
  Optional<Integer> overlap;

  @Option(
      names = "--subdomains",
      paramLabel = "X,Y,Z",
      split = ",",
      hideParamSyntax = true,
      description = "The local bases along each axis.")
  List<Integer> subdomains = new ArrayList<>();

  @Option(
      names = "-r",
      paramLabel = "PERCENT",
      description = "Between lines of progress. Default: 5.")
  int percent = 5;

  @Option(names = "--verbose", paramLabel = "LEVEL", description = "1 or 2 also prints the plan.")
  int verbose;

  @Option(names = "-c", paramLabel = "LEVEL", description = "Compress the output, from 0 to 9.")
  int compression;

  @Option(
      names = "--benchmark",
      paramLabel = "STEPS",
      description = "Take these steps in place of Nt.")
  Optional<Integer> benchmark;

  @Option(
      names = "--checkpoint_file",
      paramLabel = "FILE",
      description = "Holds the state between legs. A run goes on from it if it exists.")
  Optional<Path> checkpoint;

  @Option(
      names = "--checkpoint_interval",
      paramLabel = "SECONDS",
      description = "End this leg after so long.")
  Optional<Integer> legSeconds;

  @Option(
      names = "--checkpoint_timesteps",
      paramLabel = "STEPS",
      description = "End this leg after so many steps.")
  Optional<Integer> legSteps;

  @Option(names = "-s", paramLabel = "STEP", description = "The first step to record, from 1.")
  int start = 1;

  @Option(names = "--copy_sensor_mask", description = "Put the sensor mask in the output.")
  boolean copiesMask;

  @Override
  public Integer call() {
    Flags.within("-r", percent, 1, 100);
    Flags.within("--verbose", verbose, 0, 2);
    PrintWriter err = spec.commandLine().getErr();
    KwaveReport report = new KwaveReport(err, percent);
    Kwave run =
        Kwave.of(in, out)
            .record(KwaveOutputs.given(spec))
            .firstRecordedStep(start)
            .copySensorMask(copiesMask)
            .compression(compression)
            .decomposition(decomposition)
            .subdomains(subdomains)
            .force(force)
            .listener(report);
    run = verbose == 0 ? run : run.onPlan(facts -> Show.facts(err, facts));
    run = threads.map(n -> Flags.within("-t", n, 1, Threads.MOST)).map(run::threads).orElse(run);
    run = backend.map(run::backend).orElse(run);
    run = device.map(run::device).orElse(run);
    run = overlap.map(run::overlap).orElse(run);
    run = benchmark.map(run::benchmark).orElse(run);
    run = checkpoint.map(run::checkpointFile).orElse(run);
    run = legSeconds.map(run::checkpointInterval).orElse(run);
    run = legSteps.map(run::checkpointTimesteps).orElse(run);
    run = ranks.count == null ? run : run.ranks(ranks.count);
    report.ended(run.run(), out);
    return Main.DONE;
  }
}
