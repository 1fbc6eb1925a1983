package org.stoneley.formats;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.stoneley.formats.internal.bulletin.Centroid;
import org.stoneley.formats.internal.bulletin.Isf;
import org.stoneley.formats.internal.bulletin.StationFiles;
import org.stoneley.formats.internal.elevation.Heights;
import org.stoneley.formats.internal.geotess.GeoTessReader;
import org.stoneley.formats.internal.io.RawFloats;
import org.stoneley.formats.internal.netcdf.NetCdf;
import org.stoneley.formats.internal.seg2.Seg2File;
import org.stoneley.formats.internal.seg2.Seg2Source;
import org.stoneley.formats.internal.segy.SegyFile;
import org.stoneley.formats.internal.segy.SegySource;
import org.stoneley.formats.internal.segy.SegyVolume;
import org.stoneley.formats.internal.tracefile.DamagedRecord;
import org.stoneley.formats.internal.tracefile.Piece;
import org.stoneley.formats.internal.tracefile.TraceFormat;

/** A small sound file of each format that others defined, with its reader. */
public enum Sample {
  TRACES_CSV("a.csv", Sample::traces, TraceFormat::readAny),
  MINISEED("a.mseed", Sample::traces, TraceFormat::readAny),
  STEIM(
      "a.mseed",
      shared("waveform-formats/test.mseed"),
      file -> Piece.read(Piece.index(file, DamagedRecord::refuse), DamagedRecord::refuse)),
  MINISEED_3("a.mseed", fault("v3.mseed"), TraceFormat::readAny),
  SAC_7("a.sac", fault("v7.sac"), TraceFormat::readAny),
  SAC("a.sac", Sample::traces, TraceFormat::readAny),
  SEGY("a.sgy", Sample::traces, Sample::readSegy),
  SEGY_2("a.sgy", shared("segy-segyio/rotated-small-rev2.sgy"), Sample::readSegy),
  SEGY_TEXTS("a.sgy", shared("segy-segyio/multi-text.sgy"), Sample::readSegy),
  SEISMIC_UNIX("a.su", Sample::traces, Sample::readSegy),
  SEG_2(
      "a.dat",
      file -> Seg2Writer.shot(file, 6, -5, 3, 1, "STACK 2", "DESCALING_FACTOR 2E-3"),
      Sample::readSeg2),
  SEG_2_RECORDED("a.dat", shared("masw-wghs/6.dat"), Sample::readSeg2),
  UNNAMED_TRACES("traces", shared("segy-obspy/example.y_first_trace"), TraceFormat::readAny),
  RAW("a.f32", file -> Files.write(file, new byte[48]), file -> RawFloats.read(file, 12)),
  ESRI(
      "a.asc",
      text(
          "ncols 3\nnrows 2\nxllcorner 0\nyllcorner 10\ncellsize 5\nNODATA_value -9999\n1 2 3\n4 -9999 6\n"),
      Heights::read),
  HEIGHTS_CSV(
      "a.csv",
      text("northing;easting;elevation (m)\n0;0;1,5\n0;10;2\n10;0;3\n10;10;4\n"),
      Heights::read),
  XYZ("a.xyz", text("0 0 1.5\n0 10 2\n10 0 3\n10 10 4\n"), Heights::read),
  NETCDF("a.nc", Sample::heights, Heights::read),
  NETCDF_4("a.nc", project("tomography/src/test/resources/ramp.nc"), NetCdf::read),
  GEOTESS_GRID("a.geotess", shared("geotess/geotess_grid_16000.geotess"), GeoTessReader::readGrid),
  GEOTESS_ASCII_GRID("a.ascii", shared("geotess/small_model_grid.ascii"), GeoTessReader::readGrid),
  CMTSOLUTION("CMTSOLUTION", text(CentroidTest.SOLUTION), Centroid::read),
  NDK("a.ndk", text(CentroidTest.NDK), Centroid::read),
  QUAKEML("a.xml", text(CentroidTest.QUAKEML), Centroid::read),
  STATION_TABLE(
      "a.csv",
      text(
          "station,station_lat,station_lon,station_elevation_m\nV01,37.669,14.605,500\nV02,38,15,-20\n"),
      Sample::readStations),
  STATION_XML(
      "a.xml",
      text(
          """
          <?xml version="1.0" encoding="UTF-8"?>
          <FDSNStationXML><Network code="XX"><Station code="V01" startDate="2001-01-01T00:00:00">
          <Latitude>37.669</Latitude><Longitude>14.605</Longitude><Elevation>500</Elevation>
          </Station></Network></FDSNStationXML>
          """),
      Sample::readStations),
  STATION_CHANNELS("a.xml", fault("two.xml"), Sample::readStations),
  STATION_TEXT(
      "a.txt",
      text(
          "#Network|Station|Latitude|Longitude|Elevation|SiteName|StartTime|EndTime\nXX|V01|37.669|14.605|500|A hill|2001-01-01T00:00:00|\n"),
      Sample::readStations),
  SPECFEM_STATIONS(
      "STATIONS",
      text("V01 XX 37.669 14.605 500.0 0.0\nV02 XX 38 15 -20 100\n"),
      Sample::readStations),
  ISC_STATIONS(
      "stations",
      text("V01, V01, 37.669, 14.605, 500.0\nV02, W02, 38.0, 15.0, -20.0\n"),
      Sample::readStations),
  CSS_SITES(
      "db.site",
      text("V01 2001001 -1 37.6690 14.6050 0.5000 A hill\nV01 2005001 -1 37.7 14.6 0.4 Moved\n"),
      Sample::readStations),
  ISF(
      "a.isf",
      text(
          """
          DATA_TYPE BULLETIN IMS1.0:short
          Event      123 Somewhere

             Date       Time        Err   RMS Latitude Longitude  Smaj  Smin  Az Depth
          2020/01/31 23:59:57.00   0.15        38.2550   14.7910 4.091 2.719  49   6.0f
           (#PRIME)

          Sta     Dist  EvAz Phase        Time      TRes
          V01     0.60 194.0 P        00:00:08.6    -1.5
          V02     0.30  17.0 Sg       00:00:07.25    0.5
          STOP
          """),
      p -> Isf.read(p, _ -> {}));

  private interface Maker {
    void write(Path file) throws IOException;
  }

  private final String fileName;

  @SuppressWarnings("ImmutableEnumChecker") // These hold no state.
  private final Maker maker;

  @SuppressWarnings("ImmutableEnumChecker")
  private final Consumer<Path> reader;

  Sample(String fileName, Maker maker, Consumer<Path> reader) {
    this.fileName = fileName;
    this.maker = maker;
    this.reader = reader;
  }

  public Path writeIn(Path folder) throws IOException {
    maker.write(folder.resolve(fileName));
    return folder.resolve(fileName);
  }

  void read(Path file) {
    reader.accept(file);
  }

  private static Maker text(String text) {
    return file -> Files.writeString(file, text);
  }

  private static Maker shared(String name) {
    return file -> Files.write(file, Files.readAllBytes(Outside.data(name)));
  }

  private static Maker fault(String name) {
    return file -> Files.copy(Examples.fault(name), file);
  }

  private static Maker project(String name) {
    return file -> Files.copy(Path.of(System.getProperty("stoneley.root"), name), file);
  }

  private static void traces(Path file) {
    TraceFormat format = TraceFormat.byExtension(file).orElseThrow();
    format.write(
        file,
        Stream.of("vx", "vz")
            .limit(format == TraceFormat.SAC ? 1 : 2)
            .map(part -> Examples.trace(Examples.header("A", part, 0.01, 20)))
            .toList());
  }

  private static void heights(Path file) {
    new NetCdf(
            Map.of("title", "a slope"),
            List.of(
                new NetCdf.Variable(
                    "x", List.of("x"), Map.of("units", "m"), new float[] {0, 10, 20}),
                new NetCdf.Variable("y", List.of("y"), Map.of(), new float[] {5, 0}),
                new NetCdf.Variable(
                    "z",
                    List.of("y", "x"),
                    Map.of("scale_factor", "2"),
                    new float[] {1, 2, 3, 4, 5, 6})))
        .write(file);
  }

  /** As seismograms, as a grid and as a data set. */
  private static void readSegy(Path file) {
    try (SegyFile segy = TraceFormat.of(file).dialect().orElseThrow().open(file)) {
      SegySource set = new SegySource(segy);
      set.read(0, segy.traceCount(), set.schema().allocate(segy.traceCount()), true);
      SegyVolume.of(segy, segy.geometry().isPresent() ? null : SegyVolume.section(segy)).xFastest();
    }
    TraceFormat.readAny(file);
  }

  /** As a data set and as seismograms. */
  private static void readSeg2(Path file) {
    try (Seg2Source set = new Seg2Source(Seg2File.open(file))) {
      set.read(0, (int) set.traces(), set.schema().allocate((int) set.traces()), true);
    }
    TraceFormat.readAny(file);
  }

  private static void readStations(Path file) {
    StationFiles.isList(file);
    StationFiles.read(file).all(Examples.ORIGIN);
  }
}
