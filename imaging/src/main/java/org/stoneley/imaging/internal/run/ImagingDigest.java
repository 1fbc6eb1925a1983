package org.stoneley.imaging.internal.run;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.TreeSet;
import org.stoneley.earth.Property;
import org.stoneley.earth.VelocityModel;
import org.stoneley.imaging.internal.data.DataBand;
import org.stoneley.imaging.internal.data.RecordedData;
import org.stoneley.imaging.internal.data.ShotRecord;
import org.stoneley.imaging.internal.model.GridArrays;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.Wavelet;

/** The fingerprint of a job: a digest of all that its result depends on, and of nothing else. */
public final class ImagingDigest {
  /** A wavelet is told by its values at so many times. */
  private static final int WAVELET_TIMES = 256;

  private final MessageDigest digest;

  private ImagingDigest() {
    try {
      digest = MessageDigest.getInstance("SHA-256");
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException(e);
    }
  }

  /** The choices are the command and its settings, as text that is the same in every run. */
  public static String of(ImagingProblem problem, String choices) {
    var all = new ImagingDigest();
    RecordedData data = problem.data();
    VelocityModel model = problem.model();
    all.add(choices, problem.domain(), problem.grid(), model.referenceFrequency());
    all.add(data.interval(), data.from(), data.to(), data.estimatesWavelet());
    for (Property property : new TreeSet<>(model.properties())) {
      all.add(property);
      all.addValues(GridArrays.of(model, property));
    }
    data.shots().forEach(all::addShot);
    return HexFormat.of().formatHex(all.digest.digest());
  }

  private void addShot(ShotRecord record) {
    for (Source source : record.shot().sources()) {
      Wavelet wavelet = source.wavelet();
      double step = (wavelet.end() - wavelet.onset()) / WAVELET_TIMES;
      add(DataBand.withWavelet(source, Wavelet.ricker(1)), wavelet.onset(), wavelet.end());
      addValues(GridArrays.of(WAVELET_TIMES, n -> wavelet.at(wavelet.onset() + n * step)));
    }
    record.shot().receivers().forEach(receiver -> add(receiver.position(), receiver.recording()));
    for (ShotRecord.Channel channel : record.channels()) {
      add(channel.row(), channel.start());
      addValues(channel.samples());
    }
  }

  private void add(Object... values) {
    digest.update(Arrays.toString(values).getBytes(UTF_8));
  }

  private void addValues(float[] values) {
    digest.update(MemorySegment.ofArray(values).toArray(ValueLayout.JAVA_BYTE));
  }
}
