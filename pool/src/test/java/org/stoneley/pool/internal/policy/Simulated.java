package org.stoneley.pool.internal.policy;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.IntStream;
import org.stoneley.pool.status.Needs;

/** A pool of unequal nodes that exists only for the balancer. Its main method times that. */
final class Simulated {
  final List<Balancer.Offer> offers = new ArrayList<>();
  final List<Balancer.Claim> claims = new ArrayList<>();

  private final Random random;

  /** Powers span a factor of 8, and priorities one of 5. */
  Simulated(int nodes, int applications, long seed) {
    random = new Random(seed);
    IntStream.range(0, nodes).forEach(_ -> addNode());
    IntStream.range(0, applications).forEach(_ -> claims.add(claim()));
  }

  /** Balances, and says how many nodes changed hands. */
  int balance() {
    int[] holders = Balancer.balance(offers, claims);
    int moved = 0;
    for (int i = 0; i < holders.length; i++) {
      moved += offers.get(i).holder() == holders[i] ? 0 : 1;
      hand(i, holders[i]);
    }
    return moved;
  }

  /** One application makes way for another, and so do 20 nodes. */
  void churn() {
    int gone = random.nextInt(claims.size());
    claims.set(gone, claim());
    IntStream.range(0, offers.size())
        .filter(i -> offers.get(i).holder() == gone)
        .forEach(i -> hand(i, Balancer.NOBODY));
    for (int i = 0; i < 20; i++) {
      offers.remove(random.nextInt(offers.size()));
      addNode();
    }
  }

  /** Jain's index of power over priority. */
  double fairness() {
    double[] levels = new double[claims.size()];
    offers.forEach(offer ->
        levels[offer.holder()] += offer.power() / claims.get(offer.holder()).needs().priority());
    return Math.pow(Arrays.stream(levels).sum(), 2)
        / levels.length
        / Arrays.stream(levels).map(level -> level * level).sum();
  }

  private void hand(int node, int holder) {
    Balancer.Offer offer = offers.get(node);
    offers.set(
        node,
        new Balancer.Offer(
            offer.power(), offer.memory(), offer.gpu(), holder, holder != Balancer.NOBODY));
  }

  private void addNode() {
    offers.add(
        new Balancer.Offer(
            2 * Math.pow(8, random.nextDouble()),
            1L << random.nextInt(30, 35),
            random.nextInt(10) == 0,
            Balancer.NOBODY,
            false));
  }

  /** One in five needs much memory, and one in twenty a GPU. */
  private Balancer.Claim claim() {
    return new Balancer.Claim(
        new Needs(
            random.nextInt(1, 6),
            Needs.UNLIMITED,
            random.nextInt(5) == 0 ? 1L << 33 : 0,
            0,
            random.nextInt(20) == 0),
        Needs.UNLIMITED,
        0,
        Set.of());
  }

  public static void main(String[] args) {
    Simulated pool = new Simulated(1000, 50, 1);
    double[] millis = new double[201];
    double worst = 1;
    for (int round = 0; round < millis.length; round++) {
      long start = System.nanoTime();
      pool.balance();
      millis[round] = 1e-6 * (System.nanoTime() - start);
      worst = Math.min(worst, pool.fairness());
      pool.churn();
    }
    double first = millis[0];
    Arrays.sort(millis);
    System.out.printf(
        "1,000 nodes, 50 applications: Jain's index %.4f at worst; %.1f ms from cold, %.1f ms median, %.1f ms at most%n",
        worst, first, millis[100], millis[200]);
  }
}
