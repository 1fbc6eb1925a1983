package org.stoneley.pool.internal.server;

import java.time.InstantSource;
import java.time.ZoneId;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SequencedMap;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.stoneley.pool.internal.Refusal;
import org.stoneley.pool.internal.control.Change;
import org.stoneley.pool.internal.control.HostReport;
import org.stoneley.pool.internal.identity.Member;
import org.stoneley.pool.internal.identity.Revocations;
import org.stoneley.pool.internal.policy.Policy;
import org.stoneley.pool.status.Machine;
import org.stoneley.pool.status.PoolStatus;

/**
 * The pool server's record of the hosts and their nodes, which it keeps to each host's policy.
 * Times are seconds on a steady clock.
 */
final class Hosts {
  /** The seconds that a node may take to join. */
  private static final double START_LIMIT = 120;

  /** A name is free again when its host has missed several reports. */
  private static final double NAME_HELD = 3;

  private static final int CAUSES_KEPT = 10_000;

  private static final class Entry {
    final String name;
    final Map<String, NodeEntry> nodes = new LinkedHashMap<>();
    Machine machine;
    Policy policy;
    @Nullable String run;
    @Nullable Member member;
    double heard;

    Entry(String name, Machine machine, Policy policy) {
      this.name = name;
      this.machine = machine;
      this.policy = policy;
    }
  }

  private final Store store;
  private final Log log;
  private final InstantSource clock;
  private final Map<String, Entry> hosts = new TreeMap<>();
  private final SequencedMap<String, String> causes = new LinkedHashMap<>();

  Hosts(Store store, Log log, InstantSource clock) {
    this.store = store;
    this.log = log;
    this.clock = clock;
    store.hosts().forEach(host -> entry(host.getKey(), host.getValue()));
  }

  List<NodeEntry> nodes() {
    return hosts.values().stream().flatMap(host -> host.nodes.values().stream()).toList();
  }

  /** Why a node is gone, if this server saw it go. */
  Optional<String> causeOfLoss(String node) {
    return Optional.ofNullable(causes.get(node));
  }

  HostReport.Orders hear(HostReport report, Member member, Revocations revoked, double now) {
    Entry host = admit(report, now);
    host.member = member;
    for (HostReport.Notice notice : report.notices()) {

      if (notice.alarm()) {
        log.alarm(host.name, notice.text());
      } else {
        log.output(notice.node(), notice.application(), notice.text());
      }
    }
    if (report.leaving()) {
      log.info(host.name, null, "The host has left.");
      drop(host, "its host left the pool");
      return new HostReport.Orders(0, Set.of(), Set.of(), Set.of(), revoked);
    }
    report.ended().forEach((id, cause) -> bury(host, id, cause, now));
    for (HostReport.Node process : report.nodes()) {
      NodeEntry node =
          host.nodes.computeIfAbsent(
              process.id(), id -> new NodeEntry(id, host.name, host.machine, now));
      node.pid = process.pid();
      node.cpu = process.cpu();
      // A host that was only cut off comes back with nodes that had been given up.
      node.silent |= causes.containsKey(node.id);
    }
    if (now >= ServerState.GRACE) {
      drainExcess(host);
    }
    return new HostReport.Orders(
        gives(host),
        ids(host, node -> node.joined),
        ids(host, node -> node.draining && node.holder == null),
        ids(host, node -> node.silent),
        revoked);
  }

  void revoke(Revocations revoked) {
    for (Entry host : hosts.values()) {
      if (host.member != null && revoked.cover(host.member)) {
        log.info(
            host.name, null, "The host is out of the pool, because its credential was revoked.");
        drop(host, "its host's credential was revoked");
      }
    }
  }

  /** Takes in which nodes Ignite sees, and gives up on what has gone quiet. */
  void watch(Set<String> joined, double now, double timeout) {
    for (Entry host : hosts.values()) {
      if (host.run != null && now - host.heard > timeout) {
        log.error(host.name, null, "The host has stopped answering.");
        drop(host, "its host stopped answering");
      }
      for (NodeEntry node : host.nodes.values()) {
        if (joined.contains(node.id)) {
          node.joined = true;
        } else if (!node.silent && (node.joined || now - node.firstSeen > START_LIMIT)) {
          node.silent = true;
          remember(node.id, "it stopped answering");
          log.error(node.id, node.holderId(), "The node does not answer, and will be replaced.");
          node.letGo();
        }
      }
    }
  }

  PoolStatus.Host change(Change.OfPolicy change, String who) {
    Entry host = hosts.get(change.host());
    if (host == null) {
      throw new Refusal(
          "The pool has no host '"
              + change.host()
              + "'. "
              + (hosts.isEmpty()
                  ? "Start one with 'stoneley pool host'."
                  : "Its hosts are " + String.join(", ", hosts.keySet()) + "."));
    }
    if (change.rules() != null || change.override() != null) {
      Policy policy =
          host.policy.changed(change.rules(), change.override(), change.seconds(), clock.instant());
      store.save(host.name, policy);
      host.policy = policy;
      log.info(
          host.name,
          null,
          "The policy was changed by " + who + ", and gives " + gives(host) + " now.");
    }
    return status(host);
  }

  List<PoolStatus.Host> status() {
    return hosts.values().stream().map(this::status).toList();
  }

  private Entry admit(HostReport report, double now) {
    Machine machine = report.machine();
    Entry host = entry(Refusal.unlessName("host", report.name()), machine);
    if (!report.run().equals(host.run)) {
      if (host.run != null && now - host.heard < NAME_HELD) {
        throw new Refusal(
            "A host named '"
                + host.name
                + "' is in the pool already. Give this one another `name`.");
      }
      drop(host, "its host was started again");
      store.save(host.name, machine);
      host.run = report.run();
      host.machine = machine;
      log.info(host.name, null, "The host has joined, and offers " + machine.processors() + ".");
    }
    host.heard = now;
    return host;
  }

  private Entry entry(String name, Machine machine) {
    return hosts.computeIfAbsent(
        name, _ -> new Entry(name, machine, store.policy(name).orElse(Policy.EVERYTHING)));
  }

  private void bury(Entry host, String id, String cause, double now) {
    remember(id, cause);
    NodeEntry node = host.nodes.remove(id);
    if (node == null || node.silent || !node.joined || (node.draining && node.holder == null)) {
      return;
    }
    if (node.holder != null) {
      node.holder.lastDeath = now;
    }
    log.error(id, node.holderId(), "The node will be replaced: " + cause + ".");
  }

  private void drop(Entry host, String cause) {
    host.nodes.keySet().forEach(id -> remember(id, cause));
    host.nodes.clear();
    host.run = null;
    host.member = null;
  }

  private void remember(String node, String cause) {
    causes.putIfAbsent(node, cause);
    if (causes.size() > CAUSES_KEPT) {
      causes.pollFirstEntry();
    }
  }

  /** Takes back the nodes that cost least. One that nobody holds any more is past saving. */
  private void drainExcess(Entry host) {
    List<NodeEntry> kept =
        host.nodes.values().stream()
            .filter(node -> !node.silent && !(node.draining && node.holder == null))
            .sorted(
                Comparator.<NodeEntry, Boolean>comparing(node -> node.draining)
                    .thenComparing(node -> !node.busy)
                    .thenComparing(node -> node.holder == null)
                    .thenComparing(node -> !node.joined))
            .toList();
    int gives = gives(host);
    for (int i = 0; i < kept.size(); i++) {
      kept.get(i).draining = i >= gives;
    }
  }

  private int gives(Entry host) {
    return Math.min(
        host.machine.processors(),
        host.policy.processors(clock.instant(), ZoneId.of(host.machine.zone())));
  }

  private static Set<String> ids(Entry host, Predicate<NodeEntry> which) {
    return host.nodes.values().stream()
        .filter(which)
        .map(node -> node.id)
        .collect(Collectors.toSet());
  }

  private PoolStatus.Host status(Entry host) {
    Optional<Integer> override =
        host.policy.overrideAt(clock.instant()).map(n -> Math.min(n, host.machine.processors()));
    return new PoolStatus.Host(
        host.name,
        host.run != null,
        host.member == null ? null : host.member.name(),
        host.machine,
        gives(host),
        host.nodes.size(),
        host.nodes.values().stream().mapToDouble(node -> node.cpu).sum(),
        host.policy.texts(),
        override.orElse(null),
        override.isPresent() ? host.policy.until() : null);
  }
}
