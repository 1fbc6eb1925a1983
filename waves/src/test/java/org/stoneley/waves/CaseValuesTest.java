package org.stoneley.waves;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.stoneley.earth.Property.ABSORPTION;
import static org.stoneley.earth.Property.DENSITY;
import static org.stoneley.earth.Property.EPSILON;
import static org.stoneley.earth.Property.QS;
import static org.stoneley.earth.Property.VP;
import static org.stoneley.earth.Property.VS;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.base.SplineSurface;
import org.stoneley.base.Vec3;
import org.stoneley.earth.ModelBounds;
import org.stoneley.earth.Property;
import org.stoneley.earth.RegularGrid;
import org.stoneley.earth.VelocityModel;
import org.stoneley.formats.BadInputException;
import org.stoneley.propagation.Acquisition;
import org.stoneley.propagation.Domain;
import org.stoneley.propagation.Receiver;
import org.stoneley.propagation.Receiver.Recording;
import org.stoneley.propagation.Shot;
import org.stoneley.propagation.Source;
import org.stoneley.propagation.TimeAxis;
import org.stoneley.propagation.Wavelet;
import tools.jackson.databind.json.JsonMapper;

/** A case that a program builds is the case that a file would give, and is checked as one. */
class CaseValuesTest {
  private static final RegularGrid GRID =
      new RegularGrid(new Vec3(-40, 0, 0), new Vec3(20, 20, 10), 16, 9, 21);
  private static final Domain DOMAIN = Domain.of(new Vec3(0, 0, 0), new Vec3(200, 160, 180));
  private static final TimeAxis TIME = TimeAxis.of(0.4, 0.005);
  private static final Source GUN = Source.pressure(new Vec3(30, 40, 75), Wavelet.ricker(8));
  private static final List<Receiver> LINE =
      Receiver.line("G", new Vec3(100, 80, 75), new Vec3(190, 80, 75), 10, Recording.VELOCITY);
  private static final Shot SHOT = Shot.of(GUN, LINE);
  private static final String REST =
      """
      [domain]
      x = [0, 200]
      y = [0, 160]
      z = [0, 180]
      [time]
      duration = 0.4
      sample_interval = 0.005
      [[sources]]
      type = "pressure"
      position = [30, 40, 75]
      wavelet = { type = "ricker", frequency = 8 }
      [[receivers]]
      name = "G"
      record = "velocity"
      line = { start = [100, 80, 75], end = [190, 80, 75], count = 10 }
      """;

  @TempDir Path directory;

  private static VelocityModel.Builder marine() {
    return VelocityModel.layered(75)
        .set(VP, 1500, 2600.1)
        .set(VS, 0, 1400)
        .set(DENSITY, 1000, 2000);
  }

  private static Simulation quick(Case subject) {
    return Simulation.of(subject).method(Method.FD).spacing(20).order(4).backend("cpu");
  }

  /** The record holds a digest of every value that decides the traces. */
  private void assertSameRun(Case values, String model) throws IOException {
    Seismograms fromFile =
        quick(Case.parse(model + REST, directory)).output(directory.resolve("file")).run();
    Seismograms fromValues =
        quick(values).formats(List.of("segy")).output(directory.resolve("values")).run();
    assertThat(fromValues.names()).isEqualTo(fromFile.names());
    assertThat(fromValues.toArray()).isDeepEqualTo(fromFile.toArray());
    assertThat(digest("values")).hasSize(64).isEqualTo(digest("file"));
  }

  private String digest(String run) throws IOException {
    return JsonMapper.shared()
        .readTree(Files.readString(directory.resolve(run).resolve("run.json")))
        .path("case_sha256")
        .asString();
  }

  @Test
  void layersWithPointsOnTheSeabedGiveTheFilesRun() throws IOException {
    assertSameRun(
        Case.of(marine().build(), DOMAIN, TIME, SHOT),
        """
        [[model.layers]]
        vp = 1500
        density = 1000
        [[model.layers]]
        top = 75
        vp = 2600.1
        vs = 1400
        density = 2000
        """);
  }

  @Test
  void aGridThatIsLargerThanTheDomainGivesTheFilesRun() throws IOException {
    float[] vp = GRID.sample(at -> 1600 + at.x() + 0.5 * at.y() + 2 * at.z());
    ByteBuffer bytes = ByteBuffer.allocate(4 * vp.length).order(ByteOrder.LITTLE_ENDIAN);
    bytes.asFloatBuffer().put(vp);
    Files.write(directory.resolve("vp.f32"), bytes.array());
    VelocityModel model = VelocityModel.gridded(GRID).set(VP, vp).set(DENSITY, 1000).build();
    Arrays.fill(vp, 0);
    assertSameRun(
        Case.of(model, DOMAIN, TIME, SHOT),
        """
        [model.grid]
        origin = [-40, 0, 0]
        spacing = [20, 20, 10]
        shape = [16, 9, 21]
        vp = "vp.f32"
        density = 1000
        """);
  }

  @Test
  void eachShotOfAnAcquisitionKeepsItsOwnReceivers() {
    Shot other = Shot.of(GUN.at(new Vec3(50, 50, 20)), LINE.subList(0, 2));
    List<Case> shots =
        Case.of(marine().build(), new Acquisition(DOMAIN, TIME, List.of(SHOT, other))).eachSource();
    assertThat(shots.stream().map(shot -> shot.describe().get("receivers")))
        .containsExactly("10", "2");
    Case both = Case.of(marine().build(), new Acquisition(DOMAIN, TIME, List.of(SHOT, other)));
    Survey.Result survey =
        Survey.of(quick(both).threads(1)).output(directory.resolve("shots")).run();
    assertThat(survey.traces(1).receivers()).containsExactly("G01", "G02");
  }

  @Test
  void aPropagatorTakesEachTableOfACaseFileAsAShot() {
    String second =
        "[[sources]]\ntype = 'pressure'\nposition = [30, 40, 75]\namplitude = 4\nwavelet = { type = 'ricker', frequency = 8 }\n";
    Case file =
        Case.parse("[[model.layers]]\nvp = 1500\ndensity = 1000\n" + second + REST, directory);
    try (Propagator waves = Propagator.open(quick(file))) {
      assertThat(waves.shots()).hasSize(2).last().isEqualTo(SHOT);
      float[] loud = waves.forward(waves.shots().getFirst()).trace("G05.vx");
      float[] soft = waves.forward(SHOT).trace("G05.vx");
      assertThat(soft[50]).isNotZero().isEqualTo(loud[50] / 4);
    }
  }

  @Test
  void doubtsBecomeWarnings() {
    Shot shot = Shot.of(Source.pressure(new Vec3(30, 40, 0), Wavelet.ricker(80)), LINE);
    VelocityModel model = VelocityModel.layered(500).set(VP, 1500, 2000).set(DENSITY, 1000).build();
    assertThat(String.join(" ", Case.of(model, DOMAIN, TIME, shot).warnings()))
        .contains("layer 2, top: this interface lies outside", "radiates nothing", "cannot show");
  }

  private static void refused(String message, ThrowingCallable make) {
    assertThatThrownBy(make).isInstanceOf(BadInputException.class).hasMessageContaining(message);
  }

  @Test
  void aBadModelIsRefusedByItsPropertyAndPlace() {
    float[] vp = GRID.sample(_ -> 1500);
    vp[GRID.index(3, 2, 1)] = Float.NaN;
    refused(
        "vp: at sample [3, 2, 1], which lies at [20, 40, 10] m",
        () -> VelocityModel.gridded(GRID).set(VP, vp).set(DENSITY, 1000).build());
    refused("vp: there are 2 values", () -> VelocityModel.gridded(GRID).set(VP, 1500, 1600));
    refused("density: missing", () -> VelocityModel.layered().set(VP, 1500).build());
    refused("looks like km/s. Give it in m/s", () -> VelocityModel.uniform(1.5, 0, 1000));
    assertThat(
            VelocityModel.layered()
                .set(VP, 1500)
                .set(VS, 2)
                .set(DENSITY, 1000)
                .surelySi()
                .build()
                .layers(VS))
        .containsExactly(2);
    refused("vs: in layer 2, vs is 2500", () -> marine().set(VS, 0, 2500).build());
    refused("reference_frequency: missing", () -> marine().set(QS, 40).build());
    refused("absorption_power: missing", () -> marine().set(ABSORPTION, 0.5, 0).build());
    refused("only a solid can be anisotropic", () -> marine().set(EPSILON, 0.1).build());
    refused(
        "layer 3, top: this is nowhere below",
        () ->
            Case.of(
                VelocityModel.layered(90, 80).set(VP, 1500).set(DENSITY, 1000).build(),
                DOMAIN,
                TIME,
                SHOT));
    refused("spacing: found", () -> RegularGrid.of(0, 2, 2, 2));
    refused("vp: found bounds of 3000 to 2000", () -> ModelBounds.of(VP, 3000, 2000));
  }

  @Test
  void aBadAcquisitionIsRefusedByItsArgumentOrShot() {
    refused("frequency: found -8", () -> Wavelet.ricker(-8));
    refused("samples: a wavelet needs", () -> Wavelet.sampled(new float[] {0, Float.NaN, 0}, 0.01));
    refused("position: found", () -> GUN.at(new Vec3(0, Double.NaN, 0)));
    refused(
        "its size is 0",
        () -> Shot.of(new Source.Force(GUN.position(), GUN.wavelet(), new Vec3(0, 0, 0)), LINE));
    refused(
        "two receivers are named", () -> Shot.of(GUN, List.of(LINE.getFirst(), LINE.getFirst())));
    refused("z: found [0, -10]", () -> Domain.of(new Vec3(0, 0, 0), new Vec3(10, 10, -10)));
    refused("sample_interval: 4 s over", () -> TimeAxis.of(1, 4));
    refused(
        "shot 2, source 1: [300, 0, 0] is outside the domain",
        () ->
            Acquisition.fixedSpread(DOMAIN, TIME, List.of(GUN, GUN.at(new Vec3(300, 0, 0))), LINE));
    refused(
        "no source starts before",
        () ->
            Acquisition.fixedSpread(
                DOMAIN,
                TIME,
                List.of(Source.pressure(GUN.position(), new Wavelet.Ricker(8, 5))),
                LINE));
    refused(
        "shot 2, source 1: a pressure source needs a fluid",
        () ->
            Case.of(
                marine().build(),
                Acquisition.fixedSpread(
                    DOMAIN, TIME, List.of(GUN, GUN.at(new Vec3(30, 40, 120))), LINE)));
  }

  @Test
  void aDomainsConstructorTreatsTheGroundAsWithTopographyDoes() {
    SplineSurface hill = SplineSurface.of(0, 0, 50, 40, 5, 5, (x, _) -> -0.4 * x);
    Domain domain = new Domain(DOMAIN.low(), DOMAIN.high(), true, hill);
    assertThat(domain).isEqualTo(DOMAIN.withTopography(hill));
    assertThat(domain.low().z()).isBetween(-80.001, -79.999);
    SplineSurface pit = SplineSurface.of(0, 0, 50, 40, 5, 5, (x, _) -> x);
    refused("the ground sinks to", () -> new Domain(DOMAIN.low(), DOMAIN.high(), true, pit));
  }

  @Test
  void aMissingValueOrASampleOffTheGridIsRefusedAtOnce() {
    Vec3 at = GUN.position();
    assertThatThrownBy(() -> Source.pressure(at, null)).hasMessage("wavelet");
    assertThatThrownBy(() -> new Source.Force(at, null, at)).hasMessage("wavelet");
    assertThatThrownBy(() -> new Source.Moment(at, null, 1, 1, 1, 0, 0, 0)).hasMessage("wavelet");
    assertThatThrownBy(() -> new Wavelet.Delayed(null, 0)).hasMessage("base");
    assertThatThrownBy(() -> new Receiver("A", at, null)).hasMessage("recording");
    assertThatThrownBy(() -> GRID.index(0, 0, 21)).isInstanceOf(IndexOutOfBoundsException.class);
    assertThatThrownBy(() -> GRID.index(1, -1, 0)).isInstanceOf(IndexOutOfBoundsException.class);
  }

  @Test
  void anAnisotropyThatIsNotFiniteIsRefusedByName() {
    for (Property property :
        List.of(EPSILON, Property.DELTA, Property.GAMMA, Property.TILT, Property.AZIMUTH)) {
      for (VelocityModel.Builder model :
          List.of(VelocityModel.layered(), VelocityModel.gridded(GRID))) {
        refused(
            property.name().toLowerCase(Locale.ROOT) + " is NaN",
            () ->
                model
                    .set(VP, 3000)
                    .set(VS, 1500)
                    .set(DENSITY, 2000)
                    .set(EPSILON, 0.1)
                    .set(property, Double.NaN)
                    .build());
      }
    }
  }

  @Test
  void sampledWaveletsAreEqualByValueButEachTableOfAFileKeepsItsOwn() throws IOException {
    float[] spike = {0, 1, 0};
    assertThat(Wavelet.sampled(spike, 0.01))
        .isEqualTo(Wavelet.sampled(spike, 0.01))
        .hasSameHashCodeAs(Wavelet.sampled(spike, 0.01))
        .isNotEqualTo(Wavelet.sampled(spike, 0.02))
        .isNotEqualTo(Wavelet.sampled(new float[] {0, 2, 0}, 0.01));
    Files.writeString(directory.resolve("w.txt"), "0 0\n0.05 1\n0.1 0\n");
    String source =
        "[[sources]]\ntype = 'pressure'\nposition = [30, 40, 75]\nwavelet = { type = 'file', file = 'w.txt' }\n";
    Case file =
        Case.parse(
            "[[model.layers]]\nvp = 1500\ndensity = 1000\n" + source + source + REST, directory);
    assertThat(file.file().problem().sources()).extracting(Source::wavelet).doesNotHaveDuplicates();
  }

  @Test
  void seismogramsAreMadeFromArraysAndCopyThem() {
    float[][] rows = {{0, 1, 2}, {3, 4, 5}};
    Seismograms traces = Seismograms.of(List.of("A.vx", "A.vz"), rows, -0.5, 0.25);
    rows[0][1] = Float.NaN;
    assertThat(traces.toArray()).isDeepEqualTo(new float[][] {{0, 1, 2}, {3, 4, 5}});
    assertThat(traces.times()).containsExactly(-0.5, -0.25, 0);
    assertThat(traces.receivers()).containsExactly("A");
    refused("A.p: sample 1 is NaN", () -> Seismograms.of(List.of("A.p", "B.p"), rows, 0, 1));
    refused("comes twice", () -> Seismograms.of(List.of("A.p", "A.p"), new float[2][3], 0, 1));
    refused(
        "B.p: it has 1 samples",
        () -> Seismograms.of(List.of("A.p", "B.p"), new float[][] {{1, 2}, {1}}, 0, 1));
  }
}
