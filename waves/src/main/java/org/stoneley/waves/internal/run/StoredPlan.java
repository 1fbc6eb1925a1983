package org.stoneley.waves.internal.run;

import com.fasterxml.jackson.annotation.JsonAutoDetect.Visibility;
import java.io.Serializable;
import java.util.function.Predicate;
import org.stoneley.formats.BadInputException;
import org.stoneley.propagation.internal.method.Restorable;
import org.stoneley.propagation.internal.method.Scheme;
import org.stoneley.propagation.internal.run.Methods;
import org.stoneley.propagation.internal.run.PlanKey;
import org.stoneley.propagation.internal.run.Plans;
import org.stoneley.waves.internal.output.CheckpointFile;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/**
 * The plan of a {@link Pass} as a checkpoint holds it, so that a resumed run has the same grid or
 * mesh.
 *
 * @param decisions its planner's, as JSON
 * @param geometryDigest that of the grid or the mesh that they gave
 */
record StoredPlan(ObjectNode decisions, String geometryDigest)
    implements Methods.StoredDecisions, Serializable {
  /** A missing or an unknown name means other decisions, which must not be guessed at. */
  private static final JsonMapper JSON =
      CheckpointFile.JSON
          .rebuild()
          .changeDefaultVisibility(seen -> seen.withIsGetterVisibility(Visibility.NONE))
          .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES)
          .enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
          .build();

  static StoredPlan of(Restorable scheme) {
    return new StoredPlan(JSON.valueToTree(scheme.decisions()), RunFingerprint.ofGeometry(scheme));
  }

  @Override
  public <D extends Record> D as(Class<D> type) {
    ObjectNode whole = decisions.deepCopy();
    // A plan by fd that does not say otherwise has its cells tilted wherever a jump dips.
    if (whole.get("layering") instanceof ObjectNode layering
        && layering.has("slant")
        && !layering.has("upright")) {
      layering.put("upright", false);
    }
    return JSON.treeToValue(whole, type);
  }

  /**
   * Builds the scheme, and leaves it among some plans if it is the one that was stored.
   *
   * @param matches tells that from its plan's digest
   */
  boolean restore(Plans plans, PlanKey key, Predicate<Scheme> matches) {
    plans.forget(key);
    try {
      if (plans.restore(key, this) instanceof Restorable built
          && matches.test(built)
          && RunFingerprint.ofGeometry(built).equals(geometryDigest)) {
        return true;
      }
    } catch (JacksonException | BadInputException _) {
      // Today's scheme does not take these decisions.
      return false;
    }
    plans.forget(key);
    return false;
  }
}
