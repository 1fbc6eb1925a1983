package org.stoneley.waves.internal.method;

import java.util.SequencedMap;
import org.stoneley.earth.internal.CellShape;

/**
 * A method's mesh, for ParaView.
 *
 * @param xyz three coordinates for each point
 * @param nodes the points of each cell, one cell after another
 * @param data values for each cell, by snake_case name
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record Cells(
    CellShape shape, double[] xyz, int[] nodes, SequencedMap<String, float[]> data) {}
