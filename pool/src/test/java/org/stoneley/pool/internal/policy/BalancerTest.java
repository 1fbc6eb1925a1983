package org.stoneley.pool.internal.policy;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.stoneley.pool.internal.policy.Balancer.Claim;
import org.stoneley.pool.internal.policy.Balancer.Offer;
import org.stoneley.pool.status.Needs;

class BalancerTest {
  private static final int NOBODY = Balancer.NOBODY;

  private static Offer node(double power, int holder) {
    return new Offer(power, 1000, false, holder, true);
  }

  private static Claim busy(int priority) {
    return claimOf(Needs.NONE.with(priority, null), 100, 0);
  }

  @Test
  void aThousandUnequalNodesStayFairAndStillAsThingsComeAndGo() {
    Simulated pool = new Simulated(1000, 50, 7);
    for (int round = 0; round < 30; round++) {
      int moved = pool.balance();
      assertThat(moved).isLessThanOrEqualTo(round == 0 ? 1000 : 150);
      assertThat(pool.fairness()).isGreaterThan(0.98);
      assertThat(pool.offers)
          .allMatch(o -> pool.claims.get(o.holder()).needs().metBy(o.power(), o.memory(), o.gpu()));
      assertThat(pool.balance()).as("moves in a balanced pool").isZero();
      pool.churn();
    }
  }

  @Test
  void itLevelsPowerAndNotTheCountOfNodes() {
    int[] holders =
        Balancer.balance(
            List.of(node(3, NOBODY), node(1, NOBODY), node(1, NOBODY), node(1, NOBODY)),
            List.of(busy(1), busy(1)));
    assertThat(holders).containsExactly(0, 1, 1, 1);
  }

  @Test
  void anIdleApplicationKeepsOnlyWhatNobodyWants() {
    List<Offer> its = List.of(node(1, 0), node(1, 0), node(1, 0));
    Claim idle = claimOf(Needs.NONE.with(100, null), 0, 0);
    assertThat(Balancer.balance(its, List.of(idle, claimOf(Needs.NONE, 2, 0))))
        .containsExactlyInAnyOrder(0, 1, 1);
    assertThat(Balancer.balance(its, List.of(idle, busy(1)))).containsOnly(1);
  }

  @Test
  void limitsAreHonouredAndTheOneFitNodeGoesToWhoNeedsIt() {
    List<Offer> nodes =
        List.of(
            new Offer(1, 1000, true, 0, true),
            new Offer(1, 9000, false, 0, true),
            node(5, 0),
            node(1, NOBODY));
    assertThat(
            Balancer.balance(
                nodes,
                List.of(
                    busy(1),
                    claimOf(new Needs(1, 9, 0, 0, true), 9, 0),
                    claimOf(new Needs(1, 9, 5000, 0, false), 9, 0),
                    claimOf(new Needs(1, 9, 0, 4, false), 9, 0),
                    claimOf(new Needs(9, 9, 0, 6, false), 9, 0))))
        .containsExactly(1, 2, 3, 0);
  }

  @Test
  void moreApplicationsThanNodesTakeTurns() {
    List<Offer> one = List.of(node(1, 0));
    assertThat(Balancer.balance(one, List.of(claimOf(Needs.NONE, 5, 3), claimOf(Needs.NONE, 5, 3))))
        .containsExactly(0);
    assertThat(
            Balancer.balance(one, List.of(claimOf(Needs.NONE, 5, 16), claimOf(Needs.NONE, 5, 16))))
        .containsExactly(1);
  }

  private static Claim claimOf(Needs needs, int demand, double streak) {
    return new Claim(needs, demand, streak, Set.of());
  }
}
