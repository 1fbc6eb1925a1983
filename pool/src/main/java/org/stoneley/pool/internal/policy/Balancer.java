package org.stoneley.pool.internal.policy;

import java.util.Arrays;
import java.util.List;
import java.util.Set;
import org.stoneley.pool.status.Needs;

/**
 * Shares a pool's nodes among its applications, so that the computing power that each holds, over
 * its priority, is level.
 *
 * <p>It starts from the present assignment, and the neediest application takes a free node or one
 * of a richer application's. A node changes hands only if that lowers the sum of power² / priority,
 * which is least when the levels are equal. So it ends, and a balanced pool stays as it is.
 */
public final class Balancer {
  public static final int NOBODY = -1;

  /** With more applications than nodes, they take turns of this many seconds. */
  static final double TURN = 15;

  /** A node must narrow a gap by this part of its power to be worth moving. */
  private static final double MARGIN = 0.02;

  /** A node, with the number of the claim that has it now. */
  public record Offer(double power, long memory, boolean gpu, int holder, boolean busy) {}

  /**
   * An application.
   *
   * @param demand the nodes that it could keep busy
   * @param streak the seconds for which it has had a node, or waited for one
   * @param shunned the numbers of the offers that it has failed to use
   */
  public record Claim(Needs needs, int demand, double streak, Set<Integer> shunned) {}

  private final List<Offer> offers;
  private final List<Claim> claims;
  private final int[] holder;
  private final int[] count;
  private final double[] power;
  private final boolean[] moved;

  private Balancer(List<Offer> offers, List<Claim> claims) {
    this.offers = offers;
    this.claims = claims;
    holder = new int[offers.size()];
    count = new int[claims.size()];
    power = new double[claims.size()];
    moved = new boolean[offers.size()];
    Arrays.fill(holder, NOBODY);
  }

  /** The number of the claim that should have each node, or {@link #NOBODY}. */
  public static int[] balance(List<Offer> offers, List<Claim> claims) {
    Balancer balancer = new Balancer(offers, claims);
    balancer.keep(true, false);
    balancer.keep(false, false);
    while (balancer.level()) {
      // A move may have opened another to an application that found none.
    }
    // An idle application keeps what nobody wants, and with it its data there.
    balancer.keep(false, true);
    return balancer.holder;
  }

  private void keep(boolean onlyBusy, boolean beyondDemand) {
    for (int node = 0; node < holder.length; node++) {
      int had = offers.get(node).holder();
      if (had != NOBODY
          && holder[node] == NOBODY
          && (!onlyBusy || offers.get(node).busy())
          && count[had] < (beyondDemand ? claims.get(had).needs().mostNodes() : wanted(had))
          && fits(node, had)) {
        give(node, had);
      }
    }
  }

  private boolean level() {
    boolean[] stuck = new boolean[claims.size()];
    boolean changed = false;
    for (int claim = neediest(stuck); claim != NOBODY; claim = neediest(stuck)) {
      int node = free(claim);
      node = node == NOBODY ? taken(claim) : node;
      if (node == NOBODY) {
        stuck[claim] = true;
      } else {
        moved[node] |= count[claim] == 0 || (holder[node] != NOBODY && count[holder[node]] == 1);
        give(node, claim);
        changed = true;
      }
    }
    return changed;
  }

  /** The lowest level, then the longest wait, then the highest priority. */
  private int neediest(boolean[] stuck) {
    int best = NOBODY;
    for (int claim = 0; claim < count.length; claim++) {
      if (!stuck[claim]
          && count[claim] < wanted(claim)
          && (best == NOBODY || isNeedier(claim, best))) {
        best = claim;
      }
    }
    return best;
  }

  private boolean isNeedier(int a, int b) {
    return (count[a] == 0 && count[b] == 0)
        ? (TURN + claims.get(a).streak()) * priority(a)
            > (TURN + claims.get(b).streak()) * priority(b)
        : power[a] / priority(a) < power[b] / priority(b);
  }

  /** The fastest free node, and one with a GPU only if there is no other. */
  private int free(int claim) {
    int best = NOBODY;
    for (int node = 0; node < holder.length; node++) {
      if (holder[node] == NOBODY
          && fits(node, claim)
          && (best == NOBODY || isBetter(offers.get(node), offers.get(best)))) {
        best = node;
      }
    }
    return best;
  }

  private static boolean isBetter(Offer a, Offer b) {
    return a.gpu() == b.gpu() ? a.power() > b.power() : b.gpu();
  }

  /** The node of another application whose move does most good. */
  private int taken(int claim) {
    // One that could have a free node, which the claimant cannot use, loses nothing.
    boolean[] compensated = new boolean[count.length];
    for (int node = 0; node < holder.length; node++) {
      for (int other = 0; holder[node] == NOBODY && other < count.length; other++) {
        compensated[other] = compensated[other] || fits(node, other);
      }
    }
    int best = NOBODY;
    double most = Double.NEGATIVE_INFINITY;
    for (int node = 0; node < holder.length; node++) {
      int donor = holder[node];
      if (donor == NOBODY || donor == claim || !fits(node, claim)) {
        continue;
      }
      if (compensated[donor]) {
        return node;
      }
      double p = offers.get(node).power();
      double gap =
          (2 * power[donor] - p) / priority(donor) - (2 * power[claim] + p) / priority(claim);
      boolean worthwhile =
          count[donor] == 1
              ? count[claim] == 0 && !moved[node] && hasHadItsTurn(donor, claim)
              : count[claim] == 0 || gap > MARGIN * p / priority(donor);
      double good = p * gap + (offers.get(node).busy() ? 0 : 1e-6 * p * p);
      if (worthwhile && good > most) {
        most = good;
        best = node;
      }
    }
    return best;
  }

  private boolean hasHadItsTurn(int donor, int claim) {
    return claims.get(claim).streak() >= TURN
        && claims.get(donor).streak() >= TURN * Math.max(1, priority(donor) / priority(claim));
  }

  private void give(int node, int claim) {
    if (holder[node] != NOBODY) {
      count[holder[node]]--;
      power[holder[node]] =
          count[holder[node]] == 0 ? 0 : power[holder[node]] - offers.get(node).power();
    }
    holder[node] = claim;
    count[claim]++;
    power[claim] += offers.get(node).power();
  }

  private boolean fits(int node, int claim) {
    Offer offer = offers.get(node);
    return claims.get(claim).needs().metBy(offer.power(), offer.memory(), offer.gpu())
        && !claims.get(claim).shunned().contains(node);
  }

  private int wanted(int claim) {
    return Math.min(claims.get(claim).demand(), claims.get(claim).needs().mostNodes());
  }

  private double priority(int claim) {
    return claims.get(claim).needs().priority();
  }
}
