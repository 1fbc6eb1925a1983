package org.stoneley.waves.internal.input;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.apache.commons.text.similarity.DamerauLevenshteinDistance;

/** Finds the known word that an unknown one was meant to be. */
final class Spelling {
  /** Names from other programs, which no edit distance would find. */
  private static final Map<String, String> SYNONYMS =
      Map.ofEntries(
          Map.entry("rho", "density"),
          Map.entry("dt", "sample_interval"),
          Map.entry("f0", "frequency"),
          Map.entry("t0", "delay"),
          Map.entry("q", "qp"),
          Map.entry("depth", "top"),
          Map.entry("path", "file"),
          Map.entry("stations", "receivers"),
          Map.entry("mw", "magnitude"),
          Map.entry("m0", "scalar_moment"));

  private Spelling() {}

  /** The nearest known word as a question, then all of them. */
  static String suggest(String word, List<String> known) {
    String lower = word.strip().toLowerCase(Locale.ROOT);
    String synonym = SYNONYMS.getOrDefault(lower, lower);
    String meant = known.contains(synonym) ? synonym : lower;
    String nearest =
        known.stream().min(Comparator.comparingDouble(k -> distance(meant, k))).orElseThrow();
    String all = "The choices here are " + String.join(", ", known) + ".";
    return distance(meant, nearest) < 0.7 ? "Did you mean \"" + nearest + "\"? " + all : all;
  }

  /** Edits for each letter of the longer word. An abbreviation counts as near. */
  private static double distance(String word, String known) {
    double edits = new DamerauLevenshteinDistance().apply(word, known);
    double share = edits / Math.max(word.length(), known.length());
    return word.length() > 2 && known.contains(word) ? share / 3 : share;
  }
}
