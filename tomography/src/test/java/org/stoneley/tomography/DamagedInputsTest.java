package org.stoneley.tomography;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.stoneley.base.Listener;
import org.stoneley.earth.internal.globe.ReferenceEllipsoid;
import org.stoneley.formats.Damage;
import org.stoneley.formats.Sample;
import org.stoneley.parallel.task.Tasks;
import org.stoneley.tomography.internal.grid.GridRequest;
import org.stoneley.tomography.internal.invert.Folder;
import org.stoneley.tomography.internal.invert.InversionSettings;
import org.stoneley.tomography.internal.invert.Inverter;
import org.stoneley.tomography.internal.invert.Result;
import org.stoneley.tomography.internal.invert.StoredModel;
import org.stoneley.tomography.internal.picks.PickFiles;
import org.stoneley.tomography.internal.picks.PickTable;
import org.stoneley.tomography.internal.picks.RequiredColumns;
import org.stoneley.tomography.internal.predict.StationTerms;
import org.stoneley.tomography.internal.predict.Tracing;

class DamagedInputsTest {
  @TempDir Path dir;

  private Path picks(int rows) throws IOException {
    return Files.write(
        dir.resolve("picks.csv"),
        Files.readAllLines(
                Path.of(System.getProperty("stoneley.root"), "examples/volcano-picks.csv"))
            .subList(0, rows + 1));
  }

  @ParameterizedTest
  @EnumSource
  void picksAreReadOrRefused(RequiredColumns required) throws Exception {
    Damage.to(
            picks(3),
            file -> {
              PickFiles.holdsPicks(file);
              PickFiles.read(file, null, required, _ -> {});
            })
        .isReadOrRefused();
  }

  @Test
  void aBulletinIsReadOrRefused() throws Exception {
    Path stations = Sample.STATION_TABLE.writeIn(dir);
    Damage.to(
            Sample.ISF.writeIn(dir),
            file -> PickFiles.read(file, stations, RequiredColumns.TRAVEL_TIMES, _ -> {}))
        .isReadOrRefused();
  }

  @Test
  void anInversionsFilesAreReadOrRefused() throws Exception {
    PickTable table = PickFiles.read(picks(40), null, RequiredColumns.TRAVEL_TIMES, _ -> {});
    Folder folder = new Folder(dir.resolve("model"));
    Inverter inverter =
        new Inverter(
            table,
            Model.read("ak135").predictor,
            new InversionSettings(
                1, 1, 0.3, 2, 5, true, true, false, false, true, 0, null, GridRequest.NONE, ""),
            null,
            folder,
            new Tracing(Tasks.sequential(), Listener.SILENT));
    Result result = inverter.run(false);
    for (String name : List.of("checkpoint.json", "grid.json")) {
      Damage.to(folder.file(name), _ -> inverter.resumed()).isReadOrRefused();
    }
    result.write(folder);
    StoredModel model =
        StoredModel.read(folder.path().toString(), ReferenceEllipsoid.WGS84, _ -> {});
    Damage.to(folder.file("covariance.bin"), _ -> model.covariance()).fewer(4).isReadOrRefused();
    Damage.to(folder.file("stations.csv"), StationTerms::read).isReadOrRefused();
    Damage.to(folder.file("report.json"), _ -> folder.report()).isReadOrRefused();
  }
}
