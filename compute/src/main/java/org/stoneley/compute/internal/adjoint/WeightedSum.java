package org.stoneley.compute.internal.adjoint;

import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.stoneley.compute.internal.kernel.Expr;
import org.stoneley.compute.internal.kernel.Field;

/** Builds a sum of multiples of expressions, with one multiplication for each size of weight. */
final class WeightedSum {
  /** A multiple of an expression. */
  record Term(double weight, Expr value) {
    Term times(Expr factor) {
      return factor instanceof Expr.Constant(float constant)
          ? new Term(weight * constant, value)
          : new Term(weight, factor.times(value));
    }
  }

  private final List<Term> terms = new ArrayList<>();
  private @Nullable Expr built;

  void add(double weight, Expr value) {
    add(new Term(weight, value));
  }

  @SuppressWarnings("ReferenceEquality") // Comparing two expressions would walk them.
  void add(Term term) {
    built = null;
    for (int n = 0; n < terms.size(); n++) {
      if (terms.get(n).value == term.value) {
        terms.set(n, new Term(terms.get(n).weight + term.weight, term.value));
        return;
      }
    }
    terms.add(term);
  }

  void addAll(WeightedSum other) {
    other.terms.forEach(this::add);
  }

  /** Whether it is just this field. */
  boolean is(Field field) {
    return terms.size() == 1
        && terms.getFirst().weight == 1
        && field.equals(terms.getFirst().value);
  }

  /** The sum, with the weight of a lone term left outside. */
  Term asTerm() {
    return terms.size() == 1 ? terms.getFirst() : new Term(1, build());
  }

  Expr build() {
    if (built == null) {
      Map<Double, List<Term>> bySize = new LinkedHashMap<>();
      terms.forEach(
          term -> bySize.computeIfAbsent(Math.abs(term.weight), _ -> new ArrayList<>()).add(term));
      built =
          bySize.values().stream()
              .map(WeightedSum::ofOneSize)
              .reduce(Expr::plus)
              .orElse(Expr.of(0));
    }
    return built;
  }

  private static Expr ofOneSize(List<Term> same) {
    Term first = Collections.max(same, Comparator.comparingDouble(Term::weight));
    Expr sum = first.value;
    int skipped = same.stream().map(Term::weight).toList().indexOf(first.weight);
    for (int n = 0; n < same.size(); n++) {
      Term term = same.get(n);
      if (n != skipped) {
        sum = term.weight == first.weight ? sum.plus(term.value) : sum.minus(term.value);
      }
    }
    return first.weight == 1 ? sum : sum.times(first.weight);
  }
}
