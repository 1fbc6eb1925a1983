package org.stoneley.formats.internal.netcdf;

import io.jhdf.api.Attribute;
import io.jhdf.api.Dataset;
import io.jhdf.api.Group;
import io.jhdf.api.Node;
import io.jhdf.api.dataset.ChunkedDataset;
import io.jhdf.exceptions.HdfException;
import io.jhdf.object.datatype.DataType;
import io.jhdf.object.datatype.FixedPoint;
import io.jhdf.object.datatype.FloatingPoint;
import java.lang.reflect.Array;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.PrimitiveIterator;
import java.util.function.IntPredicate;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.stoneley.base.internal.Inputs;
import org.stoneley.formats.internal.hdf5.Hdf5Input;
import org.stoneley.formats.internal.netcdf.NetCdf.Variable;

/** Reads the root group of a NetCDF-4 file, which is HDF5 with dimension scales. */
final class Hdf5Reader {
  private static final String SCALES = "DIMENSION_LIST";
  private static final String BARE_DIMENSION = "This is a netCDF dimension but not";

  private Hdf5Reader() {}

  static NetCdf read(Path file) {
    try (Hdf5Input input = Hdf5Input.mapped(file, "NetCDF")) {
      return input.withRoot(root -> read(file, input, root));
    }
  }

  private static NetCdf read(Path file, Hdf5Input input, Group hdf) {
    Map<Long, String> names = new HashMap<>();
    hdf.forEach(node -> names.put(node.getAddress(), node.getName()));
    List<Variable> variables = new ArrayList<>();
    for (Node node : hdf) {
      if (node instanceof Dataset data
          && !data.isScalar()
          && !data.isEmpty()
          && (data.getDataType() instanceof FixedPoint
              || data.getDataType() instanceof FloatingPoint)
          && !attributes(data).getOrDefault("NAME", "").startsWith(BARE_DIMENSION)) {
        input.requireHeld(data);
        Inputs.requireHeap(file, data.getSizeInBytes() + Float.BYTES * data.getSize());
        variables.add(load(file, data, names));
      }
    }
    return new NetCdf(attributes(hdf), variables);
  }

  private static Variable load(Path file, Dataset data, Map<Long, String> names) {
    DataType stored = data.getDataType();
    Packing.Type type =
        stored instanceof FixedPoint whole
            ? Packing.Type.integer(whole.getSize(), whole.isSigned())
            : stored.getSize() == Double.BYTES ? Packing.Type.DOUBLE : Packing.Type.FLOAT;
    Object flat = data.getDataFlat();
    int held = Array.getLength(flat);
    List<String> dimensions = dimensions(data, names);
    // A variable may stop short of an unlimited dimension that another has lengthened.
    int rows = data.getDimensions()[0];
    int allRows =
        data.getParent().getChild(dimensions.getFirst()) instanceof Dataset axis
                && axis.getDimensions().length == 1
                && !axis.isEmpty()
            ? Math.max(rows, axis.getDimensions()[0])
            : rows;
    long count = rows == 0 ? 0 : (long) held / rows * allRows;
    Inputs.requireHeap(file, (Float.BYTES + Double.BYTES) * (count - held));
    IntPredicate written = data instanceof ChunkedDataset chunked ? written(chunked) : _ -> true;
    PrimitiveIterator.OfInt indices = IntStream.range(0, Math.toIntExact(count)).iterator();
    return new Packing(attributes(data), type, data.getFillValue() != null)
        .unpack(
            data.getName(),
            dimensions,
            (int) count,
            () -> {
              int i = indices.nextInt();
              double value = i < held ? number(flat, i) : Double.NaN;
              return value != 0 || written.test(i) ? value : Double.NaN;
            });
  }

  /** Whether a value's chunk was ever written. The library gives zeros for one that was not. */
  private static IntPredicate written(ChunkedDataset data) {
    int[] shape = data.getDimensions();
    int[] chunk = data.getChunkDimensions();
    Map<Integer, Boolean> found = new HashMap<>();
    int[] corner = new int[shape.length];
    return index -> {
      int cornerIndex = 0;
      for (int axis = shape.length - 1, stride = 1; axis >= 0; stride *= shape[axis--]) {
        corner[axis] = index / stride % shape[axis] / chunk[axis] * chunk[axis];
        cornerIndex += corner[axis] * stride;
      }
      return found.computeIfAbsent(cornerIndex, _ -> exists(data, corner));
    };
  }

  private static boolean exists(ChunkedDataset data, int[] corner) {
    try {
      data.getRawChunkBuffer(corner);
      return true;
    } catch (HdfException noSuchChunk) {
      return false;
    }
  }

  private static double number(Object array, int index) {
    return array instanceof Number[] wide
        ? wide[index].doubleValue()
        : Array.getDouble(array, index);
  }

  private static List<String> dimensions(Dataset data, Map<Long, String> names) {
    Attribute scales = data.getAttribute(SCALES);
    if (scales == null) {
      return List.of(data.getName());
    }
    return Arrays.stream((Object[]) scales.getData())
        .map(addresses -> names.getOrDefault(Array.getLong(addresses, 0), ""))
        .toList();
  }

  private static Map<String, String> attributes(Node node) {
    Map<String, String> attributes = new HashMap<>();
    node.getAttributes()
        .forEach((name, attribute) -> {
          if (!name.endsWith("_LIST") && !attribute.isEmpty()) {
            attributes.put(name, text(attribute.getData()));
          }
        });
    return attributes;
  }

  private static String text(Object value) {
    if (value.getClass().isArray()) {
      return IntStream.range(0, Array.getLength(value))
          .mapToObj(i -> text(Array.get(value, i)))
          .collect(Collectors.joining(" "));
    }
    return String.valueOf(value instanceof Float single ? (Object) single.doubleValue() : value);
  }
}
