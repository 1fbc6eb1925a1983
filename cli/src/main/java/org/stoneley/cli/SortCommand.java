package org.stoneley.cli;

import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.Callable;
import org.stoneley.signal.TraceSort;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/** The command {@code stoneley sort}, which orders the traces of a data set by their headers. */
@Command(name = "sort", description = "Sorts a data set's traces by their headers.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class SortCommand implements Callable<Integer> {
  @Spec CommandSpec spec;

  @Parameters(
      index = "0",
      paramLabel = "IN",
      description = "JavaSeis, SEG-Y, Seismic Unix or SEG-2.")
  Path in;

  @Parameters(index = "1", paramLabel = "OUT", description = "Ends in .js, .segy, .sgy or .su.")
  Path out;

  @Option(
      names = "--by",
      required = true,
      paramLabel = "KEY",
      split = ",",
      description = "Headers, the slowest first. -KEY sorts downwards.")
  List<String> keys;

  @Option(
      names = "--memory",
      paramLabel = "SIZE",
      converter = ByteSize.class,
      description = "For traces, on each rank, such as 300M or 4G. The rest goes to disk.")
  Optional<Long> memory;

  @Option(
      names = "--scratch",
      paramLabel = "DIR",
      description = "Where it goes. Default: beside OUT.")
  Optional<Path> scratch;

  @Mixin DataSetFlags output;
  @Mixin RankFlags ranks;

  @Override
  public Integer call() {
    TraceSort plain = TraceSort.by(keys);
    TraceSort sized = memory.map(plain::memory).orElse(plain);
    TraceSort sort = scratch.map(sized::scratch).orElse(sized);
    output.write(out, spec.commandLine().getErr(), ranks, (all, to) -> sort.run(all, in, to));
    return Main.DONE;
  }
}
