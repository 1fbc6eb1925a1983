package org.stoneley.cli;

import java.time.Duration;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.stoneley.formats.BadInputException;
import org.stoneley.pool.PolicyChange;
import org.stoneley.pool.PoolHost;
import org.stoneley.pool.status.PoolStatus;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.Spec;

/**
 * The command {@code stoneley pool policy}, which shows or sets how many processors a host lends,
 * and when.
 */
@Command(name = "policy", description = "Shows or sets how many processors a host gives, and when.")
@SuppressWarnings("NullAway.Init") // picocli fills the fields.
final class PoolPolicyCommand implements Runnable {
  private static final Pattern SPAN =
      Pattern.compile("(?i)\\s*(\\d{1,6}(?:\\.\\d+)?)\\s*(s|m|min|h|d)\\s*");

  @Spec CommandSpec spec;
  @Mixin PoolPlace pool;

  @Parameters(paramLabel = "HOST", arity = "0..1", description = "Default: this machine's name.")
  @Nullable String host;

  @Option(
      names = "--rule",
      paramLabel = "RULE",
      description =
          "Days, times and processors, as in 'mon-fri 8:00-18:00 2'. Those given replace the host's rules, and the last that fits wins. 'all' clears them.")
  @Nullable List<String> rules;

  @Option(
      names = "--override",
      paramLabel = "N",
      description = "Gives N processors, or 'all', whatever the rules. 'none' ends that.")
  @Nullable String override;

  @Option(
      names = "--for",
      paramLabel = "TIME",
      description = "How long the override lasts, as in 90m, 8h or 2d. Default: for good.")
  @Nullable String span;

  @Override
  public void run() {
    PolicyChange change = PolicyChange.of(host == null ? PoolHost.machineName() : host);
    change = rules == null ? change : change.rules(rules);
    change = override == null ? change : change.override(override);
    change = span == null ? change : change.lasting(Duration.ofSeconds(seconds(span)));
    PoolStatus.Host now = pool.control().change(change);
    Map<String, String> facts = new LinkedHashMap<>();
    facts.put("host", now.name() + (now.online() ? "" : " (offline)"));
    facts.put("time zone", now.machine().zone());
    facts.put(
        "rules",
        now.rules().isEmpty() ? "none, so all processors" : String.join("; ", now.rules()));
    if (now.override() != null) {
      facts.put(
          "override",
          now.override()
              + (now.overrideUntil() == null
                  ? ""
                  : " until " + now.overrideUntil().truncatedTo(ChronoUnit.SECONDS)));
    }
    facts.put("gives now", now.gives() + " of " + now.machine().processors());
    Show.facts(spec.commandLine().getOut(), facts);
  }

  private long seconds(String text) {
    Matcher parts = SPAN.matcher(text);
    if (override == null || !parts.matches()) {
      throw new BadInputException(
          "--for goes with --override, and takes a time such as 90m, 8h or 2d.");
    }
    int unit =
        switch (Character.toLowerCase(parts.group(2).charAt(0))) {
          case 's' -> 1;
          case 'm' -> 60;
          case 'h' -> 3600;
          default -> 86_400;
        };
    return Math.round(unit * Double.parseDouble(parts.group(1)));
  }
}
