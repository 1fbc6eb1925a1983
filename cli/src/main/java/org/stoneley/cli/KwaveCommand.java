package org.stoneley.cli;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import java.util.stream.Stream;
import org.stoneley.base.internal.Targets;
import org.stoneley.formats.BadInputException;
import org.stoneley.parallel.internal.transport.Launcher;
import org.stoneley.waves.internal.kwave.KwaveRequest;
import org.stoneley.waves.internal.kwave.KwaveRun;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

@Command(
    name = "kwave",
    description = "Stands in for k-Wave's kspaceFirstOrder programs, with their files and flags.",
    modelTransformer = KwaveOutputs.class)
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class KwaveCommand implements Callable<Integer> {
  private static final int DEFAULT_OVERLAP = 16;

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
    Optional<KwaveRequest.Legs> legs = legs();
    KwaveReport report = new KwaveReport(spec.commandLine().getErr(), verbose > 0, percent);
    ranks.run(all -> {
      if (all.rank() == 0) {
        boolean resumes = checkpoint.filter(Files::exists).isPresent();
        Targets.requireFree(
            List.of(out),
            Stream.concat(Stream.of(in), checkpoint.stream()).toList(),
            force || resumes);
      }
      KwaveRun.Outcome outcome = KwaveRun.run(request(legs, all.size()), all, report);
      if (all.rank() == 0) {
        report.ended(outcome, out);
      }
    });
    return Main.DONE;
  }

  private KwaveRequest request(Optional<KwaveRequest.Legs> legs, int rankCount) {
    int shared = Launcher.processorsEach(rankCount);
    Optional<Integer> inherited =
        Optional.ofNullable(System.getenv("OMP_NUM_THREADS"))
            .filter(text -> text.matches("[1-9]\\d{0,2}"))
            .map(Integer::valueOf);
    return new KwaveRequest(
        in,
        out,
        KwaveOutputs.given(spec),
        Flags.within("-s", start, 1, Integer.MAX_VALUE) - 1,
        benchmark.stream()
            .mapToInt(n -> Flags.within("--benchmark", n, 1, Integer.MAX_VALUE - 1))
            .findAny(),
        copiesMask,
        Flags.within("-c", compression, 0, 9),
        legs,
        backend.orElse(device.isPresent() ? "auto" : "cpu"),
        Flags.within("-t", threads.or(() -> inherited).orElse(shared), 1, Threads.MOST),
        device.stream().mapToInt(n -> n).findAny(),
        overlap(),
        subdomains);
  }

  /** That of local bases, or 0 for global transforms. */
  private int overlap() {
    if (decomposition.equals("local")) {
      if (!subdomains.isEmpty()
          && (subdomains.size() != 3 || subdomains.stream().anyMatch(n -> n < 1))) {
        throw new BadInputException("--subdomains needs three counts, such as 2,2,1.");
      }
      return Flags.within("--overlap", overlap.orElse(DEFAULT_OVERLAP), 2, 256);
    }
    if (!decomposition.equals("global")) {
      throw new BadInputException(
          "--decomposition must be global or local, not '" + decomposition + "'.");
    }
    if (overlap.isPresent() || !subdomains.isEmpty()) {
      throw new BadInputException("--overlap and --subdomains need --decomposition local.");
    }
    return 0;
  }

  private Optional<KwaveRequest.Legs> legs() {
    if (checkpoint.isPresent() != (legSeconds.isPresent() || legSteps.isPresent())) {
      throw new BadInputException(
          "--checkpoint_file goes with --checkpoint_interval or --checkpoint_timesteps. Give both, or neither.");
    }
    if (checkpoint
        .filter(file ->
            Stream.of(in, out)
                .anyMatch(other ->
                    file.toAbsolutePath().normalize().equals(other.toAbsolutePath().normalize())))
        .isPresent()) {
      throw new BadInputException("--checkpoint_file must be neither the input nor the output.");
    }
    int most = Integer.MAX_VALUE;
    return checkpoint.map(file ->
        new KwaveRequest.Legs(
            file,
            Flags.within("--checkpoint_interval", legSeconds.orElse(most), 1, most),
            Flags.within("--checkpoint_timesteps", legSteps.orElse(most), 1, most)));
  }
}
