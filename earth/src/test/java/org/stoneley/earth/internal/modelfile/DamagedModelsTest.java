package org.stoneley.earth.internal.modelfile;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.stoneley.earth.internal.globe.CellRefinement;
import org.stoneley.earth.internal.globe.ReferenceEllipsoid;
import org.stoneley.earth.internal.globe.Tessellation;
import org.stoneley.earth.internal.model.TessellatedModel;
import org.stoneley.earth.internal.radial.RadialFiles;
import org.stoneley.formats.Damage;
import org.stoneley.formats.Outside;
import org.stoneley.formats.internal.geotess.GeoTessGrid;
import org.stoneley.formats.internal.geotess.GeoTessModel;
import org.stoneley.formats.internal.geotess.GeoTessWriter;
import org.stoneley.formats.internal.netcdf.NetCdf;

class DamagedModelsTest {
  @TempDir Path dir;

  private static TessellatedModel read(Path file) {
    return ModelFiles.read(file.toString(), ReferenceEllipsoid.WGS84, _ -> {});
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "a basin\nP and S\n0 4 2 2.4\n10 6 3.5 2.7\n10 8 4.5 3.3\n100 8.1 4.6 3.4\n",
        "0 5.8 3.2 2.6 1456 600\n24 6.8 3.9 2.9 1350 600\nmantle\n24 8 4.5 3.3 1446 600\n6371 11 3.6 13 431 85\n",
        """
        a card
         1 1.0 1
         3 1 1
         0. 13088.5 11262.2 3667.8 1327.7 84.6 11262.2 3667.8 1.0
         3480000. 5566.4 13716.6 7264.6 57823. 312. 13716.6 7264.6 1.0
         6371000. 2600. 5800. 3200. 57823. 600. 5900. 3300. 0.9
        """
      })
  void tablesAndCardsAreReadOrRefused(String text) throws Exception {
    Damage.to(
            Files.writeString(dir.resolve("model"), text),
            file -> {
              ModelFiles.isModel(file);
              read(file);
              RadialFiles.frequency(file);
            })
        .isReadOrRefused();
  }

  @Test
  void geoTessIsReadOrRefused() throws Exception {
    Path file = dir.resolve("a.geotess");
    Tessellation coarse = Tessellation.of(CellRefinement.uniform(40));
    int[] corners =
        IntStream.range(0, 3 * coarse.triangleCount())
            .map(i -> coarse.corner(i / 3, i % 3))
            .toArray();
    GeoTessModel.Profile[][] profiles = new GeoTessModel.Profile[coarse.vertexCount()][];
    Arrays.fill(
        profiles,
        new GeoTessModel.Profile[] {
          new GeoTessModel.Profile(new float[] {0, 6300}, new float[] {11, 8}),
          new GeoTessModel.Profile(new float[] {6300, 6371}, new float[] {7, 6})
        });
    GeoTessWriter.write(
        file,
        new GeoTessModel(
            "a ball",
            "SPHERE",
            List.of("Vp"),
            List.of("km/s"),
            List.of(new GeoTessModel.Layer("MANTLE", 0), new GeoTessModel.Layer("CRUST", 0)),
            new GeoTessGrid(
                Tessellation.pack(
                    IntStream.range(0, profiles.length).mapToObj(coarse::vertex).toList()),
                List.of(corners)),
            profiles));
    Damage.to(file, DamagedModelsTest::read).isReadOrRefused();
  }

  @Test
  void geoTessInAsciiIsReadOrRefused() throws Exception {
    Files.copy(
        Outside.data("geotess/small_model_grid.ascii"), dir.resolve("small_model_grid.ascii"));
    Path file =
        Files.write(
            dir.resolve("a.ascii"), Files.readAllBytes(Outside.data("geotess/small_model.ascii")));
    Damage.to(file, DamagedModelsTest::read).fewer(5).isReadOrRefused();
  }

  @Test
  void netCdfIsReadOrRefused() throws Exception {
    Path file = dir.resolve("a.nc");
    List<NetCdf.Variable> variables = new ArrayList<>();
    for (String axis : List.of("depth", "latitude", "longitude")) {
      variables.add(new NetCdf.Variable(axis, List.of(axis), Map.of(), new float[] {40, 80}));
    }
    variables.add(
        new NetCdf.Variable(
            "dvp",
            List.of("depth", "latitude", "longitude"),
            Map.of("units", "%"),
            new float[] {1, 2, 3, 4, -1, -2, -3, -4}));
    new NetCdf(Map.of(), variables).write(file);
    Damage.to(file, DamagedModelsTest::read).isReadOrRefused();
  }

  /** Its 64,800 rows make each try slow, and what follows the tables far slower. */
  @Test
  void crust1IsReadOrRefused() throws Exception {
    Path file = Files.writeString(dir.resolve("crust1.vp"), "1 3 2 4 5 6 6 7 8\n".repeat(64_800));
    Damage.to(file, Crust1::table).fewer(20).isReadOrRefused();
  }
}
