package org.stoneley.cli;

import java.io.PrintWriter;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.stoneley.base.internal.Numbers;
import org.stoneley.pool.status.PoolStatus;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Spec;

/** The command {@code stoneley pool status}, which shows a pool's hosts, nodes and applications. */
@Command(
    name = "status",
    description = "Shows a pool's hosts, nodes, applications and latest errors.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class PoolStatusCommand implements Runnable {
  private static final int ERRORS_SHOWN = 5;
  private static final DateTimeFormatter TIME =
      DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm:ss", Locale.ROOT)
          .withZone(ZoneId.systemDefault());

  @Spec CommandSpec spec;
  @Mixin PoolPlace pool;

  @Option(names = "--json", description = "Prints all that the dashboard shows, as JSON.")
  boolean json;

  @Override
  public void run() {
    PrintWriter out = spec.commandLine().getOut();
    if (json) {
      out.println(pool.control().statusAsJson());
      return;
    }
    PoolStatus status = pool.control().status();
    if (!status.server().equals("running")) {
      out.println(
          "The server is "
              + status.server()
              + ", and shares out no nodes."
              + System.lineSeparator());
    }
    table(
        out,
        "host,member,gives,nodes,cpu,GFlop/s,memory a node,GPUs",
        status.hosts(),
        h ->
            List.of(
                h.name(),
                Objects.requireNonNullElse(h.member(), ""),
                h.online() ? h.gives() + " of " + h.machine().processors() : "offline",
                h.nodes(),
                percent(h.cpu()),
                h.machine().speed(),
                Numbers.showBytes(h.machine().nodeMemory()),
                h.machine().gpus().size()));
    table(
        out,
        "node,state,cpu,application",
        status.nodes(),
        n ->
            List.of(
                n.id(),
                n.state(),
                percent(n.cpu()),
                Objects.requireNonNullElse(n.application(), "")));
    table(
        out,
        "application,name,member,priority,nodes,share,tasks/s,efficiency,done,running,queued,failed,left",
        status.applications(),
        a ->
            List.of(
                a.id(),
                a.name(),
                a.member(),
                a.needs().priority(),
                a.nodes(),
                percent(a.share()),
                a.tasks().meanSeconds() > 0 ? Show.digits(a.throughput(), 3) : "",
                percent(a.efficiency()),
                a.tasks().done() + " of " + a.tasks().total() + (a.tasks().growing() ? "+" : ""),
                a.tasks().running(),
                a.tasks().queued(),
                a.tasks().failed(),
                left(a)));
    List<PoolStatus.Event> errors =
        status.log().stream().filter(event -> event.level().equals("error")).toList();
    errors.stream()
        .skip(Math.max(0, errors.size() - ERRORS_SHOWN))
        .forEach(event -> print(out, event));
  }

  /** Later lines are indented, so that a member's text cannot pass for another event. */
  static void print(PrintWriter out, PoolStatus.Event event) {
    String text =
        "%s %s %s: %s"
            .formatted(
                TIME.format(event.time()),
                event.level(),
                event.source(),
                event.level().equals("error") ? Flags.worded(event.text()) : event.text());
    out.println(
        text.lines().map(Show::plain).collect(Collectors.joining(System.lineSeparator() + "    ")));
  }

  private static String left(PoolStatus.Application application) {
    Double seconds = application.secondsLeft();
    if (seconds != null) {
      return (application.tasks().growing() ? "at least " : "about ") + Show.duration(seconds);
    }
    return application.waiting() != null
        ? "waiting, because " + application.waiting()
        : application.state();
  }

  private static String percent(double part) {
    return Math.round(100 * part) + "%";
  }

  private static <T> void table(
      PrintWriter out, String header, List<T> items, Function<T, List<Object>> row) {
    List<String> names = List.of(header.split(",", -1));
    if (items.isEmpty()) {
      out.println("No " + names.getFirst() + "s." + System.lineSeparator());
      return;
    }
    List<List<String>> rows = new ArrayList<>(List.of(names));
    items.forEach(item ->
        rows.add(row.apply(item).stream().map(cell -> Show.plain(cell.toString())).toList()));
    String format =
        IntStream.range(0, names.size())
            .mapToObj(column ->
                "%-"
                    + rows.stream()
                        .mapToInt(cells -> cells.get(column).length())
                        .max()
                        .orElseThrow()
                    + "s")
            .collect(Collectors.joining("  "));
    rows.forEach(cells -> out.println(format.formatted(cells.toArray()).stripTrailing()));
    out.println();
  }
}
