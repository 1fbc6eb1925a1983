package org.stoneley.compute.internal.adjoint;

import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.ObjIntConsumer;
import java.util.function.UnaryOperator;
import org.stoneley.compute.internal.kernel.Field;
import org.stoneley.compute.internal.kernel.Gather;
import org.stoneley.compute.internal.kernel.Kernel;
import org.stoneley.compute.internal.kernel.Scatter;

/**
 * The transpose of some scatters: gathers that record the adjoint field at each of their points, in
 * a channel of its own. The derivatives by the signals and by the weights both follow from those.
 */
public final class ScatterTranspose {
  private record Point(Field target, int x, int y, int z) {}

  private static final float[] ONE = {1};

  private final Map<Point, Integer> channels = new LinkedHashMap<>();

  /** Scatters that differ only in their targets get the same channels, from the first one on. */
  public ScatterTranspose(List<Scatter> scatters, int firstChannel) {
    for (Scatter scatter : scatters) {
      for (Scatter.Term term : scatter.terms()) {
        channels.putIfAbsent(point(scatter, term), firstChannel + channels.size());
      }
    }
  }

  private static Point point(Scatter scatter, Scatter.Term term) {
    return new Point(scatter.target(), term.x(), term.y(), term.z());
  }

  public int channelCount() {
    return channels.size();
  }

  public List<Kernel> gathers(UnaryOperator<Field> dual, Field samples) {
    Map<Field, List<Gather.Patch>> patches = new LinkedHashMap<>();
    channels.forEach((at, channel) ->
        patches
            .computeIfAbsent(at.target, _ -> new ArrayList<>())
            .add(
                new Gather.Patch(
                    channel,
                    new Gather.Taps(at.x, ONE),
                    new Gather.Taps(at.y, ONE),
                    new Gather.Taps(at.z, ONE))));
    return patches.entrySet().stream()
        .<Kernel>map(entry -> new Gather(dual.apply(entry.getKey()), samples, entry.getValue()))
        .toList();
  }

  /** Hands on each term of a scatter with its channel, if its point is among those recorded. */
  public void forEach(Scatter scatter, ObjIntConsumer<Scatter.Term> visitor) {
    for (Scatter.Term term : scatter.terms()) {
      Integer channel = channels.get(point(scatter, term));
      if (channel != null) {
        visitor.accept(term, channel);
      }
    }
  }
}
