package org.stoneley.formats.internal.geotess;

import java.util.List;

/**
 * Attributes along a radial profile at each vertex of a grid, in each layer from the centre out.
 *
 * @param shape GeoTess's name for the figure of the Earth, such as SPHERE or WGS84
 * @param profiles by vertex, then by layer
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared.
public record GeoTessModel(
    String description,
    String shape,
    List<String> attributes,
    List<String> units,
    List<Layer> layers,
    GeoTessGrid grid,
    Profile[][] profiles) {
  public record Layer(String name, int tessellation) {}

  /**
   * Rising radii in km, and all attributes at each. An empty profile has two radii and no values,
   * and one of a surface has no radii.
   */
  public record Profile(float[] radii, float[] values) {}

  /** Whether the model is a map, with no depth. */
  public boolean isSurface() {
    return profiles[0][0].radii().length == 0;
  }
}
