package org.stoneley.waves.internal.run;

import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import org.stoneley.earth.internal.GriddedModel;
import org.stoneley.earth.internal.LayeredModel;
import org.stoneley.earth.internal.Samples;
import org.stoneley.earth.internal.Vec3;
import org.stoneley.waves.internal.input.CaseFile;
import org.stoneley.waves.internal.method.Scheme;
import org.stoneley.waves.internal.problem.Problem;
import org.stoneley.waves.internal.problem.SampledWavelet;
import org.stoneley.waves.internal.problem.Source;
import org.stoneley.waves.internal.problem.Wavelet;

/**
 * SHA-256 of the values that decide a run's bits. Comments, paths, threads and formats have no part
 * in it. Checkpoints store it, so what goes in, and in what order, is part of their format.
 */
final class Fingerprint {
  private final MessageDigest digest;
  private final ByteBuffer pending = ByteBuffer.allocate(1 << 13);

  private Fingerprint() {
    try {
      digest = MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("Every Java has SHA-256", e);
    }
  }

  static String ofCase(CaseFile file) {
    Problem problem = file.problem();
    Fingerprint print = new Fingerprint();
    print.add(problem.domain().low()).add(problem.domain().high());
    print.add(problem.domain().freeTop() ? 1 : 0, problem.referenceFrequency());
    print.add(problem.sampling().interval(), problem.sampling().count());
    switch (problem.model()) {
      case LayeredModel model -> {
        print.add("layers");
        model.layers().forEach(m -> print.add(m.vp(), m.vs(), m.density(), m.qp(), m.qs()));
        model.planes().forEach(plane -> print.add(plane.point()).add(plane.normal()));
      }
      case GriddedModel model -> {
        print.add("grid").add(model.origin()).add(model.spacing());
        List.of(model.vp(), model.vs(), model.density(), model.qp(), model.qs())
            .forEach(print::add);
      }
      default -> throw new IllegalArgumentException("A case file has no " + problem.model());
    }
    problem.sources().forEach(print::add);
    problem.receivers().forEach(receiver -> print.add(receiver.position()));
    problem.traceNames().forEach(print::add);
    file.snapshots()
        .ifPresent(request -> {
          print.add("snapshots").add(request.volume() ? request.coarsen() : 0);
          request.times().forEach(time -> print.add(time.doubleValue()));
          request.quantities().forEach(quantity -> print.add(quantity.key()));
          request.slices().forEach(cut -> print.add(cut.axis(), cut.at()));
        });
    return print.hex();
  }

  static String ofPlan(Forecast forecast) {
    Scheme scheme = forecast.scheme();
    return new Fingerprint()
        .add(forecast.method())
        .add(forecast.tolerance(), (double) scheme.points(), scheme.spacing(), scheme.order())
        .add(scheme.startTime(), scheme.timeStep(), scheme.steps(), scheme.channels())
        .hex();
  }

  private void add(Source source) {
    add(source.position());
    switch (source) {
      case Source.Pressure s -> add("pressure").add(s.amplitude());
      case Source.Force s -> add("force").add(s.force());
      case Source.Moment s -> add("moment").add(s.xx(), s.yy(), s.zz(), s.xy(), s.xz(), s.yz());
    }
    switch (source.wavelet()) {
      case Wavelet.Ricker w -> add("ricker").add(w.frequency(), w.delay());
      case Wavelet.Gaussian w -> add("gaussian").add(w.sigma(), w.delay());
      case Wavelet.Step w -> add("step").add(w.sigma(), w.delay());
      case SampledWavelet w -> {
        add("file").add(w.start(), w.interval());
        for (float sample : w.samples()) {
          put(sample);
        }
      }
      default -> throw new IllegalArgumentException("A case file has no " + source.wavelet());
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

  private Fingerprint add(String text) {
    add(text.length());
    flush();
    digest.update(text.getBytes(StandardCharsets.UTF_8));
    return this;
  }

  private Fingerprint add(Vec3 vector) {
    return add(vector.x(), vector.y(), vector.z());
  }

  private Fingerprint add(double... values) {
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
