package org.stoneley.formats.internal.netcdf;

import io.jhdf.api.Attribute;
import io.jhdf.api.Dataset;
import io.jhdf.api.Group;
import io.jhdf.api.Node;
import java.lang.reflect.Array;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.stoneley.formats.internal.hdf5.Hdf5Input;
import org.stoneley.formats.internal.io.Inputs;
import org.stoneley.formats.internal.netcdf.NetCdf.Variable;

/** Reads the root group of a NetCDF-4 file, which is HDF5 with dimension scales. */
final class Hdf5Reader {
  private static final String SCALES = "DIMENSION_LIST";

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
          && data.getJavaType().isPrimitive()) {
        input.requireHeld(data);
        Inputs.requireHeap(file, data.getSizeInBytes() + Float.BYTES * data.getSize());
        Object flat = data.getDataFlat();
        float[] values = new float[Array.getLength(flat)];
        for (int i = 0; i < values.length; i++) {
          values[i] = (float) Array.getDouble(flat, i);
        }
        variables.add(
            new Variable(data.getName(), dimensions(data, names), attributes(data), values)
                .unpacked());
      }
    }
    return new NetCdf(attributes(hdf), variables);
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
            Object value = attribute.getData();
            attributes.put(
                name, String.valueOf(value.getClass().isArray() ? Array.get(value, 0) : value));
          }
        });
    return attributes;
  }
}
