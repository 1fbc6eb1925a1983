package org.stoneley.compute.internal.cpu;

import java.util.List;

/**
 * The block of work that a thread does at once. It spans whole rows.
 *
 * @param steps how many time steps one sweep through the grid does
 * @param rows its usual extent along y
 * @param planes its extent along z
 */
record Tile(int steps, int rows, int planes) {
  static Tile fitting(List<List<Stage>> phases, int threads) {
    return new Tile(
        Integer.getInteger("ts", 4), Integer.getInteger("tr", 32), Integer.getInteger("tp", 2));
  }
}
