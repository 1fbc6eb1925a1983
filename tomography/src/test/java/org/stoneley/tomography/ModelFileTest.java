package org.stoneley.tomography;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.stoneley.earth.internal.model.Layer;
import org.stoneley.earth.internal.modelfile.NetCdfExport;
import org.stoneley.formats.BadInputException;
import org.stoneley.formats.Outside;

class ModelFileTest {
  @TempDir Path folder;

  @Test
  void geoTessFilesHoldAk135InBinaryAndAscii() {
    Model ak135 = Model.read("ak135");
    for (String name : List.of("ak135_slowness.geotess", "small_model.ascii")) {
      Model read = Model.read(Outside.data("geotess/" + name).toString());
      for (double depth : new double[] {150, 500, 1500, 4000}) {
        assertThat(read.vp(new Place(31, 47, depth)))
            .as(name)
            .isCloseTo(ak135.vp(new Place(31, 47, depth)), withinPercentage(0.5));
      }
    }
  }

  @Test
  void aNetCdfModelSurvivesGeoTessAndNetCdf() throws IOException, InterruptedException {
    Path percent = Outside.data("emc-netcdf/HMSL-P06_dvp.nc");
    Model model = Model.read(percent.toString());
    Path geotess = folder.resolve("model.geotess");
    model.writeGeoTess(geotess);
    Model again = Model.read(geotess.toString());
    Path exported = folder.resolve("model.nc");
    NetCdfExport.write(
        again.predictor.medium().model(),
        new NetCdfExport.Region(-20, 20, 150, 190, 4),
        new double[] {250, 1410},
        exported);
    String script =
        "import sys\nfrom scipy.io import netcdf_file as f\nfor name, v, at in zip(sys.argv[1:], ('v', 'vp'), ((10, 23, 87), (1, 6, 5))): print(f(name, mmap=False).variables[v][at])";
    double[] seen =
        Outside.python(script, percent, exported).stream()
            .mapToDouble(Double::parseDouble)
            .toArray();
    Place place = new Place(4, 170, 1410);
    double expected = Model.read("ak135").vp(place) * (1 + seen[0] / 100);
    assertThat(model.vp(place)).isCloseTo(expected, withinPercentage(0.1));
    assertThat(again.vp(place)).isCloseTo(model.vp(place), within(1e-4));
    assertThat(seen[1]).isCloseTo(model.vp(place), within(0.005));
    Model regional = Model.read(exported.toString());
    assertThat(regional.vp(place)).isCloseTo(expected, withinPercentage(0.1));
    assertThat(regional.vp(new Place(4, 100, 1410)))
        .isCloseTo(Model.read("ak135").vp(new Place(4, 100, 1410)), within(1e-5));
  }

  /** The file was written by libnetcdf, in packed and deflated shorts. */
  @Test
  void aNetCdf4ModelGivesItsSpeeds() {
    Model ramp =
        Model.read(
            Path.of(System.getProperty("stoneley.root"), "tomography/src/test/resources/ramp.nc")
                .toString());
    assertThat(ramp.vp(new Place(5, 29, 160)))
        .isCloseTo(7 + 160 / 500.0 + 5 / 100.0 + 29 / 200.0, within(0.005));
  }

  @Test
  void layersHaveTheNamesThatSandiasBenderTakes() {
    for (String name : List.of("ak135", "prem")) {
      assertThat(Model.read(name).predictor.medium().model().layers())
          .extracting(Layer::name)
          .containsExactly(
              "ICB", "CMB", "M660", "M410", "M210", "MOHO", "LOWER_CRUST", "UPPER_CRUST");
    }
  }

  @Test
  void crust1PutsThickCrustUnderTibetAndThinUnderThePacific() {
    Model model = Model.read("ak135").underCrust1(Outside.data("crust1"));
    assertThat(model.vp(new Place(32, 88, 55))).isLessThan(7.5);
    assertThat(model.vp(new Place(0, -140, 15))).isCloseTo(8.04, within(0.01));
    Place ocean = new Place(0, -140, 5);
    Place tibet = new Place(32, 88, -5);
    double there = model.trace("P", new Place(28, 80, 10), tibet).orElseThrow().seconds();
    assertThat(
            there
                - Model.read("ak135")
                    .trace("P", new Place(28, 80, 10), tibet)
                    .orElseThrow()
                    .seconds())
        .isBetween(1.0, 8.0);
    assertThat(model.trace("P", new Place(40, -110, 10), ocean)).isPresent();
    // An island that CRUST1.0 lacks is of rock: sediment would take over 6 s more.
    assertThat(
            model.trace("S", new Place(0, -140, 20), new Place(0, -140, 0)).orElseThrow().seconds())
        .isBetween(4.5, 6.0);
  }

  @Test
  void tablesAndCardsGiveTheirSpeeds() throws IOException {
    Place deep = new Place(0, 0, 1000);
    assertThat(Model.readSpherical(Outside.data("prem-modes/prem_noocean.txt").toString()).vs(deep))
        .isCloseTo(Model.readSpherical("prem").vs(deep), withinPercentage(0.05));
    Path local =
        Files.writeString(
            folder.resolve("local.tvel"), "\ufeffa basin\r\nP and S\r\n0 4 2\r\n10 6 3.5\r\n");
    assertThat(Model.readSpherical(local.toString()).vp(new Place(0, 0, 5)))
        .isCloseTo(5, within(1e-4));
    assertThat(Model.readSpherical(local.toString()).vp(deep))
        .isCloseTo(Model.readSpherical("ak135").vp(deep), within(1e-5));
    Files.writeString(local, "0 4000 2000\n10 6000 3500\n");
    assertThatThrownBy(() -> Model.read(local.toString()))
        .isInstanceOf(BadInputException.class)
        .hasMessageContainingAll("line 1", "km/s");
  }
}
