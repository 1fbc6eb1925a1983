package org.stoneley.formats.internal.io;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Supplier;
import java.util.regex.Pattern;
import org.stoneley.base.internal.Inputs;
import org.stoneley.formats.BadInputException;

/**
 * The formats that are known by their content, whether Stoneley reads them or not, so that a file
 * in the wrong place is named for what it is. The first that fits is taken.
 */
public enum KnownFormat {
  NETCDF("NetCDF", Cure.NETCDF, "CDF[\\x01\\x02\\x05]"),
  MATLAB("a MATLAB file", Cure.ARRAY, "MATLAB \\d\\.\\d MAT-file"),
  NETCDF_4("NetCDF-4", Cure.NETCDF, "\\x89HDF\\r\\n.*(_NCProperties|_Netcdf4|DIMENSION_SCALE)"),
  HDF5("HDF5", Cure.HDF5, "(.{512}|.{1024}|.{2048}|.{4096})?\\x89HDF\\r\\n\\x1a\\n"),
  HDF4("HDF4", Cure.ARRAY, "\\x0e\\x03\\x13\\x01"),
  NIFTI("a NIfTI image", Cure.ARRAY, ".{344}n[+i]1\\x00|.{4}n[+i]2\\x00\\r\\n"),
  DICOM("a DICOM image", Cure.ARRAY, ".{128}DICM\\x02\\x00"),
  NRRD("an NRRD image", Cure.ARRAY, "NRRD000\\d"),
  META_IMAGE("a MetaImage", Cure.ARRAY, "ObjectType ?= ?Image|NDims ?= ?\\d"),
  NUMPY(
      "a NumPy array", "Save a grid as raw floats: a.astype('<f4').tofile('a.f32')", "\\x93NUMPY"),
  NUMPY_ARCHIVE("a NumPy .npz archive", Cure.ARRAY, "PK\\x03\\x04.{26}[ -~]{1,200}\\.npy"),
  WORKBOOK(
      "a spreadsheet or another office document",
      "Save it as CSV",
      "PK\\x03\\x04.*(\\[Content_Types]\\.xml|xl/|docProps/|opendocument)|\\xd0\\xcf\\x11\\xe0\\xa1\\xb1"),
  ZIP("a zip archive", Cure.UNPACK, "PK\\x03\\x04"),
  GZIP("compressed with gzip", Cure.UNPACK, "\\x1f\\x8b\\x08[\\x00-\\x1f].{4}[\\x00\\x02\\x04]"),
  BZIP2("compressed with bzip2", Cure.UNPACK, "BZh\\d1AY&SY"),
  XZ("compressed with xz", Cure.UNPACK, "\\xfd7zXZ\\x00"),
  ZSTANDARD("compressed with zstd", Cure.UNPACK, "\\x28\\xb5\\x2f\\xfd"),
  SEVEN_ZIP("a 7-Zip archive", Cure.UNPACK, "7z\\xbc\\xaf\\x27\\x1c"),
  TAR("a tar archive", Cure.UNPACK, ".{257}ustar[ \\x00]"),
  TIFF("a TIFF or GeoTIFF", Cure.RASTER, "II[*+]\\x00|MM\\x00[*+]"),
  SURFER(
      "a Surfer grid",
      Cure.RASTER,
      "DSAA\\s+\\d+\\s+\\d|DSBB.[\\x00-\\x1f].[\\x00-\\x1f]|DSRB\\x04\\x00"),
  GRIB("GRIB", Cure.RASTER, "GRIB.{3}[\\x01\\x02]"),
  FITS("a FITS image", Cure.ARRAY, "SIMPLE  = "),
  PNG("a PNG picture", Cure.PATH, "\\x89PNG\\r\\n"),
  JPEG("a JPEG picture", Cure.PATH, "\\xff\\xd8\\xff[\\xdb\\xe0-\\xef]"),
  PDF("a PDF document", Cure.PATH, "%PDF-\\d"),
  PARQUET("a Parquet table", "Save it as CSV", "PAR1\\x15"),
  SQLITE("an SQLite database", "Export the table as CSV", "SQLite format 3\\x00"),
  MADAGASCAR(
      "Madagascar's RSF", "Give its binary part alone", "[\\t-~]*\\sdata_format=\"?(native|xdr)_"),
  VTK("a VTK file", Cure.ARRAY, "# vtk DataFile|" + Markup.ROOT + "VTKFile\\b"),
  GMSH("a Gmsh mesh", "A case takes it as its mesh", "\\W*\\$MeshFormat"),
  GEOTESS("a GeoTess file", "`model` takes it", "\\W*GEOTESS(MODEL|GRID)"),
  SEG_2(
      "SEG-2",
      "It is read as seismograms or a data set",
      "\\x55\\x3a\\x01\\x00|\\x3a\\x55\\x00\\x01"),
  GSE("a GSE2 waveform", "Export it as miniSEED or SAC", "WID2 \\d{4}/"),
  SEED(
      "a SEED volume",
      "Its waveforms are read as traces. Give its stations as StationXML",
      "\\d{6}V[ *]0(05|08|10|11|12)[ \\d]{4}"),
  MINISEED("miniSEED", Cure.TRACES, (head, _) -> Signatures.startsMiniSeed2(head)),
  MINISEED_3("miniSEED 3", Cure.TRACES, (head, _) -> Signatures.startsMiniSeed3(head)),
  SAC("a SAC file", Cure.TRACES, (head, _) -> Signatures.isSac(head)),
  SAC_TEXT(
      "an alphanumeric SAC file",
      Cure.TRACES,
      "(?:\\xef\\xbb\\xbf)?(?=.{0,999}-12345)(\\s*+[-+.\\dEe]++){70}(\\s++-?\\d++){6}\\s++[67]\\s"),
  SEGY("SEG-Y", "As a grid or a data set it needs the extension .sgy or .segy", Signatures::isSegy),
  SEISMIC_UNIX(
      "Seismic Unix",
      "As a grid or a data set it needs the extension .su",
      Signatures::isSeismicUnix),
  FORTRAN(
      "unformatted Fortran output, with record markers",
      "Write it with access='stream'",
      Signatures::isFortranRecords),
  STATION_XML("StationXML", "`stations` takes it", Markup.ROOT + "(\\w+:)?FDSNStationXML\\b"),
  QUAKEML(
      "QuakeML",
      "It is read as picks, and its moment tensors as a case's sources",
      Markup.ROOT + "(\\w+:)?quakeml\\b"),
  HTML("a web page", "Download the file itself", "(?i)" + Markup.ROOT + "(!doctype html|html\\b)"),
  XML("an XML file", Cure.PATH, "[^\\w<]{0,99}<\\?xml\\s"),
  GIT_LFS(
      "a Git LFS pointer", "Fetch the file itself with git lfs pull", "version https://git-lfs"),
  ESRI_GRID(
      "an ESRI ASCII grid",
      "A case takes it as an elevation grid",
      "(?i)\\W{0,99}n(cols|rows)\\s+\\d"),
  ISF("an ISF bulletin", "It is read as picks", "(.*\\n)?\\W{0,3}DATA_TYPE +BULLETIN"),
  NDK("an NDK catalogue", Cure.SOURCES, "([^\\n]*+\\n){2}CENTROID:"),
  CMTSOLUTION("a CMTSOLUTION", Cure.SOURCES, "[^\\n]*+\\nevent name:"),
  RESPONSE(
      "an instrument's response", Cure.PATH, "([*#][^\\n]*+\\n|\\s){0,99}+(ZEROS\\s+\\d|B050F03)");

  private static final class Cure {
    static final String NETCDF = "It is read as an elevation grid or an Earth model";
    static final String ARRAY =
        "Save a grid as little-endian float32 with no header, and a table as CSV";
    static final String HDF5 = "Only k-Wave's files and NetCDF-4 are read. " + ARRAY;
    static final String RASTER = "Convert an elevation grid with gdal_translate -of AAIGrid";
    static final String UNPACK = "Unpack it first";
    static final String TRACES = "It is read as seismograms";
    static final String SOURCES = "A case takes it as its sources";
    static final String PATH = "Check the path";
  }

  private static final class Markup {
    /** Up to the name of the first element. */
    static final String ROOT = "[^\\w<]{0,99}(<\\?[^>]*+>\\s*+|<!--.*?-->\\s*+){0,9}+<";
  }

  private interface Test {
    boolean fits(ByteBuffer head, long size);
  }

  private final String title;
  private final String cure;

  @SuppressWarnings("ImmutableEnumChecker") // It holds no state.
  private final Test test;

  KnownFormat(String title, String cure, Test test) {
    this.title = title;
    this.cure = cure;
    this.test = test;
  }

  KnownFormat(String title, String cure, String start) {
    this(title, cure, starting(Pattern.compile(start, Pattern.DOTALL)));
  }

  private static Test starting(Pattern start) {
    return (head, _) -> start.matcher(ISO_8859_1.decode(head.duplicate())).lookingAt();
  }

  /** The format of a regular file, if it is one of these. */
  public static Optional<KnownFormat> of(Path file) {
    if (!Files.isRegularFile(file)) {
      return Optional.empty();
    }
    ByteBuffer head = head(file);
    long size = Inputs.size(file);
    return Arrays.stream(values()).filter(format -> format.test.fits(head, size)).findFirst();
  }

  /** Whether Stoneley reads this format anywhere. */
  public boolean isRead() {
    return switch (this) {
      case NETCDF,
          NETCDF_4,
          HDF5,
          GMSH,
          GEOTESS,
          SEED,
          MINISEED,
          MINISEED_3,
          SAC,
          SAC_TEXT,
          SEGY,
          SEG_2,
          SEISMIC_UNIX,
          STATION_XML,
          QUAKEML,
          ESRI_GRID,
          ISF,
          NDK,
          CMTSOLUTION ->
          true;
      default -> false;
    };
  }

  /** Whether a file's first bytes are those of this format, whatever else they may be. */
  public boolean fits(Path file) {
    return Files.isRegularFile(file) && test.fits(head(file), Inputs.size(file));
  }

  /**
   * Refuses a file of any known format but those that are expected.
   *
   * @param wanted what the file should be, such as "a list of stations"
   */
  public static void refuse(Path file, String wanted, KnownFormat... expected) {
    Optional<KnownFormat> found = of(file).filter(format -> !List.of(expected).contains(format));
    if (found.isPresent()) {
      throw new BadInputException(
          "%s is %s, not %s. %s.".formatted(file, found.get().title, wanted, found.get().cure));
    }
  }

  /** Reads a file. If that fails and the file is of an unexpected format, the refusal names it. */
  public static <T> T reading(
      Path file, String wanted, Supplier<T> reader, KnownFormat... expected) {
    try {
      return reader.get();
    } catch (BadInputException e) {
      refuse(file, wanted, expected);
      throw e;
    }
  }

  /** Any bytes can be read as floats, so a raw file is checked before it is read. */
  public static void requireRaw(Path file) {
    refuse(file, "raw float32");
    if (Files.isRegularFile(file) && Signatures.isText(head(file))) {
      throw new BadInputException(
          file + " is text, not raw float32. Save its values as little-endian float32.");
    }
  }

  private static ByteBuffer head(Path file) {
    return ByteBuffer.wrap(Inputs.head(file).getBytes(ISO_8859_1));
  }
}
