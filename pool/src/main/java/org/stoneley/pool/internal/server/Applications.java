package org.stoneley.pool.internal.server;

import java.time.InstantSource;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.UnaryOperator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.stoneley.pool.internal.Refusal;
import org.stoneley.pool.internal.control.ApplicationReport;
import org.stoneley.pool.internal.control.Change;
import org.stoneley.pool.internal.identity.Member;
import org.stoneley.pool.internal.identity.Revocations;
import org.stoneley.pool.internal.policy.Balancer;
import org.stoneley.pool.status.Needs;
import org.stoneley.pool.status.PoolStatus;

/**
 * The pool server's record of the running applications, and of which nodes each holds. Times are
 * seconds on a steady clock.
 */
final class Applications {
  private static final double SAVED_EVERY = 30;

  /** For so long at most, a dead node still counts against the application that it died under. */
  private static final double CHARGED = 30;

  private final Store store;
  private final Log log;
  private final Hosts hosts;
  private final InstantSource clock;
  private final Map<String, ApplicationEntry> running = new LinkedHashMap<>();

  Applications(Store store, Log log, Hosts hosts, InstantSource clock) {
    this.store = store;
    this.log = log;
    this.hosts = hosts;
    this.clock = clock;
    // They have the failure timeout in which to report to this server.
    store
        .running()
        .forEach(saved -> running.put(saved.past().id(), new ApplicationEntry(saved, 0)));
  }

  /**
   * Answers a report.
   *
   * @param settled whether hosts have had time to report since the server's start
   */
  ApplicationReport.Grant hear(
      ApplicationReport report, Member member, Revocations revoked, double now, boolean settled) {
    ApplicationEntry application = running.get(report.id());
    String greeting = "It is back.";
    if (application == null) {
      Optional<Store.Saved> earlier = store.application(report.id());
      if (earlier.isEmpty()) {
        application = ApplicationEntry.starting(report, member, clock.instant(), now);
        greeting = "Started by " + member.name() + ", as " + report.id() + ".";
      } else if (earlier.get().past().outcome().matches("lost|running")) {
        application = new ApplicationEntry(earlier.get(), now);
      } else {
        return ApplicationReport.Grant.STOPPED;
      }
      running.put(report.id(), application);
    }
    boolean first = application.reporter == null;
    application.hear(report, member, clock.instant(), now);
    if (first) {
      save(application, now);
      log.info(report.name(), report.id(), greeting);
    }
    report.errors().forEach(error -> log.error(report.name(), report.id(), error));
    String outcome = report.outcome();
    if (outcome != null) {
      end(
          application,
          outcome,
          "Ended as %s, after %s of %s tasks."
              .formatted(outcome, report.tally().done(), report.tally().total()));
      return ApplicationReport.Grant.STOPPED;
    }
    return grant(application, revoked, now, settled);
  }

  private ApplicationReport.Grant grant(
      ApplicationEntry application, Revocations revoked, double now, boolean settled) {
    ApplicationReport report = application.report;
    Set<String> granted = new HashSet<>();
    Set<String> unknown = new HashSet<>(report.holding());
    List<NodeEntry> nodes = hosts.nodes().stream().filter(node -> !node.silent).toList();
    for (NodeEntry node : nodes) {
      boolean held = unknown.remove(node.id);
      if (held && node.holder == null && (!node.joined || now < ServerState.GRACE)) {
        // It had the node before the server's restart.
        node.holder = application;
        node.successor = application;
      }
      if (application.equals(node.holder)) {
        node.busy = report.busy().contains(node.id);
        if (application.equals(node.successor) && !node.draining && !node.withheld) {
          granted.add(node.id);
        } else if (!held) {
          node.letGo();
        }
      }
    }
    Map<String, String> lost = new HashMap<>();
    for (String id : unknown) {
      hosts
          .causeOfLoss(id)
          .or(() -> Optional.of("its host did not come back").filter(_ -> settled))
          .ifPresentOrElse(cause -> lost.put(id, cause), () -> granted.add(id));
    }
    return new ApplicationReport.Grant(
        granted,
        lost,
        log.alarmsAfter(report.heard()),
        log.lastAlarm(),
        granted.isEmpty() && report.demand() > 0 ? Waiting.reason(application, hosts) : null,
        false,
        revoked);
  }

  void revoke(Revocations revoked) {
    for (ApplicationEntry application : List.copyOf(running.values())) {
      if (application.reporter != null && revoked.cover(application.reporter)) {
        end(application, "revoked", "Ended, because its credential was revoked.");
      }
    }
  }

  /** Gives up on those that have gone quiet. */
  void watch(double now, double timeout) {
    for (ApplicationEntry application : List.copyOf(running.values())) {
      if (now - application.heard > timeout) {
        end(application, "lost", "It has stopped answering.");
      } else if (now - application.saved > SAVED_EVERY) {
        save(application, now);
      }
    }
  }

  /** Chooses each node's successor, and hands over those that are free. */
  void balance(double now) {
    List<NodeEntry> all = hosts.nodes();
    List<NodeEntry> usable = all.stream().filter(NodeEntry::isUsable).toList();
    List<ApplicationEntry> claimants = List.copyOf(running.values());
    boolean replacing = all.stream().anyMatch(NodeEntry::isStarting);
    int[] successors =
        Balancer.balance(
            usable.stream()
                .map(node ->
                    new Balancer.Offer(
                        node.machine.speed(),
                        node.machine.nodeMemory(),
                        !node.machine.gpus().isEmpty(),
                        node.successor == null
                            ? Balancer.NOBODY
                            : claimants.indexOf(node.successor),
                        node.busy))
                .toList(),
            claimants.stream()
                .map(application -> claim(application, usable, replacing, now))
                .toList());
    for (int i = 0; i < successors.length; i++) {
      usable.get(i).successor =
          successors[i] == Balancer.NOBODY ? null : claimants.get(successors[i]);
    }
    Handover.hasten(usable, now);
    usable.forEach(node -> node.holder = node.holder == null ? node.successor : node.holder);
  }

  private static Balancer.Claim claim(
      ApplicationEntry application, List<NodeEntry> usable, boolean replacing, double now) {
    int has = (int) usable.stream().filter(node -> application.equals(node.successor)).count();
    int demand = application.report.demand();
    // Its turn does not begin while it waits for the node's last holder.
    boolean served =
        usable.stream()
            .anyMatch(
                node -> application.equals(node.successor) && application.equals(node.holder));
    if (served != application.served || demand == 0 || (has > 0 && !served)) {
      application.streakStart = now;
    }
    application.served = served;
    // Or an application whose tasks kill nodes would go on to take the others'.
    if (replacing && now - application.lastDeath < CHARGED) {
      demand = Math.min(demand, has);
    }
    Needs needs = application.needs();
    return new Balancer.Claim(
        application.report.releasing()
            ? needs.with(null, Math.min(demand, needs.mostNodes()))
            : needs,
        demand,
        now - application.streakStart,
        IntStream.range(0, usable.size())
            .filter(i -> application.report.shunned().contains(usable.get(i).id))
            .boxed()
            .collect(Collectors.toSet()));
  }

  String change(Change.OfApplication change, String who, double now) {
    ApplicationEntry application = running.get(change.id());
    boolean stop = Objects.requireNonNullElse(change.stop(), false);
    // A request whose answer was lost comes again.
    if (application == null
        && stop
        && store
            .application(change.id())
            .filter(saved -> saved.past().outcome().equals("stopped"))
            .isPresent()) {
      return "It has been stopped already.";
    }
    if (application == null) {
      throw new Refusal(
          "No running application has the id '"
              + change.id()
              + "'. 'stoneley pool status' lists them.");
    }
    if (stop) {
      return end(application, "stopped", "Stopped by " + who + ".");
    }
    Needs needs = application.needs().with(change.priority(), change.mostNodes());
    application.priority = needs.priority();
    application.mostNodes = needs.mostNodes();
    save(application, now);
    String text =
        "Given priority %s and %s by %s."
            .formatted(
                needs.priority(),
                needs.mostNodes() == Needs.UNLIMITED
                    ? "no limit of nodes"
                    : "at most " + needs.mostNodes() + " nodes",
                who);
    log.info(application.report.name(), application.id, text);
    return text;
  }

  List<PoolStatus.Application> status(UnaryOperator<String> viewTokens) {
    List<NodeEntry> nodes =
        hosts.nodes().stream().filter(node -> node.joined && !node.silent).toList();
    double power = nodes.stream().mapToDouble(node -> node.machine.speed()).sum();
    return running.values().stream()
        .map(each -> {
          List<NodeEntry> held = nodes.stream().filter(node -> each.equals(node.holder)).toList();
          boolean waits =
              held.isEmpty() && each.report.demand() > 0 && each.report.busy().isEmpty();
          return each.status(
              held, power, waits ? Waiting.reason(each, hosts) : null, viewTokens.apply(each.id));
        })
        .toList();
  }

  private void save(ApplicationEntry application, double now) {
    application.saved = now;
    store.save(application.toSave("running"));
  }

  private String end(ApplicationEntry application, String outcome, String text) {
    running.remove(application.id);
    for (NodeEntry node : hosts.nodes()) {
      if (application.equals(node.holder)) {
        node.letGo();
      }
      node.successor = application.equals(node.successor) ? null : node.successor;
    }
    log.info(application.report.name(), application.id, text);
    store.save(application.toSave(outcome));
    return text;
  }
}
