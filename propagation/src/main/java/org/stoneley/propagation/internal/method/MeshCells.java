package org.stoneley.propagation.internal.method;

import java.util.LinkedHashMap;
import java.util.SequencedMap;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import org.stoneley.earth.internal.CellShape;
import org.stoneley.propagation.internal.signal.Series;

/**
 * A method's mesh, for ParaView.
 *
 * @param xyz three coordinates for each point
 * @param nodes the points of each cell, one cell after another
 * @param data values for each cell, by snake_case name
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record MeshCells(
    CellShape shape, double[] xyz, int[] nodes, SequencedMap<String, float[]> data) {
  /** With the values given by the number of the cell. */
  public static MeshCells of(
      CellShape shape,
      double[] xyz,
      int[] nodes,
      SequencedMap<String, IntToDoubleFunction> columns) {
    SequencedMap<String, float[]> data = new LinkedHashMap<>();
    columns.forEach((name, column) ->
        data.put(
            name,
            Series.floats(
                IntStream.range(0, nodes.length / shape.nodes()).mapToDouble(column).toArray(),
                1)));
    return new MeshCells(shape, xyz, nodes, data);
  }
}
