import gov.sandia.geotess.GeoTessModel;
import gov.sandia.geotess.GeoTessPosition;
import gov.sandia.gmp.baseobjects.Receiver;
import gov.sandia.gmp.baseobjects.Source;
import gov.sandia.gmp.baseobjects.globals.GeoAttributes;
import gov.sandia.gmp.baseobjects.globals.SeismicPhase;
import gov.sandia.gmp.baseobjects.interfaces.impl.PredictionRequest;
import gov.sandia.gmp.bender.Bender;
import gov.sandia.gmp.util.globals.InterpolatorType;
import gov.sandia.gmp.util.propertiesplus.PropertiesPlus;

/**
 * Opens a model with Sandia's GeoTess. For each line of a source's latitude, longitude and depth
 * and a station's latitude and longitude, it prints the P speed at the source, then Bender's P time
 * and the seconds that it took to find.
 */
void main(String[] arguments) throws Exception {
  GeoTessModel model = new GeoTessModel(new File(arguments[0]));
  model.testModelIntegrity();
  GeoTessPosition position = model.getGeoTessPosition(InterpolatorType.LINEAR);
  PropertiesPlus properties = new PropertiesPlus();
  properties.setProperty("benderModel", arguments[0]);
  Bender bender = new Bender(properties);
  for (String line : Files.readAllLines(Path.of(arguments[1]))) {
    double[] at = Stream.of(line.split(" ", -1)).mapToDouble(Double::parseDouble).toArray();
    position.set(at[0], at[1], at[2]);
    PredictionRequest request =
        new PredictionRequest(
            new Receiver(at[3], at[4], 0, true),
            new Source(at[0], at[1], at[2], true),
            SeismicPhase.P);
    long start = System.nanoTime();
    double time = bender.getPrediction(request).getAttribute(GeoAttributes.TRAVEL_TIME);
    IO.println(1 / position.getValue(0) + " " + time + " " + (System.nanoTime() - start) / 1e9);
  }
}
