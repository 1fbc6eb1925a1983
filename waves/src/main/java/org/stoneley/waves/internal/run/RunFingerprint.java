package org.stoneley.waves.internal.run;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.Optional;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;
import org.stoneley.base.Plane;
import org.stoneley.base.Polyline;
import org.stoneley.base.SplineSurface;
import org.stoneley.base.Surface;
import org.stoneley.base.Vec3;
import org.stoneley.earth.internal.Anisotropy;
import org.stoneley.earth.internal.EarthModel;
import org.stoneley.earth.internal.GlobeModel;
import org.stoneley.earth.internal.GriddedModel;
import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.earth.internal.Material;
import org.stoneley.earth.internal.MeshModel;
import org.stoneley.earth.internal.Samples;
import org.stoneley.earth.internal.planet.Planet;
import org.stoneley.propagation.SampledWavelet;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.Wavelet;
import org.stoneley.propagation.internal.method.Restorable;
import org.stoneley.propagation.internal.method.Scheme;
import org.stoneley.propagation.internal.problem.Feature;
import org.stoneley.propagation.internal.problem.InitialPressure;
import org.stoneley.propagation.internal.problem.Problem;
import org.stoneley.propagation.internal.run.Forecast;
import org.stoneley.waves.internal.input.CaseFile;
import org.stoneley.waves.internal.survey.SurveyShot;
import org.stoneley.waves.internal.survey.SurveyTraces;

/**
 * SHA-256 of the values that decide a run's bits. Comments, paths, threads and formats have no part
 * in it. Checkpoints store it, so what goes in, and in what order, is part of their format.
 */
final class RunFingerprint {
  private final MessageDigest digest;
  private final ByteBuffer pending = ByteBuffer.allocate(1 << 13);

  private @Nullable Wavelet base;

  /** Whether to leave out the defaults that version 1 of the checkpoint had no value for. */
  private final boolean firstVersion;

  private RunFingerprint(boolean firstVersion) {
    this.firstVersion = firstVersion;
    try {
      digest = MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every Java has SHA-256", e);
    }
  }

  static String ofCase(CaseFile file) {
    return ofCase(file, false);
  }

  /** Also of every shot, and of all else that the headers of the survey's file hold. */
  static String ofSurvey(CaseFile file, SurveyTraces traces) {
    RunFingerprint print =
        new RunFingerprint(false).add(ofCase(file)).add(file.origin().toString());
    traces.binning().size().forEach(size -> print.add(size.doubleValue()));
    for (int index = 0; index < traces.shots().count(); index++) {
      SurveyShot shot = traces.shots().get(index);
      print.add(shot.record()).addShot(file.problem().only(shot.shot()));
      shot.channels().forEach(channel -> print.add(channel.doubleValue()));
    }
    return print.hex();
  }

  private void addShot(Problem problem) {
    problem.sources().forEach(this::add);
    problem.receivers().forEach(receiver -> add(receiver.position()));
    problem.receivers().forEach(receiver -> receiver.gauge().forEach(this::add));
    problem.traceNames().forEach(this::add);
  }

  /** Whether a stored digest is of this case, whichever release stored it. */
  static boolean isOf(CaseFile file, String digest) {
    return digest.equals(ofCase(file)) || digest.equals(ofCase(file, true));
  }

  private static String ofCase(CaseFile file, boolean firstVersion) {
    Problem problem = file.problem();
    RunFingerprint print = new RunFingerprint(firstVersion);
    boolean unused = firstVersion && Feature.of(problem).containsKey(Feature.POWER_LAW);
    print.add(problem.domain().low()).add(problem.domain().high());
    print.add(problem.domain().freeTop() ? 1 : 0, unused ? 0 : problem.referenceFrequency());
    print.add(problem.sampling().interval(), problem.sampling().count());
    print.add(problem.model());
    print.addShot(problem);
    file.snapshots()
        .ifPresent(request -> {
          print.add("snapshots").add(request.volume() ? request.coarsen() : 0);
          request.times().forEach(time -> print.add(time.doubleValue()));
          request.quantities().forEach(quantity -> print.add(quantity.key()));
          request.slices().forEach(cut -> print.add(cut.axis(), cut.at()));
        });
    // What a case lacks adds nothing, so that the digests of cases without it keep their values.
    Optional.ofNullable(problem.domain().topography()).ifPresent(print::add);
    Optional.ofNullable(problem.initialPressure()).ifPresent(print::add);
    if (problem.absorptionPower() != 0) {
      print.add("power").add(problem.absorptionPower());
    }
    problem.maps().quantities().forEach(kind -> print.add(kind.key()).add(problem.maps().start()));
    if (problem.maps().mesh()) {
      print.add("mesh.vtu");
    }
    return print.hex();
  }

  static String ofPlan(Forecast forecast) {
    return ofPlan(forecast.method(), forecast.tolerance(), forecast.scheme());
  }

  static String ofPlan(String method, double tolerance, Scheme scheme) {
    return new RunFingerprint(false)
        .add(method)
        .add(tolerance, (double) scheme.points(), scheme.spacing(), scheme.order())
        .add(scheme.startTime(), scheme.timeStep(), scheme.steps(), scheme.channels())
        .hex();
  }

  /** In single precision, since another machine may round a mesh's last digits otherwise. */
  static String ofGeometry(Restorable scheme) {
    return new RunFingerprint(false).add(scheme.geometry().map(x -> (float) x).toArray()).hex();
  }

  private void add(EarthModel model) {
    switch (model) {
      case LayeredModel layered -> {
        add("layers");
        layered.layers().forEach(this::add);
        layered.interfaces().forEach(this::add);
      }
      case GriddedModel grid -> {
        add("grid").add(grid.origin()).add(grid.spacing());
        boolean plain =
            grid.anisotropy() == null
                && grid.nonlinearity().max() == 0
                && grid.absorption().max() == 0;
        grid.properties().stream().limit(plain ? 5 : Long.MAX_VALUE).forEach(this::add);
      }
      case MeshModel mesh -> add(mesh);
      case GlobeModel globe -> {
        add("globe");
        ((Planet) globe).forEachValue(this::put);
      }
    }
  }

  private void add(Material m) {
    double absent =
        new Material(m.vp(), m.vs(), m.density(), Double.POSITIVE_INFINITY, m.qs()).qp();
    double qp = firstVersion && m.qp() == absent ? Double.POSITIVE_INFINITY : m.qp();
    add(m.vp(), m.vs(), m.density(), qp, m.qs());
    if (m.nonlinearity() != 0 || m.absorption() != 0) {
      add("ultrasound").add(m.nonlinearity(), m.absorption());
    }
    Anisotropy stiffness = m.anisotropy();
    for (int n = 0; stiffness != null && n < 36; n++) {
      put(stiffness.c(n / 6, n % 6));
    }
  }

  private void add(Surface surface) {
    switch (surface) {
      case Plane plane -> add(plane.point()).add(plane.normal());
      case Polyline line -> add("polyline").add(line.values().toArray());
      case SplineSurface relief -> add("relief").add(relief.values().toArray());
    }
  }

  private void add(MeshModel mesh) {
    add(mesh.shape().name()).add(String.valueOf(mesh.otherwise()));
    mesh.materials().forEach(this::add);
    IntStream.range(0, mesh.nodeCount()).forEach(node -> add(mesh.node(node)));
    for (int cell = 0; cell < mesh.cellCount(); cell++) {
      put(mesh.materialIndex(cell));
      for (int k = 0; k < mesh.shape().nodes(); k++) {
        put(mesh.cellNode(cell, k));
      }
    }
    for (int face = 0; face < mesh.faceCount(); face++) {
      put(mesh.boundary(face) == MeshModel.Boundary.FREE ? 0 : 1);
      for (int k = 0; k < mesh.shape().faceCorners(); k++) {
        put(mesh.faceNode(face, k));
      }
    }
  }

  private void add(InitialPressure pressure) {
    switch (pressure) {
      case InitialPressure.Ball b ->
          add("ball").add(b.centre()).add(b.radius(), b.width(), b.amplitude());
      case InitialPressure.Grid g ->
          add("initial").add(g.origin()).add(g.spacing()).add(g.samples());
      case InitialPressure.Sum sum -> sum.parts().forEach(this::add);
    }
  }

  private void add(Source source) {
    add(source.position());
    switch (source) {
      case Source.Pressure s -> add("pressure").add(s.amplitude());
      case Source.Force s -> add("force").add(s.force());
      case Source.Moment s -> add("moment").add(s.xx(), s.yy(), s.zz(), s.xy(), s.xz(), s.yz());
    }
    add(source.wavelet());
  }

  private void add(Wavelet wavelet) {
    switch (wavelet) {
      case Wavelet.Shifted w -> {
        add("delayed").add(w.delay());
        // The many points of one source share a base, which may be long.
        if (!w.base().equals(base)) {
          base = w.base();
          add(base);
        }
      }
      case Wavelet.Rate w -> add("rate").add(w.base());
      case Wavelet.Burst w -> add("burst").add(w.frequency(), w.cycles(), w.sigma(), w.delay());
      case Wavelet.Ricker w -> add("ricker").add(w.frequency(), w.delay());
      case Wavelet.Gaussian w -> add("gaussian").add(w.sigma(), w.delay());
      case Wavelet.Step w -> add("step").add(w.sigma(), w.delay());
      case SampledWavelet w -> {
        add("file").add(w.start(), w.interval());
        for (float sample : w.samples()) {
          put(sample);
        }
      }
    }
  }

  private void add(Samples samples) {
    add(samples.count(0), samples.count(1), samples.count(2));
    for (int i = 0; i < samples.count(0); i++) {
      for (int j = 0; j < samples.count(1); j++) {
        for (int k = 0; k < samples.count(2); k++) {
          put(samples.get(i, j, k));
        }
      }
    }
  }

  private RunFingerprint add(String text) {
    add(text.length());
    flush();
    digest.update(text.getBytes(StandardCharsets.UTF_8));
    return this;
  }

  private RunFingerprint add(Vec3 vector) {
    return add(vector.x(), vector.y(), vector.z());
  }

  private RunFingerprint add(double... values) {
    for (double value : values) {
      put(value);
    }
    return this;
  }

  private void put(double value) {
    if (!pending.hasRemaining()) {
      flush();
    }
    pending.putDouble(value);
  }

  private void flush() {
    digest.update(pending.flip());
    pending.clear();
  }

  private String hex() {
    flush();
    return HexFormat.of().formatHex(digest.digest());
  }
}
