package org.stoneley.earth;

import java.io.Serializable;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Plane;
import org.stoneley.base.Surface;
import org.stoneley.base.internal.Require;
import org.stoneley.earth.internal.ArrayModels;
import org.stoneley.formats.BadValueException;

/**
 * The material at every position: uniform, in layers, or sampled on a grid. It passes the checks of
 * a case file's {@code [model]} when it is built, and never changes: arrays are copied.
 *
 * {@snippet :
 * VelocityModel water = VelocityModel.uniform(1500, 0, 1000);
 * VelocityModel seabed =
 *     VelocityModel.layered(120) // the top of the second layer, in metres
 *         .set(Property.VP, 1500, 2600)
 *         .set(Property.VS, 0, 1200)
 *         .set(Property.DENSITY, 1000, 2100)
 *         .build();
 * VelocityModel start =
 *     VelocityModel.gridded(grid).set(Property.VP, vp).set(Property.DENSITY, 2000).build();
 * VelocityModel next = start.with(Property.VP, updated);
 * }
 *
 * <p>Between a grid's samples the properties are trilinear, but fluids and solids do not mix. Along
 * an axis with one sample a grid runs on without end, which makes a section or a well log.
 */
public final class VelocityModel implements Serializable {
  private static final long serialVersionUID = 1;

  private final Builder parts;

  private VelocityModel(Builder parts) {
    this.parts = parts;
  }

  /** One lossless material. A fluid has a {@code vs} of 0. */
  public static VelocityModel uniform(double vp, double vs, double density) {
    return layered()
        .set(Property.VP, vp)
        .set(Property.VS, vs)
        .set(Property.DENSITY, density)
        .build();
  }

  /** Level layers, by the depth of the top of each but the first. With none it is uniform. */
  public static Builder layered(double... tops) {
    Arrays.stream(tops).forEach(top -> Require.finite("top", top));
    return layered(Arrays.stream(tops).mapToObj(Plane::atDepth).toList());
  }

  /** Layers under tops that may dip or curve. Where two cross, the later layer cuts the earlier. */
  public static Builder layered(List<? extends Surface> tops) {
    return new Builder(null, List.copyOf(tops));
  }

  /** Properties sampled on a grid. */
  public static Builder gridded(RegularGrid grid) {
    return new Builder(grid, List.of());
  }

  /** The grid of a gridded model. */
  public Optional<RegularGrid> grid() {
    return Optional.ofNullable(parts.grid);
  }

  /** The top of each layer but the first. A gridded model has none. */
  public List<Surface> tops() {
    return parts.tops;
  }

  /** The properties that were set. */
  public Set<Property> properties() {
    return Set.copyOf(parts.grid == null ? parts.layers.keySet() : parts.samples.keySet());
  }

  /** A copy of a property of a gridded model, as it was set: one value, or one for each sample. */
  public float[] samples(Property property) {
    return given(parts.samples, property, "samples").clone();
  }

  /** A copy of a property of a layered model, as it was set: one value, or one for each layer. */
  public double[] layers(Property property) {
    return given(parts.layers, property, "layers").clone();
  }

  /** The frequency in Hz at which the speeds are phase speeds, or 0 if none was given. */
  public double referenceFrequency() {
    return parts.referenceFrequency;
  }

  /** The exponent y of the power law of absorption, or NaN if none was given. */
  public double absorptionPower() {
    return parts.absorptionPower;
  }

  /** This model with other values of one property. */
  public VelocityModel with(Property property, float[] values) {
    return toBuilder().set(property, values).build();
  }

  /** A builder that starts from this model. */
  public Builder toBuilder() {
    return parts.copy();
  }

  private static <T> T given(Map<Property, T> arrays, Property property, String kind) {
    T values = arrays.get(property);
    if (values == null) {
      throw new IllegalArgumentException("This model has no " + kind + " of " + property);
    }
    return values;
  }

  /** Collects a model's properties. It needs vp and density. */
  public static final class Builder implements Serializable {
    private static final long serialVersionUID = 1;

    private final @Nullable RegularGrid grid;
    private final List<Surface> tops;
    private final Map<Property, float[]> samples = new EnumMap<>(Property.class);
    private final Map<Property, double[]> layers = new EnumMap<>(Property.class);
    private double referenceFrequency;
    private double absorptionPower = Double.NaN;
    private boolean surelySi;

    private Builder(@Nullable RegularGrid grid, List<Surface> tops) {
      this.grid = grid;
      this.tops = tops;
    }

    /** Sets one value for the whole model, or one for each layer or sample. */
    public Builder set(Property property, double... values) {
      requireLength(property, values.length);
      if (grid == null) {
        layers.put(property, values.clone());
      } else {
        float[] rounded = new float[values.length];
        for (int n = 0; n < values.length; n++) {
          rounded[n] = (float) values[n];
        }
        samples.put(property, rounded);
      }
      return this;
    }

    /** The same, in single precision, which is how a grid holds them. */
    public Builder set(Property property, float[] values) {
      requireLength(property, values.length);
      if (grid == null) {
        double[] widened = new double[values.length];
        Arrays.setAll(widened, n -> values[n]);
        layers.put(property, widened);
      } else {
        samples.put(property, values.clone());
      }
      return this;
    }

    /** With Q, speeds depend on frequency: this is the one at which they hold. */
    public Builder referenceFrequency(double hertz) {
      Require.positive("reference_frequency", hertz);
      referenceFrequency = hertz;
      return this;
    }

    /** The exponent y of the power law of absorption: 2 for water, and near 1.1 for tissue. */
    public Builder absorptionPower(double power) {
      Require.between("absorption_power", power, 0, 3);
      absorptionPower = power;
      return this;
    }

    /** Lets through what looks like km/s or g/cm³ but is meant, such as shear in tissue. */
    public Builder surelySi() {
      surelySi = true;
      return this;
    }

    /**
     * Checks the model.
     *
     * @throws BadValueException with the property at fault, and its layer or sample
     */
    public VelocityModel build() {
      boolean lossy =
          grid == null
              ? ArrayModels.checkLayers(tops, byKey(layers), surelySi, absorptionPower)
              : ArrayModels.checkGrid(
                  grid.origin(),
                  grid.spacing(),
                  new int[] {grid.nx(), grid.ny(), grid.nz()},
                  byKey(samples),
                  surelySi,
                  absorptionPower);
      if (lossy && referenceFrequency == 0) {
        throw new BadValueException(
            "reference_frequency",
            "missing. With Q, speeds depend on frequency: give the frequency in Hz at which they hold.");
      }
      return new VelocityModel(copy());
    }

    private void requireLength(Property property, int length) {
      int wanted = grid == null ? tops.size() + 1 : grid.size();
      if (length != 1 && length != wanted) {
        throw new BadValueException(
            property.toString(),
            "there are %s values. Give one, or one for each of the %s."
                .formatted(
                    length,
                    grid == null
                        ? wanted + " layers"
                        : "%s by %s by %s samples, with z fastest"
                            .formatted(grid.nx(), grid.ny(), grid.nz())));
      }
    }

    /** The arrays are shared, since no builder writes into one. */
    private Builder copy() {
      Builder copy = new Builder(grid, tops);
      copy.samples.putAll(samples);
      copy.layers.putAll(layers);
      copy.referenceFrequency = referenceFrequency;
      copy.absorptionPower = absorptionPower;
      copy.surelySi = surelySi;
      return copy;
    }

    private static <T> Map<String, T> byKey(Map<Property, T> arrays) {
      Map<String, T> named = new HashMap<>();
      arrays.forEach((property, values) -> named.put(property.toString(), values));
      return named;
    }
  }
}
